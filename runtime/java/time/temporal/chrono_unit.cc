// java.time.temporal.TemporalUnit, with ChronoUnit and the units of IsoFields.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/time/temporal/dispatch.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

extern const Type kIsoUnitType;

namespace {

constexpr Enum kUnits[] = {
#define KILN_TIME_UNIT(Name, constant, ...) \
  {{&kChronoUnitType}, #constant, static_cast<int>(ChronoUnit::k##Name), #Name},
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};

constexpr Enum kWeekBasedYears{{&kIsoUnitType}, "WEEK_BASED_YEARS", 0, "WeekBasedYears"};
constexpr Enum kQuarterYears{{&kIsoUnitType}, "QUARTER_YEARS", 1, "QuarterYears"};

// The ChronoUnit that stands for a built-in unit in questions about its kind.
ChronoUnit KindOf(Value unit) {
  return unit.Is(kIsoUnitType) ? ChronoUnit::kYears : ChronoUnitOf(unit);
}

bool IsBuiltIn(Value unit) { return unit.Is(kChronoUnitType) || unit.Is(kIsoUnitType); }

// The JDK takes a month for a twelfth of the mean Gregorian year.
constexpr int64_t kSecondsPerMonth = 31'556'952 / 12;

}  // namespace

#define KILN_TIME_UNIT(Name, ...) \
  Value ChronoUnit##Name() { return &kUnits[static_cast<int>(ChronoUnit::k##Name)]; }
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT

KILN_DEFINE_ENUM_FUNCTIONS(ChronoUnit, kUnits)

Value UnitValue(ChronoUnit unit) { return &kUnits[static_cast<int>(unit)]; }
Value WeekBasedYearsUnit() { return &kWeekBasedYears; }
Value QuarterYearsUnit() { return &kQuarterYears; }

int64_t UnitBetween(Value self, Value start, Value end) {
  if (!IsBuiltIn(self)) return ToLong(KILN_CALL_OWN("between", start, end));
  if (self.Is(kChronoUnitType) || ClassOf(start) != ClassOf(end))
    return TemporalUntil(start, end, self);
  if (self == &kQuarterYears) return TemporalUntil(start, end, ChronoUnitMonths()) / 3;
  return TemporalGetLong(end, IsoWeekBasedYear()) - TemporalGetLong(start, IsoWeekBasedYear());
}

Value UnitAddTo(Value self, Value temporal, int64_t amount) {
  if (!IsBuiltIn(self)) return KILN_CALL_OWN("addTo", temporal, BoxLong(amount));
  if (self.Is(kChronoUnitType)) return TemporalPlus(temporal, amount, self);
  if (self == &kQuarterYears) {
    return TemporalPlus(TemporalPlus(temporal, amount / 4, ChronoUnitYears()), amount % 4 * 3,
                        ChronoUnitMonths());
  }
  const Nanoseconds year = TemporalGet(temporal, IsoWeekBasedYear());
  return TemporalWith(temporal, IsoWeekBasedYear(), ExactLong(year + amount));
}

bool UnitIsSupportedBy(Value self, Value temporal) {
  if (self.Is(kChronoUnitType)) return TemporalHasUnit(temporal, self);
  if (self.Is(kIsoUnitType)) return Supports(temporal, TimeField::kEpochDay);
  KILN_PREFER_OWN(IsTrue, "isSupportedBy", temporal);
  if (temporal.Is(kLocalTimeType)) return IsTrue(KILN_CALL_OWN("isTimeBased"));
  if (temporal.Is(kLocalDateType)) return IsTrue(KILN_CALL_OWN("isDateBased"));
  if (temporal.Is(kLocalDateTimeType) || temporal.Is(kZonedDateTimeType)) return true;
  // One way may fail only because the temporal is at the end of its range.
  for (const int64_t amount : {1, -1}) {
    try {
      TemporalPlus(temporal, amount, self);
      return true;
    } catch (const Thrown& thrown) {
      if (!IsInstance(thrown.value(), kRuntimeExceptionType)) throw;
      if (IsInstance(thrown.value(), kUnsupportedTemporalTypeExceptionType)) break;
    }
  }
  return false;
}

bool UnitIsEstimated(Value self) {
  if (!IsBuiltIn(self)) return IsTrue(KILN_CALL_OWN("isDurationEstimated"));
  return KindOf(self) >= ChronoUnit::kDays;
}
bool UnitIsDateBased(Value self) {
  if (!IsBuiltIn(self)) return IsTrue(KILN_CALL_OWN("isDateBased"));
  return KindOf(self) >= ChronoUnit::kDays && KindOf(self) != ChronoUnit::kForever;
}
bool UnitIsTimeBased(Value self) {
  return IsBuiltIn(self) ? KindOf(self) < ChronoUnit::kDays : IsTrue(KILN_CALL_OWN("isTimeBased"));
}

int64_t TruncationLength(Value unit) {
  const bool is_short = unit.Is(kChronoUnitType) && ChronoUnitOf(unit) <= ChronoUnit::kDays;
  if (is_short) return NanosecondsOf(ChronoUnitOf(unit));
  const Nanoseconds length = DurationLength(UnitDuration(unit));
  if (length > kNanosPerDay) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unit is too large to be used for truncation");
  }
  if (length <= 0 || kNanosPerDay % length != 0) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType,
             "Unit must divide into a day without remainder");
  }
  return static_cast<int64_t>(length);
}

Value UnitDuration(Value self) {
  if (!IsBuiltIn(self)) return KILN_CALL_OWN("getDuration");
  if (self == ChronoUnitForever())
    return NewDuration((Nanoseconds{INT64_MAX} + 1) * kNanosPerSecond - 1);
  static constexpr int64_t kLengths[][2] = {
#define KILN_TIME_UNIT(Name, constant, nanoseconds, months) {nanoseconds, months},
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
  };
  const auto [nanoseconds, months] = kLengths[static_cast<int>(KindOf(self))];
  const int64_t parts = self == &kQuarterYears ? 4 : 1;
  return NewDuration(Nanoseconds{months / parts} * kSecondsPerMonth * kNanosPerSecond +
                     nanoseconds);
}

constinit const Type kChronoUnitType = JvmClass(EnumType("java.time.temporal.ChronoUnit"));
constinit const Type kIsoUnitType = JvmClass(EnumType("java.time.temporal.IsoFields$Unit"));

namespace {

constexpr Member kTemporalUnitMembers[] = {
    KILN_MEMBER("long between(Temporal, Temporal)", UnitBetween),
    KILN_MEMBER("Temporal addTo(Temporal, long)", UnitAddTo),
    KILN_MEMBER("Duration getDuration()", UnitDuration),
    KILN_MEMBER("boolean isDurationEstimated()", UnitIsEstimated),
    KILN_MEMBER("boolean isDateBased()", UnitIsDateBased),
    KILN_MEMBER("boolean isTimeBased()", UnitIsTimeBased),
    KILN_MEMBER("boolean isSupportedBy(Temporal)", UnitIsSupportedBy),
};

constexpr Member kUnitMembers[] = {
    KILN_ENUM_MEMBERS(ChronoUnit),
#define KILN_TIME_UNIT(Name, constant, ...) \
  KILN_MEMBER("static ChronoUnit " #constant, ChronoUnit##Name),
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalUnitType, kTemporalUnitMembers),
                                  KILN_CLASS(kIsoUnitType),
                                  KILN_CLASS(kChronoUnitType, kUnitMembers)};

}  // namespace

KILN_MODULE(ChronoUnit, kClasses);

}  // namespace kiln
