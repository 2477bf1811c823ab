// java.time.temporal.TemporalField and ChronoField.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/time/temporal/dispatch.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

namespace {

constexpr Enum kFields[] = {
#define KILN_TIME_FIELD(Name, constant, ...) \
  {{&kChronoFieldType}, #constant, static_cast<int>(TimeField::k##Name), #Name},
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};

struct FieldUnits {
  ChronoUnit base, range;
};
constexpr FieldUnits kFieldUnits[] = {
#define KILN_TIME_FIELD(Name, constant, least, most, base, range) \
  {ChronoUnit::base, ChronoUnit::range},
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};

bool IsChrono(Value field) { return field.Is(kChronoFieldType); }

}  // namespace

#define KILN_TIME_FIELD(Name, ...) \
  Value ChronoField##Name() { return &kFields[static_cast<int>(TimeField::k##Name)]; }
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

KILN_DEFINE_ENUM_FUNCTIONS(ChronoField, kFields)

Value FieldValue(TimeField field) { return &kFields[static_cast<int>(field)]; }

FieldRange FieldRangeOf(Value field) {
  if (IsChrono(field)) return RangeOf(ChronoFieldOf(field));
  if (const DerivedField* derived = AsDerived(field)) return derived->Range();
  return RangeValueOf(CallMethodOf(field, KILN_KEYWORD("range")));
}
FieldRange FieldRangeIn(Value field, Value accessor) {
  if (IsChrono(field)) return RangeIn(accessor, field);
  if (const DerivedField* derived = AsDerived(field)) return derived->RangeIn(accessor);
  return RangeValueOf(CallMethodOf(field, KILN_KEYWORD("rangeRefinedBy"), accessor));
}
Value FieldRangeValue(Value self) { return NewValueRange(FieldRangeOf(self)); }
Value FieldRefinedRange(Value self, Value accessor) {
  return NewValueRange(FieldRangeIn(self, accessor));
}

bool FieldIsSupportedBy(Value self, Value accessor) {
  if (IsChrono(self)) return TemporalHasField(accessor, self);
  if (const DerivedField* derived = AsDerived(self)) return Supports(accessor, derived->source());
  return IsTrue(KILN_CALL_OWN("isSupportedBy", accessor));
}
int64_t FieldGetFrom(Value self, Value accessor) {
  if (IsChrono(self)) return TemporalGetLong(accessor, self);
  if (const DerivedField* derived = AsDerived(self)) return derived->GetFrom(accessor);
  return ToLong(KILN_CALL_OWN("getFrom", accessor));
}
Value FieldAdjustInto(Value self, Value temporal, int64_t value) {
  if (IsChrono(self)) return TemporalWith(temporal, self, value);
  if (const DerivedField* derived = AsDerived(self)) return derived->AdjustInto(temporal, value);
  return KILN_CALL_OWN("adjustInto", temporal, BoxLong(value));
}

Value FieldBaseUnit(Value self) {
  if (IsChrono(self)) return UnitValue(kFieldUnits[EnumOrdinal(self)].base);
  const DerivedField* derived = AsDerived(self);
  return derived != nullptr ? derived->BaseUnit() : KILN_CALL_OWN("getBaseUnit");
}
Value FieldRangeUnit(Value self) {
  if (IsChrono(self)) return UnitValue(kFieldUnits[EnumOrdinal(self)].range);
  const DerivedField* derived = AsDerived(self);
  return derived != nullptr ? derived->RangeUnit() : KILN_CALL_OWN("getRangeUnit");
}
bool FieldIsDateBased(Value self) {
  if (IsChrono(self)) return IsDateField(ChronoFieldOf(self));
  return AsDerived(self) != nullptr || IsTrue(KILN_CALL_OWN("isDateBased"));
}
bool FieldIsTimeBased(Value self) {
  if (IsChrono(self)) return IsTimeField(ChronoFieldOf(self));
  return AsDerived(self) == nullptr && IsTrue(KILN_CALL_OWN("isTimeBased"));
}

Value FieldDisplayName(Value self, Value locale) {
  const DerivedField* derived = AsDerived(self);
  const bool is_week = derived != nullptr && derived->is_called_week();
  const TextView name = is_week          ? WeekFieldName(TimeLocaleOf(locale))
                        : IsChrono(self) ? FieldName(ChronoFieldOf(self), TimeLocaleOf(locale))
                                         : TextView();
  if (!name.empty()) return CopyToString(name);
  return self.Is(kWeekFieldType) ? EnumName(self) : ToString(self);
}

int64_t ChronoFieldCheck(Value self, int64_t value) {
  return CheckField(ChronoFieldOf(self), value);
}
int64_t ChronoFieldCheckInt(Value self, int64_t value) {
  return CheckIntValue(FieldRangeOf(self), value, self);
}

constinit const Type kChronoFieldType = JvmClass(EnumType("java.time.temporal.ChronoField"));

namespace {

constexpr Member kTemporalFieldMembers[] = {
    KILN_MEMBER("ValueRange range()", FieldRangeValue),
    KILN_MEMBER("ValueRange rangeRefinedBy(TemporalAccessor)", FieldRefinedRange),
    KILN_MEMBER("boolean isSupportedBy(TemporalAccessor)", FieldIsSupportedBy),
    KILN_MEMBER("long getFrom(TemporalAccessor)", FieldGetFrom),
    KILN_MEMBER("Temporal adjustInto(Temporal, long)", FieldAdjustInto),
    KILN_MEMBER("TemporalUnit getBaseUnit()", FieldBaseUnit),
    KILN_MEMBER("TemporalUnit getRangeUnit()", FieldRangeUnit),
    KILN_MEMBER("boolean isDateBased()", FieldIsDateBased),
    KILN_MEMBER("boolean isTimeBased()", FieldIsTimeBased),
    KILN_MEMBER("String getDisplayName(Locale)", FieldDisplayName),
};

constexpr Member kFieldMembers[] = {
    KILN_MEMBER("long checkValidValue(long)", ChronoFieldCheck),
    KILN_MEMBER("int checkValidIntValue(long)", ChronoFieldCheckInt),
    KILN_ENUM_MEMBERS(ChronoField),
#define KILN_TIME_FIELD(Name, constant, ...) \
  KILN_MEMBER("static ChronoField " #constant, ChronoField##Name),
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalFieldType, kTemporalFieldMembers),
                                  KILN_CLASS(kChronoFieldType, kFieldMembers)};

}  // namespace

KILN_MODULE(ChronoField, kClasses);

}  // namespace kiln
