// A date, a time of day or both, perhaps in a zone. Every class of java.time holds one, and the
// older classes make one to read and set their fields. A zone is a fixed offset from UTC.
#pragma once

#include "runtime/core/time/civil.h"
#include "runtime/core/type.h"

namespace kiln {

extern const Type kDateTimeExceptionType, kUnsupportedTemporalTypeExceptionType;

// Enough for the nanoseconds of any Instant or Duration.
using Nanoseconds = __int128_t;

// A ZoneOffset, another ZoneId, or a TimeZone.
struct Zone : Object {
  const char* id;
  int64_t offset;  // in seconds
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

// An Instant has neither a date nor a time, and counts both in UTC. Its functions throw the
// exceptions of java.time.
struct Moment {
  int64_t epoch_day = 0;
  int64_t nano_of_day = 0;
  const Zone* zone = nullptr;
  bool has_date = false;
  bool has_time = false;
  bool is_instant = false;
  bool has_only_offset = false;  // an OffsetDateTime: its zone does not count as a ZoneId
  Calendar calendar = Calendar::kIso;

  static Moment OfInstant(Nanoseconds since_epoch);
  static Moment InZone(Nanoseconds since_epoch, const Zone* zone, Calendar calendar);

  CivilDate date() const { return DateOf(epoch_day, calendar); }
  int64_t offset() const { return zone != nullptr ? zone->offset : 0; }
  Nanoseconds local_nanos() const { return Nanoseconds{epoch_day} * kNanosPerDay + nano_of_day; }
  Nanoseconds since_epoch() const { return local_nanos() - offset() * kNanosPerSecond; }

  bool Has(TimeField field) const;
  bool Has(ChronoUnit unit) const;
  int64_t Get(TimeField field) const;
  // It does not take kOffsetSeconds, which needs a new zone.
  Moment With(TimeField field, int64_t value) const;
  Moment Plus(Nanoseconds amount, ChronoUnit unit) const;
  // The whole units from here to `end`, which has the same parts.
  int64_t Until(Moment end, ChronoUnit unit) const;
};

// Returns `value` if the field can have it.
int64_t CheckField(TimeField field, int64_t value);
bool IsInRange(TimeField field, int64_t value);
// The epoch day of a valid ISO date, and the nanoseconds of a valid time.
int64_t CheckedEpochDay(int64_t year, int64_t month, int64_t day);
int64_t CheckedNanoOfDay(int64_t hour, int64_t minute, int64_t second, int64_t nano);

// 0 for months and longer units.
int64_t NanosecondsOf(ChronoUnit unit);
// Throws ArithmeticException if it is out of range.
int64_t ExactLong(Nanoseconds number);
[[noreturn]] void ThrowUnsupportedUnit(ChronoUnit unit);

Nanoseconds CurrentTime();

// As toString writes them in java.time. A fraction has its point, and 0, 3, 6 or 9 digits.
std::string IsoText(const Moment& moment);
Value IsoString(const Moment& moment);
std::string FractionText(int64_t nanos);
// The same in place. It returns the end.
char* WriteFraction(char* at, int64_t nanos);
// The hours, minutes and any seconds of an offset, with its sign.
std::string OffsetText(int64_t offset, const char* separator);

}  // namespace kiln
