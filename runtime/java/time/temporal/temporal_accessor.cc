// TemporalAccessor, Temporal, TemporalAdjuster and TemporalAmount.
#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/selector.h"
#include "runtime/java/time/format/parsed.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/time/temporal/dispatch.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {
namespace {

using enum TimeField;

Value Present(Value value) { return CheckReceiver(value, kObjectType); }

KILN_INLINE bool IsUsual(Value accessor, Value field) {
  return HoldsMoment(accessor) && field.Is(kChronoFieldType);
}

// Temporal has two methods of this name.
bool OwnIsSupported(Value self, Value part, const Type& kind) {
  const Type* parameters[] = {&kind};
  return IsTrue(CallMethodOf(self, OverloadSelector("isSupported", parameters), part));
}

}  // namespace

bool TemporalHasField(Value self, Value field) {
  if (IsUsual(self, field)) return MomentIn(self).Has(ChronoFieldOf(field));
  if (self.Is(kParsedType)) return self.As<Parsed>()->Supports(field);
  const std::optional<Moment> moment = MomentOf(self);
  if (!moment) return OwnIsSupported(self, field, kTemporalFieldType);
  if (field.Is(kChronoFieldType)) return moment->Has(ChronoFieldOf(field));
  return !field.IsNil() && FieldIsSupportedBy(field, self);
}

int64_t TemporalGetLong(Value self, Value field) {
  if (IsUsual(self, field)) return MomentIn(self).Get(ChronoFieldOf(field));
  if (self.Is(kParsedType)) return self.As<Parsed>()->GetLong(field);
  const std::optional<Moment> moment = MomentOf(self);
  if (!moment) return ToLong(KILN_CALL_OWN("getLong", field));
  return field.Is(kChronoFieldType) ? moment->Get(ChronoFieldOf(field)) : FieldGetFrom(field, self);
}

FieldRange RangeIn(Value accessor, Value field) {
  const Value self = Present(accessor);
  KILN_PREFER_OWN(RangeValueOf, "range", field);
  if (!field.Is(kChronoFieldType)) return FieldRangeIn(field, self);
  if (const std::optional<Moment> moment = MomentOf(self))
    return moment->Range(ChronoFieldOf(field));
  if (!TemporalHasField(self, field)) ThrowUnsupportedField(NameOf(ChronoFieldOf(field)));
  return RangeOf(ChronoFieldOf(field));
}
Value TemporalRange(Value self, Value field) { return NewValueRange(RangeIn(self, field)); }

int64_t TemporalGet(Value self, Value field) {
  // The value of a built-in field is always in its range.
  if (const DerivedField* derived = AsDerived(field);
      derived != nullptr && derived->kind != Derived::kDayCount && HoldsMoment(self)) {
    return derived->GetFrom(self);
  }
  if (IsUsual(self, field)) {
    const int64_t value = MomentIn(self).Get(ChronoFieldOf(field));
    if (RangeOf(ChronoFieldOf(field)).is_int()) return value;
    if (self.Is(kYearMonthType)) return CheckIntValue(FieldRangeOf(field), value, field);
    ThrowNew(kUnsupportedTemporalTypeExceptionType,
             "Invalid field '%s' for get() method, use getLong() instead", StrText(field).c_str());
  }
  Present(self);
  KILN_PREFER_OWN(ToLong, "get", field);
  const FieldRange range = RangeIn(self, field);
  if (!range.is_int()) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType,
             "Invalid field %s for get() method, use getLong() instead", StrText(field).c_str());
  }
  const int64_t value = TemporalGetLong(self, field);
  return range.Holds(value) ? value : range.Check(value, StrText(field).c_str());
}

bool TemporalHasUnit(Value self, Value unit) {
  if (!HoldsMoment(self)) return OwnIsSupported(self, unit, kTemporalUnitType);
  if (unit.Is(kChronoUnitType)) return MomentIn(self).Has(ChronoUnitOf(unit));
  return !unit.IsNil() && UnitIsSupportedBy(unit, self);
}

Value TemporalWith(Value self, Value field, int64_t value) {
  if (!HoldsMoment(self)) return KILN_CALL_OWN("with", field, BoxLong(value));
  if (field.Is(kChronoFieldType))
    return NewTemporal(MomentIn(self).With(ChronoFieldOf(field), value));
  return CheckCast(FieldAdjustInto(field, self, value), *TypeOf(self));
}

Value TemporalPlus(Value self, int64_t amount, Value unit) {
  if (!HoldsMoment(self)) return KILN_CALL_OWN("plus", BoxLong(amount), unit);
  if (unit.Is(kChronoUnitType)) return PlusChronoUnits(self, amount, ChronoUnitOf(unit));
  return CheckCast(UnitAddTo(unit, self, amount), *TypeOf(self));
}

Value TemporalMinus(Value self, int64_t amount, Value unit) {
  Present(self);
  KILN_PREFER_OWN(AsIs, "minus", BoxLong(amount), unit);
  if (amount != INT64_MIN) return TemporalPlus(self, -amount, unit);
  return TemporalPlus(TemporalPlus(self, INT64_MAX, unit), 1, unit);
}

int64_t TemporalUntil(Value self, Value end, Value unit) {
  if (!HoldsMoment(self)) return ToLong(KILN_CALL_OWN("until", end, unit));
  const Moment& from = MomentIn(self);
  if (!unit.Is(kChronoUnitType)) return UnitBetween(unit, self, TemporalFrom(from.shape, end));
  if (!end.Is(*TypeOf(self))) return from.Until(MomentFrom(from.shape, end), ChronoUnitOf(unit));
  if (from.shape == TimeShape::kDate && ChronoUnitOf(unit) == ChronoUnit::kDays) {
    return MomentIn(end).epoch_day - from.epoch_day;
  }
  return from.Until(MomentIn(end), ChronoUnitOf(unit));
}

Value AdjustInto(Value self, Value temporal) {
  if (HasUserMethods(TypeOf(Present(self)))) return KILN_CALL_OWN("adjustInto", temporal);
  const std::optional<Moment> own = MomentOf(self);
  if (!own) ThrowWrongType(self, kTemporalAdjusterType);
  const auto copy = [&](std::initializer_list<TimeField> fields) {
    for (const TimeField field : fields) {
      temporal = TemporalWith(temporal, FieldValue(field), own->Get(field));
    }
    return temporal;
  };
  switch (own->shape) {
    case TimeShape::kInstant: return copy({kInstantSeconds, kNanoOfSecond});
    case TimeShape::kDate: return copy({kEpochDay});
    case TimeShape::kDateTime: return copy({kEpochDay, kNanoOfDay});
    case TimeShape::kTime: return copy({kNanoOfDay});
    case TimeShape::kOffsetTime: return copy({kNanoOfDay, kOffsetSeconds});
    case TimeShape::kYear: return copy({kYear});
    case TimeShape::kYearMonth: return copy({kProlepticMonth});
    case TimeShape::kMonth: return copy({kMonthOfYear});
    case TimeShape::kDayOfWeek: return copy({kDayOfWeek});
    case TimeShape::kEra: return copy({kEra});
    case TimeShape::kOffset: return copy({kOffsetSeconds});
    case TimeShape::kMonthDay: {
      const int64_t last = RangeIn(copy({kMonthOfYear}), FieldValue(kDayOfMonth)).most;
      return TemporalWith(temporal, FieldValue(kDayOfMonth), std::min(last, own->date().day));
    }
    default: return copy({kEpochDay, kNanoOfDay, kOffsetSeconds});
  }
}

// What a class of Kiln's gives is of that class again.
static Value Like(Value self, Value result) {
  return HoldsMoment(self) && !result.Is(*TypeOf(self)) ? CheckCast(result, *TypeOf(self)) : result;
}

Value TemporalAdjusted(Value self, Value adjuster) {
  Present(self);
  KILN_PREFER_OWN(AsIs, "with", adjuster);
  // A zone has its say once, when both the date and the time have been set.
  if (self.Is(kZonedDateTimeType) &&
      (adjuster.Is(kLocalDateTimeType) || adjuster.Is(kOffsetDateTimeType))) {
    const int64_t preferred = MomentIn(adjuster.Is(kOffsetDateTimeType) ? adjuster : self).offset;
    return NewTemporal(MomentIn(adjuster).OnClocksOf(MomentIn(self).zone, preferred));
  }
  return Like(self, AdjustInto(adjuster, self));
}

Value AmountAddTo(Value self, Value temporal) {
  if (self.Is(kDurationType)) return AddDuration(self, temporal, 1);
  return self.Is(kPeriodType) ? AddPeriod(self, temporal, 1) : KILN_CALL_OWN("addTo", temporal);
}
Value AmountSubtractFrom(Value self, Value temporal) {
  if (self.Is(kDurationType)) return AddDuration(self, temporal, -1);
  if (self.Is(kPeriodType)) return AddPeriod(self, temporal, -1);
  return KILN_CALL_OWN("subtractFrom", temporal);
}
Value TemporalPlusAmount(Value self, Value amount) { return Like(self, AmountAddTo(amount, self)); }
Value TemporalMinusAmount(Value self, Value amount) {
  return Like(self, AmountSubtractFrom(amount, self));
}

Value AmountUnits(Value self) {
  using enum ChronoUnit;
  if (self.Is(kDurationType)) return NewVector({{UnitValue(kSeconds), UnitValue(kNanos)}});
  if (!self.Is(kPeriodType)) return KILN_CALL_OWN("getUnits");
  return NewVector({{UnitValue(kYears), UnitValue(kMonths), UnitValue(kDays)}});
}
int64_t AmountGet(Value self, Value unit) {
  if (self.Is(kDurationType)) return DurationPart(self, unit);
  return self.Is(kPeriodType) ? PeriodPart(self, unit) : ToLong(KILN_CALL_OWN("get", unit));
}

namespace {

constexpr Member kAccessorMembers[] = {
    KILN_MEMBER("boolean isSupported(TemporalField)", TemporalHasField),
    KILN_MEMBER("int get(TemporalField)", TemporalGet),
    KILN_MEMBER("long getLong(TemporalField)", TemporalGetLong),
    KILN_MEMBER("ValueRange range(TemporalField)", TemporalRange),
    KILN_MEMBER("Object query(TemporalQuery)", TemporalQuery),
};

constexpr Member kTemporalMembers[] = {
    KILN_ARITHMETIC(Temporal), KILN_MEMBER("boolean isSupported(TemporalUnit)", TemporalHasUnit),
    KILN_MEMBER("long until(Temporal, TemporalUnit)", TemporalUntil)};

constexpr Member kAdjusterMembers[] = {KILN_MEMBER("Temporal adjustInto(Temporal)", AdjustInto)};

constexpr Member kAmountMembers[] = {
    KILN_MEMBER("Temporal addTo(Temporal)", AmountAddTo),
    KILN_MEMBER("Temporal subtractFrom(Temporal)", AmountSubtractFrom),
    KILN_MEMBER("List getUnits()", AmountUnits),
    KILN_MEMBER("long get(TemporalUnit)", AmountGet),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalAccessorType, kAccessorMembers),
                                  KILN_CLASS(kTemporalType, kTemporalMembers),
                                  KILN_CLASS(kTemporalAdjusterType, kAdjusterMembers),
                                  KILN_CLASS(kTemporalAmountType, kAmountMembers)};

}  // namespace

KILN_MODULE(Temporal, kClasses);

}  // namespace kiln
