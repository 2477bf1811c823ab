// The fields of IsoFields, WeekFields and JulianFields, which are all worked out from the date.
#pragma once

#include "runtime/core/host/enum.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/time/weeks.h"

namespace kiln {

extern const Type kIsoFieldType, kJulianFieldType, kWeekFieldType;

// The first five are those of a WeekFields.
enum class Derived : uint8_t {
  kDayOfWeek,
  kWeekOfMonth,
  kWeekOfYear,
  kWeekOfWeekYear,
  kWeekYear,
  kDayOfQuarter,
  kQuarter,
  kDayCount,
};

struct DerivedField : Enum {
  Derived kind;
  WeekRule weeks = kIsoWeeks;
  int64_t count_at_epoch = 0;  // of a kDayCount

  // The ChronoField that an accessor must have.
  TimeField source() const {
    if (kind == Derived::kDayOfWeek) return TimeField::kDayOfWeek;
    return kind == Derived::kQuarter ? TimeField::kMonthOfYear : TimeField::kEpochDay;
  }
  bool is_called_week() const {
    return kind == (type == &kIsoFieldType ? Derived::kWeekOfWeekYear : Derived::kWeekOfYear);
  }

  FieldRange Range() const;
  FieldRange RangeIn(Value accessor) const;
  int64_t GetFrom(Value accessor) const;
  Value AdjustInto(Value temporal, int64_t value) const;
  Value BaseUnit() const;
  Value RangeUnit() const;
};

// Null for any other value.
inline const DerivedField* AsDerived(Value field) {
  const bool is_derived =
      field.Is(kIsoFieldType) || field.Is(kWeekFieldType) || field.Is(kJulianFieldType);
  return is_derived ? field.As<DerivedField>() : nullptr;
}

Value WeekField(WeekRule weeks, Derived kind);
Value IsoQuarter();
Value IsoWeekOfWeekBasedYear();
Value IsoWeekBasedYear();
Value ModifiedJulianDay();
Value WeekBasedYearsUnit();
Value QuarterYearsUnit();

}  // namespace kiln
