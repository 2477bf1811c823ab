// The state of a java.util.GregorianCalendar: a time, and fields, each worked out from the other.
#pragma once

#include <array>

#include "runtime/core/time/calendar.h"
#include "runtime/java/time/names.h"
#include "runtime/java/util/time_zone.h"

namespace kiln {

extern const Type kGregorianCalendarType;

// clang-format off
#define KILN_CALENDAR_FIELDS(X) \
  X(ERA, 0) X(YEAR, 1) X(MONTH, 2) X(WEEK_OF_YEAR, 3) X(WEEK_OF_MONTH, 4) X(DAY_OF_MONTH, 5) \
  X(DAY_OF_YEAR, 6) X(DAY_OF_WEEK, 7) X(DAY_OF_WEEK_IN_MONTH, 8) X(AM_PM, 9) X(HOUR, 10) \
  X(HOUR_OF_DAY, 11) X(MINUTE, 12) X(SECOND, 13) X(MILLISECOND, 14) X(ZONE_OFFSET, 15) \
  X(DST_OFFSET, 16)
// clang-format on

namespace calendar_field {
#define KILN_ENUMERATOR(name, number) k##name = (number),
enum Field : uint8_t { KILN_CALENDAR_FIELDS(KILN_ENUMERATOR) kFieldCount };
#undef KILN_ENUMERATOR
}  // namespace calendar_field

using CalendarField = calendar_field::Field;
using CalendarFields = std::array<int32_t, calendar_field::kFieldCount>;

// Calendar counts weekdays from 1 for Sunday, and java.time from 1 for Monday.
constexpr int64_t CalendarWeekday(int64_t iso_weekday) { return FloorModulo(iso_weekday, 7) + 1; }
constexpr int64_t IsoWeekday(int64_t calendar_weekday) {
  return FloorModulo(calendar_weekday - 2, 7) + 1;
}

struct GregorianCalendar : CalendarHead {
  Value zone;  // a TimeZone
  WeekRule weeks;
  Calendar system = Calendar::kHybrid;
  bool is_lenient = true;
  bool knows_time = false;
  bool knows_fields = false;
  int64_t time = 0;
  CalendarFields fields = {};
  // When each field was given its value. Where fields disagree, the latest ones count.
  std::array<int64_t, calendar_field::kFieldCount> stamps = {};
  int64_t last_stamp = kComputed;

  static constexpr int64_t kUnset = 0, kComputed = 1;

  void SetTime(int64_t millis) { Settle(millis, FieldsAt(millis)); }
  void Set(CalendarField field, int64_t value);
  void SetDate(CivilDate date);
  void SetDay(int64_t epoch_day) { SetDate(DateOf(epoch_day, system)); }
  void SetWeekDate(int64_t week_year, int64_t week, int64_t weekday);
  void Clear(CalendarField field);
  void Clear();

  // These bring both the time and the fields up to date.
  int64_t Time();
  int64_t Get(CalendarField field) {
    if (!knows_fields) Time();
    return fields[field];
  }
  // What the clocks of its zone show.
  Moment Local();

  CalendarFields FieldsAt(int64_t millis) const {
    return FieldsAt(millis, LegacyZoneOf(zone).At(millis));
  }
  // The bounds of a field on any date, and on this one.
  FieldRange Limits(CalendarField field) const;
  FieldRange ActualLimits(CalendarField field);

 private:
  CalendarFields FieldsAt(int64_t millis, LegacyOffsets offsets) const;
  void Settle(int64_t millis, const CalendarFields& its_fields);
  LegacyOffsets WithGivenOffsets(LegacyOffsets offsets) const;
  int64_t DayFromFields() const;
  int64_t TimeFromFields() const;
};

// It has no time yet.
GregorianCalendar* NewCalendar(Value zone, WeekRule weeks);
inline GregorianCalendar& CalendarIn(Value calendar) {
  return *Expect<GregorianCalendar>(calendar, kGregorianCalendarType);
}
Value CalendarClone(Value self);
void CalendarSetZone(Value self, Value zone);
const char* NameOf(CalendarField field);
// Empty if the value has no name.
TextView CalendarValueName(CalendarField field, int64_t value, NameStyle style, TimeLocale locale);

}  // namespace kiln
