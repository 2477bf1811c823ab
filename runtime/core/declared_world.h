// What answers, while a target is built, for the parts of the outside world that macros may
// consult. All other parts are refused (outside_world.h).
#pragma once

#include <cstdint>

#include "runtime/core/value.h"

namespace kiln {

class DeclaredWorld {
 public:
  // A map of strings.
  virtual Value Environment() = 0;
  // The system properties that would otherwise describe the build machine, as a map of strings.
  virtual Value MachineProperties() = 0;
  // Tells that code has read or set a system property.
  virtual void NoteUseOfProperty() = 0;
  virtual int64_t EpochSeconds() = 0;
  // System.currentTimeMillis as class files call it, often only for a seed or a stopwatch.
  virtual int64_t MillisForJava() = 0;
  virtual int64_t NanoTime() = 0;
  virtual uint64_t RandomBits() = 0;
  // For a generator that the program does not seed itself.
  virtual uint64_t GeneratorSeed() = 0;
  virtual int64_t IdentityHashOf(Value object) = 0;

 protected:
  ~DeclaredWorld() = default;
};

// Null in a running program.
inline constinit DeclaredWorld* declared_world = nullptr;

}  // namespace kiln
