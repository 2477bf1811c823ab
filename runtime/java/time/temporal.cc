// The types of Instant, LocalDate, LocalTime, LocalDateTime, OffsetDateTime and ZonedDateTime.
#include "runtime/java/time/temporal.h"

#include <bit>
#include <cstring>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/utf8.h"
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
  uint32_t hash = FoldedHash(at.nano_of_day) ^ static_cast<uint32_t>(at.offset());
  if (at.has_date) {
    const auto [year, month, day] = self.As<Temporal>()->date();
    hash ^= static_cast<uint32_t>((year & 0xFFFF'F800) ^ (year * 2048 + month * 64 + day));
  }
  if (self.Is(kZonedDateTimeType)) {
    hash ^= std::rotl(static_cast<uint32_t>(SlotsOf(at.zone).hash_code(at.zone)), 3);
  }
  return static_cast<int32_t>(hash);
}

// The JDK's results: dates give the difference of the first fields that differ.
int64_t CompareLocals(Value self, Value other) {
  const Moment& own = MomentIn(self);
  const Moment& others = SameKind(self, other);
  if (self.Is(kZonedDateTimeType) || own.offset() != others.offset()) {
    if (const int64_t order = Sign(own.since_epoch() - others.since_epoch())) return order;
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

bool AreEqual(Value self, Value other) {
  return other.Is(*TypeOf(self)) && SlotsOf(self).compare_to(self, other) == 0;
}

// Instant has slots of its own, since `inst?` links its type into programs.
constexpr Slots kInstantSlots{.to_string = Describe,
                              .equals = AreEqual,
                              .hash_code = HashInstant,
                              .compare_to = CompareInstants};
constexpr Slots kLocalSlots{
    .to_string = Describe, .equals = AreEqual, .hash_code = HashLocal, .compare_to = CompareLocals};

[[noreturn, gnu::cold, gnu::noinline]] void ThrowHasNoMoment(Value value) {
  ThrowNew(kNoSuchMethodErrorType, "Kiln cannot read the fields of a %s as a TemporalAccessor",
           TypeOf(CheckReceiver(value, kTemporalAccessorType))->name);
}

}  // namespace

const Moment& MomentIn(Value temporal) {
  // A Month or a user's type is a TemporalAccessor too, but holds no Moment.
  if (!temporal.IsObject() ||
      (temporal.object->type->slots->equals != AreEqual && !temporal.Is(kParsedType))) {
    ThrowHasNoMoment(temporal);
  }
  return temporal.As<Temporal>()->moment;
}

Value NewTemporal(const Type& type, const Moment& moment) {
  return GcNew<Temporal>(Object{&type}, moment);
}

Value NewInstant(Nanoseconds since_epoch) {
  return NewTemporal(kInstantType, Moment::OfInstant(since_epoch));
}

Value NewTemporalFrom(const Type& type, const Moment& moment) {
  const bool is_zoned = &type == &kOffsetDateTimeType || &type == &kZonedDateTimeType;
  Moment taken{.has_date = &type != &kLocalTimeType, .has_time = &type != &kLocalDateType};
  const bool is_complete =
      is_zoned ? moment.zone != nullptr && moment.Has(TimeField::kInstantSeconds)
      : &type == &kInstantType
          ? moment.Has(TimeField::kInstantSeconds)
          : (moment.has_date || !taken.has_date) && (moment.has_time || !taken.has_time);
  if (!is_complete) {
    ThrowNew(kDateTimeExceptionType, "Unable to obtain %s from %s",
             std::strrchr(type.name, '.') + 1, IsoText(moment).c_str());
  }
  if (&type == &kInstantType) return NewInstant(moment.since_epoch());
  if (taken.has_date) taken.epoch_day = moment.epoch_day;
  if (taken.has_time) taken.nano_of_day = moment.nano_of_day;
  if (is_zoned)
    taken.zone = &type == &kZonedDateTimeType ? moment.zone : OffsetZone(moment.offset());
  taken.has_only_offset = &type == &kOffsetDateTimeType;
  return NewTemporal(type, taken);
}

int64_t InstantToEpochMilli(Value instant) {
  return ExactLong(FloorDivide(MomentIn(instant).since_epoch(), kNanosPerMilli));
}

const Moment& MomentLike(Value model, Value temporal) {
  const Type& type = *TypeOf(model);
  const bool is_ready = temporal.Is(type) && &type != &kParsedType;
  return MomentIn(is_ready ? temporal : NewTemporalFrom(type, MomentIn(temporal)));
}

int64_t UnitsBetween(Value start, Value end, ChronoUnit unit) {
  const Moment& from = MomentIn(start);
  return from.Until(MomentLike(start, end), unit);
}

constinit const Type kParsedType = JvmClass({.name = "java.time.format.Parsed"});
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

}  // namespace kiln
