// The types of the classes that hold a Moment, and how one is made from another.
#include "runtime/java/time/temporal.h"

#include <bit>
#include <cstring>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {
namespace {

uint32_t FoldedHash(int64_t number) { return static_cast<uint32_t>(number ^ number >> 32); }

int64_t Sign(Nanoseconds number) { return int64_t{number > 0} - int64_t{number < 0}; }

const Moment& SameKind(Value self, Value other) {
  return Expect<Temporal>(other, *TypeOf(self))->moment;
}

int64_t HashInstant(Value self) {
  const Moment& at = MomentIn(self);
  const int64_t seconds = at.epoch_day * kSecondsPerDay + at.nano_of_day / kNanosPerSecond;
  return static_cast<int32_t>(FoldedHash(seconds) + 51 * (at.nano_of_day % kNanosPerSecond));
}

int64_t CompareInstants(Value self, Value other) {
  const Nanoseconds own = MomentIn(self).since_epoch();
  const Nanoseconds others = SameKind(self, other).since_epoch();
  const int64_t seconds =
      Sign(FloorDivide(own, kNanosPerSecond) - FloorDivide(others, kNanosPerSecond));
  return seconds != 0 ? seconds : static_cast<int64_t>(own - others);
}

int64_t HashLocal(Value self) {
  const Moment& at = MomentIn(self);
  const auto [year, month, day] = self.As<Temporal>()->date();
  if (at.shape == TimeShape::kYear) return year;
  if (at.shape == TimeShape::kYearMonth) return static_cast<int32_t>(year ^ month << 27);
  if (at.shape == TimeShape::kMonthDay) return month * 64 + day;
  uint32_t hash = FoldedHash(at.nano_of_day) ^ static_cast<uint32_t>(at.offset);
  if (at.has_date()) {
    hash ^= static_cast<uint32_t>((year & 0xFFFF'F800) ^ (year * 2048 + month * 64 + day));
  }
  if (at.zone != nullptr) {
    hash ^= std::rotl(static_cast<uint32_t>(SlotsOf(at.zone).hash_code(at.zone)), 3);
  }
  return static_cast<int32_t>(hash);
}

// The JDK's results: dates give the difference of the first fields that differ.
int64_t CompareLocals(Value self, Value other) {
  const Moment& own = MomentIn(self);
  const Moment& others = SameKind(self, other);
  if (own.zone != nullptr || own.offset != others.offset) {
    const int64_t order = CompareInstants(self, other);
    if (order != 0) return own.shape == TimeShape::kOffsetTime ? Sign(order) : order;
  }
  const CivilDate a = self.As<Temporal>()->date();
  const CivilDate b = other.As<Temporal>()->date();
  for (const int64_t difference : {a.year - b.year, a.month - b.month, a.day - b.day,
                                   Sign(own.nano_of_day - others.nano_of_day)}) {
    if (difference != 0) return difference;
  }
  return own.zone == nullptr ? 0
                             : CompareStrings(NewString(own.zone->id), NewString(others.zone->id));
}

Value Describe(Value self) { return IsoString(MomentIn(self)); }

// Instant has slots of its own, since `inst?` links its type into programs.
constexpr Slots kInstantSlots{.to_string = Describe,
                              .equals = TemporalsEqual,
                              .hash_code = HashInstant,
                              .compare_to = CompareInstants};
constexpr Slots kLocalSlots{.to_string = Describe,
                            .equals = TemporalsEqual,
                            .hash_code = HashLocal,
                            .compare_to = CompareLocals};

// By TimeShape.
constexpr const Type* kTypes[] = {&kInstantType,        &kLocalDateType,     &kLocalDateTimeType,
                                  &kOffsetDateTimeType, &kZonedDateTimeType, &kLocalTimeType,
                                  &kOffsetTimeType,     &kYearType,          &kYearMonthType,
                                  &kMonthDayType};

Nanoseconds InstantIn(Value accessor) {
  return Nanoseconds{Read(accessor, TimeField::kInstantSeconds)} * kNanosPerSecond +
         TemporalGet(accessor, FieldValue(TimeField::kNanoOfSecond));
}

// Nothing, or a DateTimeException, if the accessor lacks a part.
std::optional<Moment> Gather(TimeShape shape, Value accessor) {
  using enum TimeField;
  const auto get = [&](TimeField field) { return TemporalGet(accessor, FieldValue(field)); };
  Moment moment{.shape = shape};
  if (shape == TimeShape::kInstant) return Moment::OfInstant(InstantIn(accessor));
  if (shape >= TimeShape::kYear) {
    const int64_t year = shape == TimeShape::kMonthDay ? kLeapYear : get(kYear);
    const int64_t month = shape == TimeShape::kYear ? 1 : get(kMonthOfYear);
    moment.epoch_day =
        CheckedEpochDay(year, month, shape == TimeShape::kMonthDay ? get(kDayOfMonth) : 1);
    return moment;
  }
  const Zone* zone = nullptr;
  if (moment.Has(kOffsetSeconds)) {
    zone = shape == TimeShape::kZoned ? ZoneIdOf(ZoneIdFrom(accessor))
                                      : ZoneIdOf(ZoneOffsetFrom(accessor));
    moment.offset = static_cast<int32_t>(zone->offset);
    if (shape == TimeShape::kZoned && Supports(accessor, kInstantSeconds)) {
      return Moment::InZone(InstantIn(accessor), zone);
    }
  }
  const Value date = moment.has_date() ? Ask(accessor, Question::kLocalDate) : kAbsent;
  const Value time = moment.has_time() ? Ask(accessor, Question::kLocalTime) : kAbsent;
  if (date.IsNil() || time.IsNil()) {
    if (shape == TimeShape::kOffsetDateTime) {
      return Moment::AtOffset(MomentFrom(TimeShape::kInstant, accessor).since_epoch(),
                              moment.offset);
    }
    return {};
  }
  if (moment.has_date()) moment.epoch_day = MomentIn(date).epoch_day;
  if (moment.has_time()) moment.nano_of_day = MomentIn(time).nano_of_day;
  return shape == TimeShape::kZoned ? moment.OnClocksOf(zone) : moment;
}

}  // namespace

bool TemporalsEqual(Value self, Value other) {
  return other.Is(*TypeOf(self)) && SlotsOf(self).compare_to(self, other) == 0;
}

std::optional<Moment> MomentOf(Value accessor) {
  if (HoldsMoment(accessor)) return MomentIn(accessor);
  if (accessor.Is(kZoneOffsetType)) {
    return Moment{.offset = static_cast<int32_t>(ZoneIdOf(accessor)->offset),
                  .shape = TimeShape::kOffset};
  }
  // Any day that has the right field will do.
  const auto on = [](CivilDate date, TimeShape shape) {
    return Moment{.epoch_day = EpochDayOf(date, Calendar::kIso), .shape = shape};
  };
  if (accessor.Is(kMonthType)) return on({kLeapYear, MonthNumber(accessor), 1}, TimeShape::kMonth);
  if (accessor.Is(kDayOfWeekType))
    return on({1, 1, DayOfWeekNumber(accessor)}, TimeShape::kDayOfWeek);
  if (accessor.Is(kIsoEraType)) return on({EnumOrdinal(accessor), 1, 1}, TimeShape::kEra);
  return {};
}

Value NewTemporal(const Moment& moment) {
  return GcNew<Temporal>(Object{kTypes[static_cast<int>(moment.shape)]}, moment);
}

Value NewInstant(Nanoseconds since_epoch) {
  return GcNew<Temporal>(Object{&kInstantType}, Moment::OfInstant(since_epoch));
}

Value NewLocalDate(int64_t epoch_day) {
  return NewTemporal(
      {.epoch_day = CheckField(TimeField::kEpochDay, epoch_day), .shape = TimeShape::kDate});
}

int64_t InstantToEpochMilli(Value instant) {
  return ExactLong(FloorDivide(MomentIn(instant).since_epoch(), kNanosPerMilli));
}

void ThrowUnobtainable(const char* class_name, Value accessor) {
  ThrowNew(kDateTimeExceptionType, "Unable to obtain %s from TemporalAccessor: %s of type %s",
           class_name, StrText(accessor).c_str(), ClassOf(accessor)->name);
}

Moment MomentFrom(TimeShape shape, Value accessor) {
  if (HoldsMoment(accessor)) {
    const Moment& own = MomentIn(accessor);
    if (own.shape == shape) return own;
    // Such a moment has every part.
    if (own.shape == TimeShape::kZoned ||
        (own.shape == TimeShape::kOffsetDateTime && shape != TimeShape::kZoned)) {
      return shape == TimeShape::kInstant ? Moment::OfInstant(own.since_epoch()) : own.As(shape);
    }
  }
  try {
    if (const std::optional<Moment> moment = Gather(shape, accessor)) return *moment;
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kDateTimeExceptionType)) throw;
  }
  ThrowUnobtainable(std::strrchr(kTypes[static_cast<int>(shape)]->name, '.') + 1, accessor);
}

Value TemporalFrom(TimeShape shape, Value accessor) {
  const bool is_ready = HoldsMoment(accessor) && MomentIn(accessor).shape == shape;
  return is_ready ? accessor : NewTemporal(MomentFrom(shape, accessor));
}

constinit const Type kInstantType =
    JvmClass({.name = "java.time.Instant", .slots = &kInstantSlots});
constinit const Type kLocalDateType =
    JvmClass({.name = "java.time.LocalDate", .slots = &kLocalSlots});
constinit const Type kLocalTimeType =
    JvmClass({.name = "java.time.LocalTime", .slots = &kLocalSlots});
constinit const Type kLocalDateTimeType =
    JvmClass({.name = "java.time.LocalDateTime", .slots = &kLocalSlots});
constinit const Type kOffsetDateTimeType =
    JvmClass({.name = "java.time.OffsetDateTime", .slots = &kLocalSlots});
constinit const Type kZonedDateTimeType =
    JvmClass({.name = "java.time.ZonedDateTime", .slots = &kLocalSlots});
constinit const Type kOffsetTimeType =
    JvmClass({.name = "java.time.OffsetTime", .slots = &kLocalSlots});
constinit const Type kYearType = JvmClass({.name = "java.time.Year", .slots = &kLocalSlots});
constinit const Type kYearMonthType =
    JvmClass({.name = "java.time.YearMonth", .slots = &kLocalSlots});
constinit const Type kMonthDayType =
    JvmClass({.name = "java.time.MonthDay", .slots = &kLocalSlots});

}  // namespace kiln
