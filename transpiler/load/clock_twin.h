// A clock for Java code in a build that declares no time.
//
// Java libraries read the clock for seeds and stopwatches, which no result depends on, so a refusal
// would keep them out of macros. But a made-up time must not get into a program. So at the first
// reading the process forks a twin, which is told a very different time. The two analyze the target
// in step, and compare all that build-time code gives to the program. What differs is refused.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/core/value.h"

namespace kiln {

inline constexpr char kDependsOnClock[] =
    "its result depends on the clock, and the target's `build_env` does not set SOURCE_DATE_EPOCH "
    "to the seconds since 1970";

// A twin starts only while this lives, and ends with it.
class AllowingTwin {
 public:
  AllowingTwin();
  AllowingTwin(const AllowingTwin&) = delete;
  AllowingTwin& operator=(const AllowingTwin&) = delete;
  ~AllowingTwin();
};

// For when the process has begun to talk to another, such as the binder, which two cannot share.
void ForbidNewTwin();

// This process's time since 1970. Nothing, if there can be no twin.
std::optional<int64_t> MadeUpMillis();

// Whether the twin has an equal form at this point. True if there is no twin.
bool AgreesWithTwin(Value form);
// Calls a macro. Throws NotAtBuildTime if the twin's call ends otherwise.
Value ExpandInStepWithTwin(Value macro, Value arguments);

}  // namespace kiln
