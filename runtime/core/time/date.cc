// The part of Date that any program may need: #inst reads and prints one.
#include "runtime/core/time/date.h"

#include <cstdio>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// Unlike the default TimeZone, this links no class.
constexpr Zone kUniversal{{&kObjectType}, "UTC", 0};

Value DescribeDate(Value self) {
  const Moment moment = StoredMoment(self);
  const WallClock at = WallClock::Of(moment);
  char text[128];
  std::snprintf(text, sizeof text, "%.3s %.3s %02ld %02ld:%02ld:%02ld UTC %ld",
                WeekdayName(WeekdayOf(moment.epoch_day)), MonthName(at.month), at.day, at.hour,
                at.minute, at.second, at.year > 0 ? at.year : 1 - at.year);
  return NewString(text);
}

constexpr Slots kDateSlots{.to_string = DescribeDate,
                           .equals = DatesEqual,
                           .hash_code = DateHashCode,
                           .compare_to = CompareDates};

}  // namespace

Value NewDate(int64_t epoch_milliseconds) {
  Date* date = New<Date>(kDateType);
  date->time = epoch_milliseconds;
  return date;
}

int64_t DateTime(Value date) {
  const Value self = CheckReceiver(date, kDateType);
  KILN_PREFER_OWN(ToLong, "getTime");
  return self.As<Date>()->time;
}

Moment StoredMoment(Value date) { return MomentOfMillis(date.As<Date>()->time); }

Moment MomentOfMillis(int64_t time, const Zone* zone) {
  return Moment::InZone(Nanoseconds{time} * kNanosPerMilli, zone != nullptr ? zone : &kUniversal,
                        Calendar::kHybrid);
}

Moment MomentOfDate(Value date, const Zone* zone) {
  Moment moment = MomentOfMillis(DateTime(date), zone);
  moment.nano_of_day += date.As<Date>()->extra_nanos;
  return moment;
}

WallClock WallClock::Of(const Moment& moment) {
  const auto [year, month, day] = moment.date();
  const int64_t millis = moment.nano_of_day / kNanosPerMilli;
  return {year,         month, day, millis / 3'600'000, millis / 60'000 % 60, millis / 1000 % 60,
          millis % 1000};
}

int64_t WallClock::ToMillis(int64_t offset) const {
  const int64_t epoch_day = EpochDayOf({year, month, day}, Calendar::kHybrid);
  const int64_t millis = ((hour * 60 + minute) * 60 + second - offset) * 1000 + millisecond;
  return WrappingAddLong(WrappingMultiplyLong(epoch_day, kMillisPerDay), millis);
}

bool DatesEqual(Value self, Value other) {
  return IsInstance(other, kDateType) && DateTime(self) == DateTime(other);
}

int64_t DateHashCode(Value self) {
  return static_cast<int32_t>(DateTime(self) ^ DateTime(self) >> 32);
}

int64_t CompareDates(Value self, Value other) {
  return int64_t{DateTime(self) > DateTime(other)} - int64_t{DateTime(self) < DateTime(other)};
}

constinit const Type kDateType =
    JvmClass({.name = "java.util.Date", .is_extensible = true, .slots = &kDateSlots});

}  // namespace kiln
