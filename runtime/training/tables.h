// What a program that is built for training counts in. transpiler/whole_program/instrument.cc makes
// these tables, in which every field is one word.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kiln::training {

// The commonest functions that one indirect call has reached.
struct CallTargets {
  static constexpr size_t kSize = 8;

  const void* functions[kSize];
  uint64_t counts[kSize];
};

struct CountedFunction {
  const char* name;
  const void* address;  // null if it is only called directly
  uint64_t outline;
  uint64_t* counts;  // of its entries, and then of its branches and indirect calls
  uint64_t count_size;
  CallTargets* calls;
  uint64_t call_size;
};

struct CountedLine {
  const char* place;  // such as `my/app.clj:12`
  uint64_t* count;
};

struct Tables {
  const char* destination;  // the profile's path in the workspace
  const CountedFunction* functions;
  uint64_t function_size;
  const CountedLine* lines;
  uint64_t line_size;
};

}  // namespace kiln::training

extern "C" {
extern const kiln::training::Tables kiln_training_tables;
void KilnCountTarget(kiln::training::CallTargets* targets, const void* function);
}
