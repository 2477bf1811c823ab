// What parsing has found: first the values of fields, and then the date and time that they make.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/java/time/format/styles.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal.h"

namespace kiln {

extern const Type kParsedType;

// An optional section that fails puts these back. The values need no saving, since none changes.
struct ParsedState {
  uint32_t present = 0;  // a bit for each TimeField
  uint32_t other_count = 0;
  const Zone* zone = nullptr;
  const DayPeriod* day_period = nullptr;
  ZoneNameKind zone_name_kind = ZoneNameKind::kGeneric;
  bool has_leap_second = false;
};

struct Parsed : Object, ParsedState {
  struct Other {
    Value field;  // nil once it has been used up
    int64_t value;
  };

  Parsed() : Object{&kParsedType} {}

  bool Has(TimeField field) const { return (present >> static_cast<int>(field) & 1) != 0; }
  int64_t operator[](TimeField field) const { return values[static_cast<int>(field)]; }
  void Put(TimeField field, int64_t value) {
    present |= 1U << static_cast<int>(field);
    values[static_cast<int>(field)] = value;
  }
  int64_t Take(TimeField field) {
    present &= ~(1U << static_cast<int>(field));
    return (*this)[field];
  }

  // For any TemporalField. Find gives null if it has no value.
  const int64_t* Find(Value field) const;
  void Add(Value field, int64_t value);
  int64_t Take(Value field);

  // As a TemporalAccessor.
  bool Supports(Value field) const;
  int64_t GetLong(Value field) const;

  // Combines and checks the fields. `kept` is the set of those that count, or nil for all.
  void Resolve(ResolverStyle style, Value kept);
  // What the `from` of a class makes of it.
  Moment ToMoment(TimeShape shape) const;

  int64_t values[static_cast<int>(TimeField::kNone)];
  GcVector<Other> others;  // the fields that are no ChronoField; only `other_count` of them count
  std::optional<int64_t> epoch_day, nano_of_day;
  int64_t excess_days = 0;
};

// The first step of Resolve. It gives the epoch day, and takes the fields that it has used.
std::optional<int64_t> ResolveChronoDate(Parsed& parsed, ResolverStyle style);
std::optional<int64_t> ResolveDerivedDate(Parsed& parsed, Value field, ResolverStyle style);
// Throws if the field has another value already. `source` is the field that gave this one.
void PutResolved(Parsed& parsed, TimeField field, int64_t value, Value source);

}  // namespace kiln
