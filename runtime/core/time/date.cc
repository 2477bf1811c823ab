// The part of Date that any program may need: #inst reads and prints one.
#include "runtime/core/time/date.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/time/legacy_zone.h"

namespace kiln {

using Describer = Value (*)(Value date);
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker names them
extern "C" [[gnu::weak]] Describer __start_kiln_date_describer[], __stop_kiln_date_describer[];

namespace {

Value DescribeInDefaultZone(Value self) {
  const LegacyZone& zone = DefaultZone();
  const int64_t time = self.As<Date>()->time;
  const LegacyOffsets offsets = zone.At(time);
  const Moment moment = MomentOfMillis(time, offsets.total());
  const WallClock at = WallClock::Of(moment);
  TextBuilder text;
  const auto append_number = [&](char before, int64_t number, int digits) {
    char place[24] = {before};
    text.AppendAscii({place, WritePadded(place + 1, number, digits)});
  };
  text.AppendAscii({WeekdayName(WeekdayOf(moment.epoch_day)), 3});
  text.Append(' ');
  text.AppendAscii({MonthName(at.month), 3});
  append_number(' ', at.day, 2);
  append_number(' ', at.hour, 2);
  append_number(':', at.minute, 2);
  append_number(':', at.second, 2);
  text.Append(' ');
  text.AppendUtf8(zone.Name(ZoneNameTable::Us(), offsets.saving != 0, false));
  append_number(' ', at.year > 0 ? at.year : 1 - at.year, 1);
  return text.Finish();
}

// Every program links Date's type, for the printer, and NewBareDate, for default-data-readers. The
// linker keeps this section, and so the zones, only if the program can reach NewDate.
[[gnu::section("kiln_date_describer")]] constinit Describer describer = DescribeInDefaultZone;

Value DescribeDate(Value self) {
  if (+__start_kiln_date_describer == +__stop_kiln_date_describer) {
    ThrowNew(kLinkageErrorType,
             "A Date's toString needs the time zones, which this program lacks: read it with "
             "clojure.instant");
  }
  return __start_kiln_date_describer[0](self);
}

constexpr Slots kDateSlots{.to_string = DescribeDate,
                           .equals = DatesEqual,
                           .hash_code = DateHashCode,
                           .compare_to = CompareDates};

}  // namespace

Value NewDate(int64_t epoch_milliseconds) {
  asm volatile("" : : "r"(&describer));
  return NewBareDate(epoch_milliseconds);
}

Value NewBareDate(int64_t epoch_milliseconds) {
  Date* date = New<Date>(kDateType);
  date->time = epoch_milliseconds;
  return date;
}

int64_t DateTime(Value date) {
  const Value self = CheckReceiver(date, kDateType);
  KILN_PREFER_OWN(ToLong, "getTime");
  return self.As<Date>()->time;
}

Moment MomentOfMillis(int64_t time, int64_t offset, Calendar calendar) {
  // The two are split apart, since their sum may overflow.
  const int64_t millis = FloorModulo(time, kMillisPerDay) + offset;
  return {.epoch_day = FloorDivide(time, kMillisPerDay) + FloorDivide(millis, kMillisPerDay),
          .nano_of_day = FloorModulo(millis, kMillisPerDay) * kNanosPerMilli,
          .offset = static_cast<int32_t>(offset / 1000),
          .shape = TimeShape::kOffsetDateTime,
          .calendar = calendar};
}

WallClock WallClock::Of(const Moment& moment) {
  const auto [year, month, day] = moment.date();
  const int64_t millis = moment.nano_of_day / kNanosPerMilli;
  return {year,         month, day, millis / 3'600'000, millis / 60'000 % 60, millis / 1000 % 60,
          millis % 1000};
}

int64_t WallClock::ToMillis() const {
  const int64_t epoch_day = EpochDayOf({year, month, day}, Calendar::kHybrid);
  const int64_t millis = ((hour * 60 + minute) * 60 + second) * 1000 + millisecond;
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
