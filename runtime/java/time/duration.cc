// java.time.Duration.
#include <string_view>
#include <utility>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/amount_text.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

namespace {

struct Duration : Object {
  int64_t seconds;
  int64_t nanos;  // from 0, to add
};

// A unit that always has the same length, counting a day as 24 hours.
Nanoseconds ExactLengthOf(Value unit) {
  if (unit != UnitValue(ChronoUnit::kDays) && UnitIsEstimated(unit)) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unit must not have an estimated duration");
  }
  return unit.Is(kChronoUnitType) ? NanosecondsOf(ChronoUnitOf(unit))
                                  : DurationLength(UnitDuration(unit));
}

Nanoseconds Product(Nanoseconds length, int64_t factor) {
  // Checking the seconds first keeps the product within 128 bits.
  ExactLong(length / kNanosPerSecond * factor);
  return length * factor;
}

Value DescribeDuration(Value self) {
  const Nanoseconds length = DurationLength(self);
  const Nanoseconds size = length < 0 ? -length : length;
  const auto seconds = static_cast<uint64_t>(FloorDivide(size, kNanosPerSecond));
  const int64_t nanos = FloorModulo(size, kNanosPerSecond);
  char text[64] = "PT";
  char* end = text + 2;
  const auto write = [&](uint64_t number) {
    if (length < 0) *end++ = '-';
    end = WritePadded(end, number, 1);
  };
  for (const auto& [number, unit] : {std::pair(seconds / 3600, 'H'), {seconds / 60 % 60, 'M'}}) {
    if (number == 0) continue;
    write(number);
    *end++ = unit;
  }
  if (seconds % 60 != 0 || nanos != 0 || length == 0) {
    write(seconds % 60);
    end = WriteFraction(end, nanos);
    while (nanos != 0 && end[-1] == '0') --end;
    *end++ = 'S';
  }
  return CopyToString(std::string_view(text, end));
}

}  // namespace

Nanoseconds DurationLength(Value duration) {
  const Duration* parts = Expect<Duration>(duration, kDurationType);
  return Nanoseconds{parts->seconds} * kNanosPerSecond + parts->nanos;
}

[[gnu::noinline]] Value NewDuration(Nanoseconds length) {
  return GcNew<Duration>(Object{&kDurationType}, ExactLong(FloorDivide(length, kNanosPerSecond)),
                         FloorModulo(length, kNanosPerSecond));
}

Value DurationZero() { return NewDuration(0); }
Value DurationOf(int64_t amount, Value unit) {
  return NewDuration(Product(ExactLengthOf(unit), amount));
}
Value DurationOfSecondsAndNanos(int64_t seconds, int64_t nanos) {
  return NewDuration(Nanoseconds{seconds} * kNanosPerSecond + nanos);
}
Value DurationBetween(Value start, Value end) {
  if (HoldsMoment(start) && MomentIn(start).Has(ChronoUnit::kSeconds)) {
    const Moment& from = MomentIn(start);
    return NewDuration(MomentFrom(from.shape, end).since_epoch() - from.since_epoch());
  }
  const Value seconds = UnitValue(ChronoUnit::kSeconds);
  const int64_t whole = TemporalUntil(start, end, seconds);
  const Value rest_from = TemporalPlus(start, whole, seconds);
  return DurationOfSecondsAndNanos(whole,
                                   TemporalUntil(rest_from, end, UnitValue(ChronoUnit::kNanos)));
}
Value DurationFrom(Value amount) {
  Nanoseconds length = 0;
  for (Cursor units(AmountUnits(amount)); units.Advance();) {
    length += DurationLength(DurationOf(AmountGet(amount, units.item()), units.item()));
  }
  return NewDuration(length);
}
Value DurationParse(Value text) {
  AmountReader reader(text, "Duration");
  Nanoseconds length = reader.Part('D', kNanosPerDay);
  if (reader.Take('T')) {
    length += reader.Part('H', kNanosPerHour);
    length += reader.Part('M', kNanosPerMinute);
    length += reader.Part('S', kNanosPerSecond);
  }
  reader.Finish();
  return NewDuration(length);
}

int64_t DurationSeconds(Value self) { return self.As<Duration>()->seconds; }
int64_t DurationNanos(Value self) { return self.As<Duration>()->nanos; }
bool DurationIsZero(Value self) { return DurationLength(self) == 0; }
bool DurationIsNegative(Value self) { return DurationLength(self) < 0; }
bool DurationIsPositive(Value self) { return DurationLength(self) > 0; }
Value DurationPlus(Value self, Value other) {
  return NewDuration(DurationLength(self) + DurationLength(other));
}
Value DurationMinus(Value self, Value other) {
  return NewDuration(DurationLength(self) - DurationLength(other));
}
Value DurationPlusUnits(Value self, int64_t amount, Value unit) {
  return DurationPlus(self, DurationOf(amount, unit));
}
Value DurationMinusUnits(Value self, int64_t amount, Value unit) {
  return DurationMinus(self, DurationOf(amount, unit));
}
Value DurationNegated(Value self) { return NewDuration(-DurationLength(self)); }
Value DurationAbs(Value self) { return DurationIsNegative(self) ? DurationNegated(self) : self; }
Value DurationTimes(Value self, int64_t factor) {
  return NewDuration(Product(DurationLength(self), factor));
}
static Nanoseconds Quotient(Value self, Nanoseconds divisor) {
  if (divisor == 0) ThrowNew(kArithmeticExceptionType, "Cannot divide by zero");
  return DurationLength(self) / divisor;
}
Value DurationDivided(Value self, int64_t divisor) { return NewDuration(Quotient(self, divisor)); }
int64_t DurationRatio(Value self, Value divisor) {
  return ExactLong(Quotient(self, DurationLength(divisor)));
}
Value DurationTruncated(Value self, Value unit) {
  return NewDuration(DurationLength(self) - DurationLength(self) % TruncationLength(unit));
}
Value DurationWithSeconds(Value self, int64_t seconds) {
  return DurationOfSecondsAndNanos(seconds, DurationNanos(self));
}
Value DurationWithNanos(Value self, int64_t nanos) {
  return DurationOfSecondsAndNanos(DurationSeconds(self),
                                   CheckField(TimeField::kNanoOfSecond, nanos));
}

// A unit of a second or more is counted from the seconds alone, which are rounded down.
[[gnu::noinline]] static int64_t CountOf(Value self, int64_t unit) {
  return unit < kNanosPerSecond ? ExactLong(DurationLength(self) / unit)
                                : DurationSeconds(self) / (unit / kNanosPerSecond);
}

#define KILN_DURATION_UNITS(X) \
  X(Days, kNanosPerDay)        \
  X(Hours, kNanosPerHour)      \
  X(Minutes, kNanosPerMinute) X(Seconds, kNanosPerSecond) X(Millis, kNanosPerMilli) X(Nanos, 1)
#define KILN_DEFINE_UNIT(Unit, length)                                                           \
  Value DurationOf##Unit(int64_t amount) { return NewDuration(Nanoseconds{amount} * (length)); } \
  Value DurationPlus##Unit(Value self, int64_t amount) {                                         \
    return DurationPlus(self, DurationOf##Unit(amount));                                         \
  }                                                                                              \
  Value DurationMinus##Unit(Value self, int64_t amount) {                                        \
    return DurationMinus(self, DurationOf##Unit(amount));                                        \
  }                                                                                              \
  int64_t DurationTo##Unit(Value self) { return CountOf(self, length); }
KILN_DURATION_UNITS(KILN_DEFINE_UNIT)
#undef KILN_DEFINE_UNIT

int64_t DurationHoursPart(Value self) { return DurationToHours(self) % 24; }
int64_t DurationMinutesPart(Value self) { return DurationToMinutes(self) % 60; }
int64_t DurationSecondsPart(Value self) { return DurationSeconds(self) % 60; }
int64_t DurationMillisPart(Value self) { return DurationNanos(self) / kNanosPerMilli; }

int64_t DurationPart(Value duration, Value unit) {
  if (unit == UnitValue(ChronoUnit::kSeconds)) return DurationSeconds(duration);
  if (unit == UnitValue(ChronoUnit::kNanos)) return DurationNanos(duration);
  ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unsupported unit: %s", StrText(unit).c_str());
}

Value AddDuration(Value duration, Value temporal, int64_t sign) {
  if (HoldsMoment(temporal) && MomentIn(temporal).Has(ChronoUnit::kNanos)) {
    return NewTemporal(
        MomentIn(temporal).Plus(DurationLength(duration) * sign, ChronoUnit::kNanos));
  }
  const auto add = sign > 0 ? TemporalPlus : TemporalMinus;
  for (const auto& [count, unit] : {std::pair(DurationSeconds(duration), ChronoUnit::kSeconds),
                                    {DurationNanos(duration), ChronoUnit::kNanos}}) {
    if (count != 0) temporal = add(temporal, count, UnitValue(unit));
  }
  return temporal;
}

namespace {

int64_t CompareDurations(Value self, Value other) {
  const Nanoseconds difference = DurationLength(self) - DurationLength(other);
  if (DurationSeconds(self) == DurationSeconds(other)) return static_cast<int64_t>(difference);
  return difference < 0 ? -1 : 1;
}

constexpr Slots kDurationSlots{
    .to_string = DescribeDuration,
    .equals =
        [](Value self, Value other) {
          return other.Is(kDurationType) && DurationLength(self) == DurationLength(other);
        },
    .hash_code = [](Value self) -> int64_t {
      const int64_t seconds = DurationSeconds(self);
      return static_cast<int32_t>(static_cast<uint32_t>(seconds ^ seconds >> 32) +
                                  51 * DurationNanos(self));
    },
    .compare_to = CompareDurations};

#define KILN_UNIT_MEMBERS(Unit, length)                                  \
  KILN_MEMBER("static Duration of" #Unit "(long)", DurationOf##Unit),    \
      KILN_MEMBER("Duration plus" #Unit "(long)", DurationPlus##Unit),   \
      KILN_MEMBER("Duration minus" #Unit "(long)", DurationMinus##Unit), \
      KILN_MEMBER("long to" #Unit "()", DurationTo##Unit),
constexpr Member kDurationMembers[] = {
    KILN_MEMBER("static Duration ZERO", DurationZero),
    KILN_MEMBER("static Duration of(long, TemporalUnit)", DurationOf),
    KILN_MEMBER("static Duration ofSeconds(long, long)", DurationOfSecondsAndNanos),
    KILN_MEMBER("static Duration between(Temporal, Temporal)", DurationBetween),
    KILN_MEMBER("static Duration from(TemporalAmount)", DurationFrom),
    KILN_MEMBER("static Duration parse(CharSequence)", DurationParse),
    KILN_MEMBER("long getSeconds()", DurationSeconds),
    KILN_MEMBER("int getNano()", DurationNanos),
    KILN_MEMBER("boolean isZero()", DurationIsZero),
    KILN_MEMBER("boolean isNegative()", DurationIsNegative),
    KILN_MEMBER("boolean isPositive()", DurationIsPositive),
    KILN_MEMBER("Duration plus(Duration)", DurationPlus),
    KILN_MEMBER("Duration minus(Duration)", DurationMinus),
    KILN_MEMBER("Duration plus(long, TemporalUnit)", DurationPlusUnits),
    KILN_MEMBER("Duration minus(long, TemporalUnit)", DurationMinusUnits),
    KILN_MEMBER("Duration negated()", DurationNegated),
    KILN_MEMBER("Duration abs()", DurationAbs),
    KILN_MEMBER("Duration multipliedBy(long)", DurationTimes),
    KILN_MEMBER("Duration dividedBy(long)", DurationDivided),
    KILN_MEMBER("long dividedBy(Duration)", DurationRatio),
    KILN_MEMBER("Duration truncatedTo(TemporalUnit)", DurationTruncated),
    KILN_MEMBER("Duration withSeconds(long)", DurationWithSeconds),
    KILN_MEMBER("Duration withNanos(int)", DurationWithNanos),
    KILN_MEMBER("long toDaysPart()", DurationToDays),
    KILN_MEMBER("int toHoursPart()", DurationHoursPart),
    KILN_MEMBER("int toMinutesPart()", DurationMinutesPart),
    KILN_MEMBER("int toSecondsPart()", DurationSecondsPart),
    KILN_MEMBER("int toMillisPart()", DurationMillisPart),
    KILN_MEMBER("int toNanosPart()", DurationNanos),
    KILN_DURATION_UNITS(KILN_UNIT_MEMBERS)};

constexpr HostClass kClasses[] = {KILN_CLASS(kDurationType, kDurationMembers)};

}  // namespace

KILN_MODULE(Duration, kClasses);

constinit const Type kDurationType =
    JvmClass({.name = "java.time.Duration", .slots = &kDurationSlots});

}  // namespace kiln
