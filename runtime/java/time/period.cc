// java.time.Period.
#include <bit>
#include <string>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/amount_text.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

namespace {

struct Period : Object {
  int64_t years, months, days;
};

const Period& PartsOf(Value period) { return *Expect<Period>(period, kPeriodType); }

// Null if a Period has no such part.
int64_t Period::* PartFor(Value unit) {
  if (unit == UnitValue(ChronoUnit::kYears)) return &Period::years;
  if (unit == UnitValue(ChronoUnit::kMonths)) return &Period::months;
  return unit == UnitValue(ChronoUnit::kDays) ? &Period::days : nullptr;
}

int64_t ExactInt(Nanoseconds number) {
  if (number < INT32_MIN || number > INT32_MAX)
    ThrowNew(kArithmeticExceptionType, "integer overflow");
  return static_cast<int64_t>(number);
}

Value MakePeriod(Nanoseconds years, Nanoseconds months, Nanoseconds days) {
  return GcNew<Period>(Object{&kPeriodType}, ExactInt(years), ExactInt(months), ExactInt(days));
}

Value DescribePeriod(Value self) {
  const Period& period = PartsOf(self);
  const std::string text =
      PartText(period.years, 'Y') + PartText(period.months, 'M') + PartText(period.days, 'D');
  return NewString(text.empty() ? "P0D" : "P" + text);
}

}  // namespace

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
Value PeriodFrom(Value amount) {
  if (amount.Is(kPeriodType)) return amount;
  Period sum{};
  for (Cursor units(AmountUnits(amount)); units.Advance();) {
    const Value unit = units.item();
    const auto part = PartFor(unit);
    if (part == nullptr) {
      ThrowNew(kDateTimeExceptionType, "Unit must be Years, Months or Days, but was %s",
               StrText(unit).c_str());
    }
    sum.*part = AmountGet(amount, unit);
  }
  return PeriodOf(sum.years, sum.months, sum.days);
}
int64_t PeriodPart(Value period, Value unit) {
  if (const auto part = PartFor(unit)) return PartsOf(period).*part;
  ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unsupported unit: %s", StrText(unit).c_str());
}
Value AddPeriod(Value period, Value temporal, int64_t sign) {
  // A zone has its say once, when all the parts have been added.
  if (temporal.Is(kZonedDateTimeType)) {
    const Moment& zoned = MomentIn(temporal);
    const Value local = AddPeriod(period, NewTemporal(zoned.As(TimeShape::kDateTime)), sign);
    return NewTemporal(MomentIn(local).OnClocksOf(zoned.zone, zoned.offset));
  }
  const auto add = [&](int64_t count, ChronoUnit unit) {
    if (count != 0) temporal = TemporalPlus(temporal, count * sign, UnitValue(unit));
  };
  if (PartsOf(period).months == 0) {
    add(PartsOf(period).years, ChronoUnit::kYears);
  } else {
    add(PeriodTotalMonths(period), ChronoUnit::kMonths);
  }
  add(PartsOf(period).days, ChronoUnit::kDays);
  return temporal;
}
Value PeriodPlus(Value self, Value other) {
  const Period& own = PartsOf(self);
  const Period& added = PartsOf(PeriodFrom(other));
  return PeriodOf(own.years + added.years, own.months + added.months, own.days + added.days);
}
Value PeriodMinus(Value self, Value other) {
  return PeriodPlus(self, PeriodNegated(PeriodFrom(other)));
}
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

namespace {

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
    KILN_MEMBER("static Period from(TemporalAmount)", PeriodFrom),
    KILN_MEMBER("IsoChronology getChronology()", TemporalChronology),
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

constexpr HostClass kClasses[] = {KILN_CLASS(kPeriodType, kPeriodMembers)};

}  // namespace

KILN_MODULE(Period, kClasses);

constinit const Type kPeriodType = JvmClass({.name = "java.time.Period", .slots = &kPeriodSlots});

}  // namespace kiln
