#include "runtime/java/time/format/parsed.h"

#include <bit>

#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {
namespace {

using enum TimeField;

// Calls `use` with each field that has a value, and that value.
template <typename Use>
void ForEachField(const Parsed& parsed, Use use) {
  for (uint32_t rest = parsed.present; rest != 0; rest &= rest - 1) {
    const auto field = static_cast<TimeField>(std::countr_zero(rest));
    use(FieldValue(field), parsed[field]);
  }
  for (uint32_t i = 0; i < parsed.other_count; ++i) {
    if (!parsed.others[i].field.IsNil()) use(parsed.others[i].field, parsed.others[i].value);
  }
}

// The date and the time, as far as it has them.
std::optional<Moment> LocalPart(const Parsed& parsed) {
  if (!parsed.epoch_day && !parsed.nano_of_day) return {};
  const TimeShape shape = !parsed.epoch_day    ? TimeShape::kTime
                          : parsed.nano_of_day ? TimeShape::kDateTime
                                               : TimeShape::kDate;
  return Moment{.epoch_day = parsed.epoch_day.value_or(0),
                .nano_of_day = parsed.nano_of_day.value_or(0),
                .shape = shape};
}

class Resolver {
 public:
  Resolver(Parsed& parsed, ResolverStyle style) : parsed_(parsed), style_(style) {}

  void Run() {
    SplitInstant();
    CombineChronoFields();
    if (parsed_.other_count != 0) CombineOtherFields();
    CompleteTime();
    CheckLeftovers();
    if (parsed_.epoch_day && parsed_.excess_days != 0) {
      parsed_.epoch_day =
          CheckField(kEpochDay, *parsed_.epoch_day + std::exchange(parsed_.excess_days, 0));
    }
    CompleteFraction();
    CompleteInstant();
  }

 private:
  bool Has(TimeField field) const { return parsed_.Has(field); }
  bool is_lenient() const { return style_ == ResolverStyle::kLenient; }
  int64_t TakeChecked(TimeField field) {
    return is_lenient() ? parsed_.Take(field) : CheckField(field, parsed_.Take(field));
  }
  void Put(TimeField field, int64_t value, TimeField source) {
    PutResolved(parsed_, field, value, FieldValue(source));
  }

  void SetDate(std::optional<int64_t> day) {
    if (day && parsed_.epoch_day.value_or(*day) != *day) {
      ThrowNew(
          kDateTimeExceptionType, "Conflict found: Fields resolved to two different dates: %s %s",
          StrText(NewLocalDate(*parsed_.epoch_day)).c_str(), StrText(NewLocalDate(*day)).c_str());
    }
    if (day) parsed_.epoch_day = day;
  }

  void SetTime(int64_t hour, int64_t minute, int64_t second, int64_t nano) {
    const bool is_end_of_day =
        style_ == ResolverStyle::kSmart && hour == 24 && (minute | second | nano) == 0;
    const int64_t nanos =
        is_lenient() || is_end_of_day
            ? ExactLong(((Nanoseconds{hour} * 60 + minute) * 60 + second) * kNanosPerSecond + nano)
            : CheckedNanoOfDay(hour, minute, second, nano);
    parsed_.nano_of_day = FloorModulo(nanos, kNanosPerDay);
    parsed_.excess_days = FloorDivide(nanos, kNanosPerDay);
  }

  void SplitInstant() {
    if (!Has(kInstantSeconds) || (parsed_.zone == nullptr && !Has(kOffsetSeconds))) return;
    const int64_t second = CheckField(kInstantSeconds, parsed_[kInstantSeconds]);
    const int64_t offset = parsed_.zone != nullptr
                               ? parsed_.zone->OffsetAt(second)
                               : CheckField(kOffsetSeconds, parsed_[kOffsetSeconds]);
    const Moment local = Moment::AtOffset(Nanoseconds{second} * kNanosPerSecond, offset);
    SetDate(local.epoch_day);
    Put(kSecondOfDay, local.Get(kSecondOfDay), kInstantSeconds);
    Put(kOffsetSeconds, offset, kInstantSeconds);
  }

  // 0 for the hour that a clock shows as `last`, which only a strict resolver insists on.
  void UnwindClockHour(TimeField clock_field, TimeField field, int64_t last) {
    if (!Has(clock_field)) return;
    const bool may_be_zero = style_ == ResolverStyle::kSmart && parsed_[clock_field] == 0;
    const int64_t hour = may_be_zero ? parsed_.Take(clock_field) : TakeChecked(clock_field);
    Put(field, hour == last ? 0 : hour, clock_field);
  }

  // A count from midnight gives the hour and the minute, and perhaps the second and its fraction.
  void SplitCount(TimeField field, int64_t per_second, TimeField fraction) {
    if (!Has(field)) return;
    const int64_t count = TakeChecked(field);
    const int64_t minutes = field == kMinuteOfDay ? count : count / per_second / 60;
    Put(kHourOfDay, minutes / 60, field);
    Put(kMinuteOfHour, minutes % 60, field);
    if (field != kMinuteOfDay) Put(kSecondOfMinute, count / per_second % 60, field);
    if (fraction != kNone) Put(fraction, count % per_second, field);
  }

  void CombineChronoFields() {
    SetDate(ResolveChronoDate(parsed_, style_));
    UnwindClockHour(kClockHourOfDay, kHourOfDay, 24);
    UnwindClockHour(kClockHourOfAmPm, kHourOfAmPm, 12);
    if (Has(kAmPmOfDay) && Has(kHourOfAmPm)) {
      const Nanoseconds half = TakeChecked(kAmPmOfDay);
      Put(kHourOfDay, ExactLong(half * 12 + TakeChecked(kHourOfAmPm)), kAmPmOfDay);
    }
    SplitCount(kNanoOfDay, kNanosPerSecond, kNanoOfSecond);
    SplitCount(kMicroOfDay, 1'000'000, kMicroOfSecond);
    SplitCount(kMilliOfDay, 1000, kMilliOfSecond);
    SplitCount(kSecondOfDay, 1, kNone);
    SplitCount(kMinuteOfDay, 1, kNone);
    if (Has(kNanoOfSecond)) {
      parsed_.Put(kNanoOfSecond, TakeChecked(kNanoOfSecond));
      for (const auto& [field, nanos] :
           {std::pair(kMicroOfSecond, 1000), {kMilliOfSecond, 1'000'000}}) {
        if (!Has(field)) continue;
        Put(kNanoOfSecond,
            ExactLong(Nanoseconds{TakeChecked(field)} * nanos + parsed_[kNanoOfSecond] % nanos),
            field);
      }
    }
    if (parsed_.day_period != nullptr && Has(kHourOfAmPm)) {
      const int64_t hour = TakeChecked(kHourOfAmPm);
      const int64_t minute = Has(kMinuteOfHour) ? FloorModulo(parsed_[kMinuteOfHour], 60) : 0;
      const bool is_late = parsed_.day_period->Holds((FloorModulo(hour, 12) + 12) * 60 + minute);
      Put(kHourOfDay, ExactLong(Nanoseconds{hour} + (is_late ? 12 : 0)), kHourOfAmPm);
      parsed_.day_period = nullptr;
    }
  }

  void CombineOtherFields() {
    for (uint32_t i = 0; i < parsed_.other_count; ++i) {
      const Value field = parsed_.others[i].field;
      if (AsDerived(field) != nullptr) {
        SetDate(ResolveDerivedDate(parsed_, field, style_));
      } else if (!FindOwnMethod(field, KILN_KEYWORD("resolve"), 4).IsNil()) {
        ThrowNew(kLinkageErrorType, "Kiln does not call the resolve method of the field %s",
                 StrText(field).c_str());
      }
    }
    CombineChronoFields();
  }

  void CompleteTime() {
    if (Has(kMilliOfSecond) || Has(kMicroOfSecond)) {
      if (Has(kMilliOfSecond)) {
        const int64_t rest = Has(kMicroOfSecond) ? parsed_[kMicroOfSecond] % 1000 : 0;
        Put(kMicroOfSecond, ExactLong(Nanoseconds{parsed_.Take(kMilliOfSecond)} * 1000 + rest),
            kMilliOfSecond);
      }
      parsed_.Put(kNanoOfSecond, ExactLong(Nanoseconds{parsed_.Take(kMicroOfSecond)} * 1000));
    }
    const bool has_minute = Has(kMinuteOfHour), has_second = Has(kSecondOfMinute);
    const bool has_nano = Has(kNanoOfSecond);
    if (Has(kHourOfDay)) {
      // Only the finest fields may be missing.
      if ((has_second && !has_minute) || (has_nano && !has_second)) return;
      const auto take = [&](TimeField field) { return Has(field) ? parsed_.Take(field) : 0; };
      SetTime(take(kHourOfDay), take(kMinuteOfHour), take(kSecondOfMinute), take(kNanoOfSecond));
      const DayPeriod* period = parsed_.day_period;
      if (period != nullptr && !is_lenient() &&
          !period->Holds(*parsed_.nano_of_day / kNanosPerMinute)) {
        ThrowNew(kDateTimeExceptionType, "Conflict found: the time is not %s",
                 ToUtf8(CopyToString(period->names[0])).c_str());
      }
    } else if (style_ != ResolverStyle::kStrict && !has_minute && !has_second && !has_nano) {
      // A part of the day stands for its middle.
      if (const DayPeriod* period = parsed_.day_period) {
        SetTime(period->middle() / 60, period->middle() % 60, 0, 0);
      } else if (Has(kAmPmOfDay)) {
        SetTime(ExactLong(Nanoseconds{TakeChecked(kAmPmOfDay)} * 12 + 6), 0, 0, 0);
      }
    }
  }

  // A field that has not been needed must agree with those that have.
  void CheckLeftovers() {
    const std::optional<Moment> local = LocalPart(parsed_);
    ForEachField(parsed_, [&](Value field, int64_t value) {
      if (field.Is(kChronoFieldType)) {
        const TimeField chrono = ChronoFieldOf(field);
        if (IsTimeField(chrono) && !is_lenient()) CheckField(chrono, value);
        if (!local || !local->Has(chrono)) return;
      }
      const Value whole = local ? NewTemporal(*local) : kNil;
      if (!local || !TemporalHasField(whole, field)) return;
      if (const int64_t derived = TemporalGetLong(whole, field); derived != value) {
        const std::string name = StrText(field);
        const Value date = parsed_.epoch_day ? NewLocalDate(*parsed_.epoch_day) : whole;
        ThrowNew(kDateTimeExceptionType,
                 "Conflict found: Field %s %ld differs from %s %ld derived from %s", name.c_str(),
                 derived, name.c_str(), value,
                 StrText(TemporalHasField(date, field) ? date : whole).c_str());
      }
      parsed_.Take(field);
    });
  }

  void CompleteFraction() {
    if (parsed_.nano_of_day || !(Has(kInstantSeconds) || Has(kSecondOfMinute))) return;
    const int64_t nano = Has(kNanoOfSecond) ? parsed_[kNanoOfSecond] : 0;
    parsed_.Put(kNanoOfSecond, nano);
    parsed_.Put(kMicroOfSecond, nano / 1000);
    parsed_.Put(kMilliOfSecond, nano / kNanosPerMilli);
  }

  void CompleteInstant() {
    if (Has(kInstantSeconds) || !parsed_.epoch_day || !parsed_.nano_of_day) return;
    const int64_t local =
        *parsed_.epoch_day * kSecondsPerDay + *parsed_.nano_of_day / kNanosPerSecond;
    if (Has(kOffsetSeconds)) {
      parsed_.Put(kInstantSeconds, local - OffsetZone(parsed_[kOffsetSeconds])->offset);
    } else if (parsed_.zone != nullptr) {
      // The zone's name may tell which of two times is meant.
      const WallOffsets offsets = parsed_.zone->OffsetsAtWall(local);
      const bool is_later = !offsets.is_gap() && parsed_.zone_name_kind == ZoneNameKind::kStandard;
      parsed_.Put(kInstantSeconds, local - (is_later ? offsets.after : offsets.before));
    }
  }

  Parsed& parsed_;
  const ResolverStyle style_;
};

Value Describe(Value self) {
  const Parsed& parsed = *self.As<Parsed>();
  std::string fields;
  ForEachField(parsed, [&](Value field, int64_t value) {
    fields += (fields.empty() ? "" : ", ") + StrText(field) + "=" + Padded(value, 1);
  });
  std::string text = "{" + fields + "},ISO";
  if (parsed.zone != nullptr) text.append(",").append(parsed.zone->id);
  if (const std::optional<Moment> local = LocalPart(parsed))
    text += " resolved to " + ToUtf8(IsoString(*local));
  return NewString(text);
}

constexpr Slots kParsedSlots{.to_string = Describe};

}  // namespace

void PutResolved(Parsed& parsed, TimeField field, int64_t value, Value source) {
  if (parsed.Has(field) && parsed[field] != value) {
    ThrowNew(kDateTimeExceptionType,
             "Conflict found: %s %ld differs from %s %ld while resolving  %s", NameOf(field),
             parsed[field], NameOf(field), value, StrText(source).c_str());
  }
  parsed.Put(field, value);
}

const int64_t* Parsed::Find(Value field) const {
  if (field.Is(kChronoFieldType)) {
    return Has(ChronoFieldOf(field)) ? &values[EnumOrdinal(field)] : nullptr;
  }
  for (uint32_t i = 0; i < other_count && !field.IsNil(); ++i) {
    if (Equals(others[i].field, field)) return &others[i].value;
  }
  return nullptr;
}

void Parsed::Add(Value field, int64_t value) {
  if (field.Is(kChronoFieldType)) return Put(ChronoFieldOf(field), value);
  others.resize(other_count++);
  others.push_back({field, value});
}

int64_t Parsed::Take(Value field) {
  if (field.Is(kChronoFieldType)) return Take(ChronoFieldOf(field));
  const int64_t* value = Find(field);
  for (Other& other : others) {
    if (&other.value == value) other.field = kNil;
  }
  return *value;
}

bool Parsed::Supports(Value field) const {
  if (Find(field) != nullptr) return true;
  if (!field.Is(kChronoFieldType)) return !field.IsNil() && FieldIsSupportedBy(field, this);
  const std::optional<Moment> local = LocalPart(*this);
  return local && local->Has(ChronoFieldOf(field));
}

int64_t Parsed::GetLong(Value field) const {
  if (const int64_t* value = Find(field)) return *value;
  if (!field.Is(kChronoFieldType)) return FieldGetFrom(field, this);
  const std::optional<Moment> local = LocalPart(*this);
  if (!local) ThrowUnsupportedField(NameOf(ChronoFieldOf(field)));
  return local->Get(ChronoFieldOf(field));
}

void Parsed::Resolve(ResolverStyle style, Value kept) {
  if (!kept.IsNil()) {
    ForEachField(*this, [&](Value field, int64_t /*value*/) {
      if (!Contains(kept, field)) Take(field);
    });
  }
  Resolver(*this, style).Run();
}

Moment Parsed::ToMoment(TimeShape shape) const {
  // The usual cases make no objects on the way.
  const bool is_whole = epoch_day && nano_of_day;
  if (is_whole && shape == TimeShape::kDateTime) return *LocalPart(*this);
  if (epoch_day && shape == TimeShape::kDate) return {.epoch_day = *epoch_day, .shape = shape};
  if (Has(kInstantSeconds) && (nano_of_day || Has(kNanoOfSecond))) {
    const Nanoseconds time =
        Nanoseconds{(*this)[kInstantSeconds]} * kNanosPerSecond +
        (nano_of_day ? *nano_of_day % kNanosPerSecond : (*this)[kNanoOfSecond]);
    if (shape == TimeShape::kInstant) return Moment::OfInstant(time);
    if (shape == TimeShape::kZoned && zone != nullptr) return Moment::InZone(time, zone);
  }
  return MomentFrom(shape, this);
}

constinit const Type kParsedType =
    JvmClass({.name = "java.time.format.Parsed", .slots = &kParsedSlots});

}  // namespace kiln
