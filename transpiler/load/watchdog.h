// The last resort against code that never ends at build time. The evaluator counts its own steps,
// but not those of the runtime, as in `(count (range))`.
#pragma once

#include <chrono>
#include <string>

#include "transpiler/analyze/environment.h"

namespace kiln {

// If the innermost one lives for too much processor time, the process ends with an error.
class Watchdog {
 public:
  // Until this is called, a Watchdog does nothing.
  static void Enable(std::chrono::milliseconds allowance);

  // `culprit` is the subject of the error's message.
  // What the report of each later watchdog begins with: the mistakes that are known by then.
  static void SayFirst(std::string text);

  Watchdog(const SourceForm& source, const char* culprit);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  const std::string* outer_report_;
  std::string report_;
};

}  // namespace kiln
