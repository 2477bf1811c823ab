// The methods of the interfaces of java.time.temporal. Each takes an object of any class, be it
// Kiln's or the program's, and gives one that lacks the method the interface's default.
#pragma once

#include "runtime/java/time/temporal.h"

namespace kiln {

extern const Type kValueRangeType;

// TemporalAccessor.
bool TemporalHasField(Value self, Value field);
int64_t TemporalGetLong(Value self, Value field);
int64_t TemporalGet(Value self, Value field);
FieldRange RangeIn(Value accessor, Value field);
Value TemporalQuery(Value self, Value query);

inline bool Supports(Value accessor, TimeField field) {
  return TemporalHasField(accessor, FieldValue(field));
}
inline int64_t Read(Value accessor, TimeField field) {
  return TemporalGetLong(accessor, FieldValue(field));
}

// Temporal.
bool TemporalHasUnit(Value self, Value unit);
Value TemporalWith(Value self, Value field, int64_t value);
Value TemporalAdjusted(Value self, Value adjuster);
Value TemporalPlus(Value self, int64_t amount, Value unit);
Value TemporalMinus(Value self, int64_t amount, Value unit);
Value TemporalPlusAmount(Value self, Value amount);
Value TemporalMinusAmount(Value self, Value amount);
int64_t TemporalUntil(Value self, Value end, Value unit);

// TemporalAdjuster.
Value AdjustInto(Value self, Value temporal);

// TemporalField.
FieldRange FieldRangeOf(Value field);
FieldRange FieldRangeIn(Value field, Value accessor);
bool FieldIsSupportedBy(Value self, Value accessor);
int64_t FieldGetFrom(Value self, Value accessor);
Value FieldAdjustInto(Value self, Value temporal, int64_t value);

// TemporalUnit.
Value UnitDuration(Value self);
bool UnitIsEstimated(Value self);
bool UnitIsSupportedBy(Value self, Value temporal);
Value UnitAddTo(Value self, Value temporal, int64_t amount);
int64_t UnitBetween(Value self, Value start, Value end);
// The nanoseconds of a unit into which a day divides. It throws for any other.
int64_t TruncationLength(Value unit);

// TemporalAmount. `getUnits` gives a List.
Value AmountUnits(Value self);
int64_t AmountGet(Value self, Value unit);

// The queries of TemporalQueries. Each gives nil if the accessor has no answer.
enum class Question : uint8_t {
  kZoneId,
  kChronology,
  kPrecision,
  kZone,
  kOffset,
  kLocalDate,
  kLocalTime
};
Value QueryValue(Question question);
Value Ask(Value accessor, Question question);

Value NewValueRange(FieldRange range);
FieldRange RangeValueOf(Value range);
// Returns `value` if the range holds it, and only ints. `field` is for the message, and may be nil.
int64_t CheckIntValue(FieldRange range, int64_t value, Value field);

}  // namespace kiln
