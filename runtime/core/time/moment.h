// A date, a time of day or both, perhaps in a zone. Every class of java.time holds one, and the
// older classes make one to read and set their fields.
#pragma once

#include "runtime/core/time/civil.h"
#include "runtime/core/type.h"
#include "runtime/zones/rules.h"

namespace kiln {

extern const Type kDateTimeExceptionType, kUnsupportedTemporalTypeExceptionType;

// Enough for the nanoseconds of any Instant or Duration.
using Nanoseconds = __int128_t;

// A ZoneId.
struct Zone : Object {
  const char* id;
  int64_t offset;                    // in seconds, if it has no rules
  const ZoneRules* rules = nullptr;  // null if the offset never changes

  int64_t OffsetAt(int64_t second) const { return rules ? rules->At(second).offset : offset; }
  WallOffsets OffsetsAtWall(int64_t local_second) const {
    return rules ? rules->AtWall(local_second) : WallOffsets{offset, offset};
  }
};

enum class TimeField : uint8_t {
#define KILN_TIME_FIELD(Name, ...) k##Name,
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
  kNone
};

enum class ChronoUnit : uint8_t {
#define KILN_TIME_UNIT(Name, ...) k##Name,
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};

constexpr bool IsTimeField(TimeField field) { return field < TimeField::kDayOfWeek; }
constexpr bool IsDateField(TimeField field) {
  return field >= TimeField::kDayOfWeek && field <= TimeField::kEra;
}

// A ValueRange. Either bound may vary, as the last day of a month does.
struct FieldRange {
  int64_t least, largest_least, smallest_most, most;

  static constexpr FieldRange Of(int64_t least, int64_t most) { return {least, least, most, most}; }
  bool Holds(int64_t value) const { return value >= least && value <= most; }
  bool is_int() const { return least >= INT32_MIN && most <= INT32_MAX; }
  bool is_fixed() const { return least == largest_least && smallest_most == most; }
  std::string Text() const;
  // Returns `value` if it holds it. `field_name` may be null.
  int64_t Check(int64_t value, const char* field_name) const {
    if (!Holds(value)) Refuse(value, field_name);
    return value;
  }
  [[noreturn]] void Refuse(int64_t value, const char* field_name) const;
  bool operator==(const FieldRange& other) const = default;
};

// Which parts a Moment has. There is one for each class of java.time.
enum class TimeShape : uint8_t {
  kInstant,  // it has neither a date nor a time, and counts both in UTC
  kDate,
  kDateTime,
  kOffsetDateTime,
  kZoned,
  kTime,
  kOffsetTime,
  kYear,       // on 1 January
  kYearMonth,  // on its first day
  kMonthDay,   // in kLeapYear
  kMonth,
  kDayOfWeek,
  kEra,
  kOffset,
};
inline constexpr int64_t kLeapYear = 2000;

// Its functions throw the exceptions of java.time.
struct Moment {
  int64_t epoch_day = 0;
  int64_t nano_of_day = 0;
  const Zone* zone = nullptr;  // only if it is kZoned
  int32_t offset = 0;
  TimeShape shape = TimeShape::kInstant;
  Calendar calendar = Calendar::kIso;

  static Moment OfInstant(Nanoseconds since_epoch);
  static Moment AtOffset(Nanoseconds since_epoch, int64_t offset);
  static Moment InZone(Nanoseconds since_epoch, const Zone* zone);

  bool has_date() const { return shape >= TimeShape::kDate && shape <= TimeShape::kZoned; }
  bool has_time() const { return shape >= TimeShape::kDateTime && shape <= TimeShape::kOffsetTime; }
  CivilDate date() const { return DateOf(epoch_day, calendar); }
  int64_t local_second() const {
    return epoch_day * kSecondsPerDay + nano_of_day / kNanosPerSecond;
  }
  Nanoseconds local_nanos() const { return Nanoseconds{epoch_day} * kNanosPerDay + nano_of_day; }
  Nanoseconds since_epoch() const { return local_nanos() - offset * kNanosPerSecond; }

  // Only those of its parts that a shape has, other than kInstant and kZoned.
  Moment As(TimeShape wanted) const;
  // This date and time on the clocks of a zone. A time that they skip moves on by the gap. One that
  // they show twice is the first, unless the second has the preferred offset.
  Moment OnClocksOf(const Zone* clocks, int64_t preferred_offset = INT64_MAX) const;

  bool Has(TimeField field) const;
  bool Has(ChronoUnit unit) const;
  int64_t Get(TimeField field) const;
  FieldRange Range(TimeField field) const;
  Moment With(TimeField field, int64_t value) const;
  Moment Plus(Nanoseconds amount, ChronoUnit unit) const;
  // The whole units from here to `end`, which has the same shape.
  int64_t Until(Moment end, ChronoUnit unit) const;
};

const char* NameOf(TimeField field);
FieldRange RangeOf(TimeField field);
// Returns `value` if the field can have it.
int64_t CheckField(TimeField field, int64_t value);
bool IsInRange(TimeField field, int64_t value);
// The epoch day of a valid ISO date, and the nanoseconds of a valid time.
int64_t CheckedEpochDay(int64_t year, int64_t month, int64_t day);
int64_t CheckedYearDay(int64_t year, int64_t day_of_year);
int64_t CheckedNanoOfDay(int64_t hour, int64_t minute, int64_t second, int64_t nano);

// 0 for months and longer units.
int64_t NanosecondsOf(ChronoUnit unit);
// Throws ArithmeticException if it is out of range.
int64_t ExactLong(Nanoseconds number);
[[noreturn]] void ThrowUnsupportedUnit(ChronoUnit unit);
[[noreturn]] void ThrowUnsupportedField(const char* name);

Nanoseconds CurrentTime();

// As toString writes them in java.time. A fraction has its point, and 0, 3, 6 or 9 digits.
Value IsoString(const Moment& moment);
// It returns the end.
char* WriteFraction(char* at, int64_t nanos);
// The hours, minutes and any seconds of an offset, with its sign.
std::string OffsetText(int64_t offset, const char* separator);

}  // namespace kiln
