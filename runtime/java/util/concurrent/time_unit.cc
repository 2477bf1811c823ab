// java.util.concurrent.TimeUnit.
#include "runtime/java/util/concurrent/time_unit.h"

#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/names.h"

namespace kiln {

extern const Type kTimeUnitType;

namespace {

#define KILN_TIME_UNITS(X)               \
  X(0, NANOSECONDS, Nanos, 1)            \
  X(1, MICROSECONDS, Micros, 1'000)      \
  X(2, MILLISECONDS, Millis, 1'000'000)  \
  X(3, SECONDS, Seconds, 1'000'000'000)  \
  X(4, MINUTES, Minutes, 60'000'000'000) \
  X(5, HOURS, Hours, 3'600'000'000'000)  \
  X(6, DAYS, Days, 86'400'000'000'000)

#define KILN_CONSTANT(ordinal, constant, ...) {{&kTimeUnitType}, #constant, ordinal},
constexpr Enum kTimeUnits[] = {KILN_TIME_UNITS(KILN_CONSTANT)};
#undef KILN_CONSTANT

int64_t NanosecondsIn(Value unit) {
#define KILN_LENGTH(ordinal, constant, Name, nanoseconds) nanoseconds,
  static constexpr int64_t kLengths[] = {KILN_TIME_UNITS(KILN_LENGTH)};
#undef KILN_LENGTH
  return kLengths[OrdinalIn(kTimeUnitType, unit)];
}

int64_t Convert(int64_t amount, int64_t from_nanoseconds, int64_t to_nanoseconds) {
  if (from_nanoseconds < to_nanoseconds) return amount / (to_nanoseconds / from_nanoseconds);
  int64_t converted = 0;
  if (!__builtin_mul_overflow(amount, from_nanoseconds / to_nanoseconds, &converted)) {
    return converted;
  }
  return amount < 0 ? INT64_MIN : INT64_MAX;
}

}  // namespace

Deadline DeadlineIn(int64_t amount, Value unit) {
  TouchOutsideWorld("a timeout");
  return DeadlineAfter(amount, NanosecondsIn(unit));
}

#define KILN_DEFINE_UNIT(ordinal, constant, Name, nanoseconds) \
  Value TimeUnit##Name() { return &kTimeUnits[ordinal]; }      \
  int64_t TimeUnitTo##Name(Value self, int64_t amount) {       \
    return Convert(amount, NanosecondsIn(self), nanoseconds);  \
  }
KILN_TIME_UNITS(KILN_DEFINE_UNIT)
#undef KILN_DEFINE_UNIT

KILN_DEFINE_ENUM_FUNCTIONS(TimeUnit, kTimeUnits)
int64_t TimeUnitConvert(Value self, int64_t amount, Value from) {
  return Convert(amount, NanosecondsIn(from), NanosecondsIn(self));
}
void TimeUnitSleep(Value self, int64_t amount) {
  if (amount > 0) SleepUntil(DeadlineIn(amount, self));
}

namespace {

#define KILN_UNIT_MEMBERS(ordinal, constant, Name, nanoseconds) \
  KILN_MEMBER("static TimeUnit " #constant, TimeUnit##Name),    \
      KILN_MEMBER("long to" #Name "(long)", TimeUnitTo##Name),
constexpr Member kTimeUnitMembers[] = {
    KILN_ENUM_MEMBERS(TimeUnit), KILN_MEMBER("long convert(long, TimeUnit)", TimeUnitConvert),
    KILN_MEMBER("void sleep(long)", TimeUnitSleep), KILN_TIME_UNITS(KILN_UNIT_MEMBERS)};
#undef KILN_UNIT_MEMBERS
#undef KILN_TIME_UNITS

constexpr HostClass kClasses[] = {KILN_CLASS(kTimeUnitType, kTimeUnitMembers)};

}  // namespace

constinit const Type kTimeUnitType = EnumType("java.util.concurrent.TimeUnit");

KILN_MODULE(TimeUnit, kClasses);

}  // namespace kiln
