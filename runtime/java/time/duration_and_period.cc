// java.time.Duration and Period.
#include <algorithm>
#include <bit>
#include <charconv>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal.h"

namespace kiln {
namespace {

struct Duration : Object {
  int64_t seconds;
  int64_t nanos;  // from 0, to add
};

struct Period : Object {
  int64_t years, months, days;
};

Nanoseconds LengthOf(Value duration) {
  const Duration* parts = Expect<Duration>(duration, kDurationType);
  return Nanoseconds{parts->seconds} * kNanosPerSecond + parts->nanos;
}

const Period& PartsOf(Value period) { return *Expect<Period>(period, kPeriodType); }

// A unit that always has the same length, counting a day as 24 hours.
int64_t ExactLengthOf(Value unit) {
  if (ChronoUnitOf(unit) > ChronoUnit::kDays) ThrowUnsupportedUnit(ChronoUnitOf(unit));
  return NanosecondsOf(ChronoUnitOf(unit));
}

int64_t ExactInt(Nanoseconds number) {
  if (number < INT32_MIN || number > INT32_MAX)
    ThrowNew(kArithmeticExceptionType, "integer overflow");
  return static_cast<int64_t>(number);
}

Value MakePeriod(Nanoseconds years, Nanoseconds months, Nanoseconds days) {
  return GcNew<Period>(Object{&kPeriodType}, ExactInt(years), ExactInt(months), ExactInt(days));
}

// Reads the ISO 8601 form of an amount, such as "-P1DT2.5S".
class AmountReader {
 public:
  AmountReader(Value text, const char* class_name)
      : original_(text),
        class_name_(class_name),
        text_(ToUtf8(ToString(CheckReceiver(text, kCharSequenceType)))) {
    for (char& letter : text_) letter = ascii::ToUpper(letter);
    sign_ = TakeSign();
    if (!Take('P') || text_.ends_with('T') || at_ == text_.size()) Fail();
  }

  bool Take(char letter) {
    if (text_[at_] != letter) return false;
    ++at_;
    return true;
  }

  // The number before `letter`, if that comes next, times `scale`. Seconds may have a fraction.
  Nanoseconds Part(char letter, int64_t scale = 1) {
    const size_t start = at_;
    const int64_t sign = TakeSign();
    uint64_t whole = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), whole);
    at_ = end - text_.data();
    Nanoseconds amount = Nanoseconds{whole} * scale;
    if (letter == 'S' && (Take('.') || Take(','))) {
      for (int64_t weight = scale / 10; weight > 0 && ascii::IsDigit(text_[at_]); weight /= 10) {
        amount += (text_[at_++] - '0') * weight;
      }
    }
    if (error == std::errc() && Take(letter)) return amount * sign * sign_;
    at_ = start;
    return 0;
  }

  void Finish() const {
    if (at_ != text_.size()) Fail();
  }

 private:
  int64_t TakeSign() { return Take('+') || !Take('-') ? 1 : -1; }
  [[noreturn]] void Fail() const {
    ThrowUnparsable(original_, 0, std::string("Text cannot be parsed to a ") + class_name_);
  }

  Value original_;
  const char* class_name_;
  std::string text_;
  size_t at_ = 0;
  int64_t sign_;
};

std::string PartText(int64_t number, char letter) {
  return number == 0 ? "" : Padded(number, 1) + letter;
}

Value DescribeDuration(Value self) {
  const Nanoseconds length = LengthOf(self);
  const auto rest = static_cast<int64_t>(length % kNanosPerMinute);
  std::string text = "PT" + PartText(ExactLong(length / kNanosPerHour), 'H') +
                     PartText(static_cast<int64_t>(length / kNanosPerMinute % 60), 'M');
  if (rest == 0 && length != 0) return NewString(text);
  const std::string fraction = FractionText(std::abs(rest) % kNanosPerSecond);
  text.append(rest < 0 ? "-" : "").append(Padded(std::abs(rest) / kNanosPerSecond, 1));
  return NewString(text.append(fraction, 0, fraction.find_last_not_of('0') + 1).append("S"));
}

Value DescribePeriod(Value self) {
  const Period& period = PartsOf(self);
  const std::string text =
      PartText(period.years, 'Y') + PartText(period.months, 'M') + PartText(period.days, 'D');
  return NewString(text.empty() ? "P0D" : "P" + text);
}

}  // namespace

[[gnu::noinline]] Value NewDuration(Nanoseconds length) {
  return GcNew<Duration>(Object{&kDurationType}, ExactLong(FloorDivide(length, kNanosPerSecond)),
                         FloorModulo(length, kNanosPerSecond));
}

Value DurationZero() { return NewDuration(0); }
Value DurationOf(int64_t amount, Value unit) {
  return NewDuration(Nanoseconds{amount} * ExactLengthOf(unit));
}
Value DurationOfSecondsAndNanos(int64_t seconds, int64_t nanos) {
  return NewDuration(Nanoseconds{seconds} * kNanosPerSecond + nanos);
}
Value DurationBetween(Value start, Value end) {
  if (!MomentIn(start).Has(ChronoUnit::kSeconds)) ThrowUnsupportedUnit(ChronoUnit::kSeconds);
  return NewDuration(MomentIn(NewTemporalFrom(*TypeOf(start), MomentIn(end))).since_epoch() -
                     MomentIn(start).since_epoch());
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
bool DurationIsZero(Value self) { return LengthOf(self) == 0; }
bool DurationIsNegative(Value self) { return LengthOf(self) < 0; }
bool DurationIsPositive(Value self) { return LengthOf(self) > 0; }
Value DurationPlus(Value self, Value other) {
  return NewDuration(LengthOf(self) + LengthOf(other));
}
Value DurationMinus(Value self, Value other) {
  return NewDuration(LengthOf(self) - LengthOf(other));
}
Value DurationPlusUnits(Value self, int64_t amount, Value unit) {
  return DurationPlus(self, DurationOf(amount, unit));
}
Value DurationMinusUnits(Value self, int64_t amount, Value unit) {
  return DurationMinus(self, DurationOf(amount, unit));
}
Value DurationNegated(Value self) { return NewDuration(-LengthOf(self)); }
Value DurationAbs(Value self) { return DurationIsNegative(self) ? DurationNegated(self) : self; }
Value DurationTimes(Value self, int64_t factor) {
  // Checking the seconds first keeps the product within 128 bits.
  ExactLong(LengthOf(self) / kNanosPerSecond * factor);
  return NewDuration(LengthOf(self) * factor);
}
static Nanoseconds Quotient(Value self, Nanoseconds divisor) {
  if (divisor == 0) ThrowNew(kArithmeticExceptionType, "Cannot divide by zero");
  return LengthOf(self) / divisor;
}
Value DurationDivided(Value self, int64_t divisor) { return NewDuration(Quotient(self, divisor)); }
int64_t DurationRatio(Value self, Value divisor) {
  return ExactLong(Quotient(self, LengthOf(divisor)));
}
Value DurationTruncated(Value self, Value unit) {
  return NewDuration(LengthOf(self) - LengthOf(self) % ExactLengthOf(unit));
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
  return unit < kNanosPerSecond ? ExactLong(LengthOf(self) / unit)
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

Value PeriodOf(int64_t years, int64_t months, int64_t days) {
  return MakePeriod(years, months, days);
}
Value PeriodZero() { return MakePeriod(0, 0, 0); }
Value PeriodOfWeeks(int64_t weeks) { return MakePeriod(0, 0, Nanoseconds{weeks} * 7); }
Value PeriodBetween(Value start, Value end) {
  const Moment& from = MomentIn(CheckReceiver(start, kLocalDateType));
  const Moment& to = MomentIn(CheckReceiver(end, kLocalDateType));
  int64_t months = to.Get(TimeField::kProlepticMonth) - from.Get(TimeField::kProlepticMonth);
  int64_t days = to.date().day - from.date().day;
  if (months > 0 && days < 0) {
    days = to.epoch_day - from.Plus(--months, ChronoUnit::kMonths).epoch_day;
  } else if (months < 0 && days > 0) {
    ++months;
    days -= DaysInMonth(to.date().year, to.date().month);
  }
  return MakePeriod(months / 12, months % 12, days);
}
Value PeriodParse(Value text) {
  AmountReader reader(text, "Period");
  const Nanoseconds years = reader.Part('Y');
  const Nanoseconds months = reader.Part('M');
  Nanoseconds days = reader.Part('W', 7);
  days += reader.Part('D');
  reader.Finish();
  return MakePeriod(years, months, days);
}
int64_t PeriodTotalMonths(Value self) { return PartsOf(self).years * 12 + PartsOf(self).months; }
bool PeriodIsZero(Value self) {
  return (PartsOf(self).years | PartsOf(self).months | PartsOf(self).days) == 0;
}
bool PeriodIsNegative(Value self) {
  return (PartsOf(self).years | PartsOf(self).months | PartsOf(self).days) < 0;
}
Value PeriodTimes(Value self, int64_t factor) {
  const Period& own = PartsOf(self);
  return PeriodOf(own.years * factor, own.months * factor, own.days * factor);
}
Value PeriodNegated(Value self) { return PeriodTimes(self, -1); }
Value PeriodPlus(Value self, Value other) {
  const Period& own = PartsOf(self);
  const Period& added = PartsOf(other);
  return PeriodOf(own.years + added.years, own.months + added.months, own.days + added.days);
}
Value PeriodMinus(Value self, Value other) { return PeriodPlus(self, PeriodNegated(other)); }
Value PeriodNormalized(Value self) {
  return PeriodOf(PeriodTotalMonths(self) / 12, PeriodTotalMonths(self) % 12, PartsOf(self).days);
}

[[gnu::noinline]] static Value PeriodWith(Value self, int64_t Period::* part, Nanoseconds amount) {
  Period* changed = GcNew<Period>(PartsOf(self));
  changed->*part = ExactInt(amount);
  return changed;
}

#define KILN_PERIOD_PARTS(X) X(Years, years) X(Months, months) X(Days, days)
#define KILN_DEFINE_PART(Unit, part)                                                      \
  int64_t Period##Unit(Value self) { return PartsOf(self).part; }                         \
  Value PeriodWith##Unit(Value self, int64_t amount) {                                    \
    return PeriodWith(self, &Period::part, amount);                                       \
  }                                                                                       \
  Value PeriodOf##Unit(int64_t amount) { return PeriodWith##Unit(PeriodZero(), amount); } \
  Value PeriodPlus##Unit(Value self, int64_t amount) {                                    \
    return PeriodPlus(self, PeriodOf##Unit(amount));                                      \
  }                                                                                       \
  Value PeriodMinus##Unit(Value self, int64_t amount) {                                   \
    return PeriodMinus(self, PeriodOf##Unit(amount));                                     \
  }
KILN_PERIOD_PARTS(KILN_DEFINE_PART)
#undef KILN_DEFINE_PART

Moment PlusAmount(const Moment& moment, Value amount, int64_t sign) {
  const auto add = [sign](const Moment& start, Nanoseconds count, ChronoUnit unit) {
    return count == 0 ? start : start.Plus(count * sign, unit);
  };
  if (amount.Is(kDurationType)) return add(moment, LengthOf(amount), ChronoUnit::kNanos);
  return add(add(moment, PeriodTotalMonths(amount), ChronoUnit::kMonths), PartsOf(amount).days,
             ChronoUnit::kDays);
}

namespace {

int64_t CompareDurations(Value self, Value other) {
  const Nanoseconds difference = LengthOf(self) - LengthOf(other);
  if (DurationSeconds(self) == DurationSeconds(other)) return static_cast<int64_t>(difference);
  return difference < 0 ? -1 : 1;
}

constexpr Slots kDurationSlots{
    .to_string = DescribeDuration,
    .equals =
        [](Value self, Value other) {
          return other.Is(kDurationType) && LengthOf(self) == LengthOf(other);
        },
    .hash_code = [](Value self) -> int64_t {
      const int64_t seconds = DurationSeconds(self);
      return static_cast<int32_t>(static_cast<uint32_t>(seconds ^ seconds >> 32) +
                                  51 * DurationNanos(self));
    },
    .compare_to = CompareDurations};

constexpr Slots kPeriodSlots{
    .to_string = DescribePeriod,
    .equals =
        [](Value self, Value other) {
          return other.Is(kPeriodType) && PeriodYears(self) == PeriodYears(other) &&
                 PeriodMonths(self) == PeriodMonths(other) && PeriodDays(self) == PeriodDays(other);
        },
    .hash_code = [](Value self) -> int64_t {
      return static_cast<int32_t>(PeriodYears(self) + std::rotl<uint32_t>(PeriodMonths(self), 8) +
                                  std::rotl<uint32_t>(PeriodDays(self), 16));
    }};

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

#define KILN_PART_MEMBERS(Unit, part)                              \
  KILN_MEMBER("static Period of" #Unit "(int)", PeriodOf##Unit),   \
      KILN_MEMBER("int get" #Unit "()", Period##Unit),             \
      KILN_MEMBER("Period with" #Unit "(int)", PeriodWith##Unit),  \
      KILN_MEMBER("Period plus" #Unit "(long)", PeriodPlus##Unit), \
      KILN_MEMBER("Period minus" #Unit "(long)", PeriodMinus##Unit),
constexpr Member kPeriodMembers[] = {
    KILN_MEMBER("static Period ZERO", PeriodZero),
    KILN_MEMBER("static Period of(int, int, int)", PeriodOf),
    KILN_MEMBER("static Period ofWeeks(int)", PeriodOfWeeks),
    KILN_MEMBER("static Period between(LocalDate, LocalDate)", PeriodBetween),
    KILN_MEMBER("static Period parse(CharSequence)", PeriodParse),
    KILN_MEMBER("long toTotalMonths()", PeriodTotalMonths),
    KILN_MEMBER("boolean isZero()", PeriodIsZero),
    KILN_MEMBER("boolean isNegative()", PeriodIsNegative),
    KILN_MEMBER("Period plus(TemporalAmount)", PeriodPlus),
    KILN_MEMBER("Period minus(TemporalAmount)", PeriodMinus),
    KILN_MEMBER("Period multipliedBy(int)", PeriodTimes),
    KILN_MEMBER("Period negated()", PeriodNegated),
    KILN_MEMBER("Period normalized()", PeriodNormalized),
    KILN_PERIOD_PARTS(KILN_PART_MEMBERS)};

constexpr HostClass kClasses[] = {KILN_CLASS(kDurationType, kDurationMembers),
                                  KILN_CLASS(kPeriodType, kPeriodMembers)};

}  // namespace

constinit const Type kDurationType =
    JvmClass({.name = "java.time.Duration", .slots = &kDurationSlots});
constinit const Type kPeriodType = JvmClass({.name = "java.time.Period", .slots = &kPeriodSlots});

KILN_MODULE(TimeAmounts, kClasses);

}  // namespace kiln
