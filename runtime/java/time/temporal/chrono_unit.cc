// java.time.temporal.ChronoUnit.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

namespace {

constexpr Enum kUnits[] = {
#define KILN_TIME_UNIT(Name, constant, ...) \
  {{&kChronoUnitType}, #constant, static_cast<int>(ChronoUnit::k##Name), #Name},
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};

// The JDK takes a month for a twelfth of the mean Gregorian year.
constexpr int64_t kSecondsPerMonth = 31'556'952 / 12;

}  // namespace

#define KILN_TIME_UNIT(Name, ...) \
  Value ChronoUnit##Name() { return &kUnits[static_cast<int>(ChronoUnit::k##Name)]; }
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT

KILN_DEFINE_ENUM_FUNCTIONS(ChronoUnit, kUnits)

ChronoUnit ChronoUnitOf(Value unit) {
  return static_cast<ChronoUnit>(OrdinalIn(kChronoUnitType, unit));
}

int64_t ChronoUnitBetween(Value self, Value start, Value end) {
  return UnitsBetween(start, end, ChronoUnitOf(self));
}
bool ChronoUnitIsDateBased(Value self) { return ChronoUnitOf(self) >= ChronoUnit::kDays; }
bool ChronoUnitIsTimeBased(Value self) { return !ChronoUnitIsDateBased(self); }
Value ChronoUnitDuration(Value self) {
  static constexpr int64_t kLengths[][2] = {
#define KILN_TIME_UNIT(Name, constant, nanoseconds, months) {nanoseconds, months},
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
  };
  const auto [nanoseconds, months] = kLengths[static_cast<int>(ChronoUnitOf(self))];
  return NewDuration(Nanoseconds{months} * kSecondsPerMonth * kNanosPerSecond + nanoseconds);
}

constinit const Type kChronoUnitType = JvmClass(EnumType("java.time.temporal.ChronoUnit"));

namespace {

constexpr Member kUnitMembers[] = {
    KILN_ENUM_MEMBERS(ChronoUnit),
    KILN_MEMBER("long between(Temporal, Temporal)", ChronoUnitBetween),
    KILN_MEMBER("Duration getDuration()", ChronoUnitDuration),
    KILN_MEMBER("boolean isDateBased()", ChronoUnitIsDateBased),
    KILN_MEMBER("boolean isTimeBased()", ChronoUnitIsTimeBased),
#define KILN_TIME_UNIT(Name, constant, ...) \
  KILN_MEMBER("static ChronoUnit " #constant, ChronoUnit##Name),
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};

constexpr HostClass kClasses[] = {KILN_CLASS(kChronoUnitType, kUnitMembers)};

}  // namespace

KILN_MODULE(ChronoUnit, kClasses);

}  // namespace kiln
