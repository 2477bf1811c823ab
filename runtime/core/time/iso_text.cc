// The text that the classes of java.time give for a Moment.
#include <cstdlib>
#include <string_view>

#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/moment.h"

namespace kiln {
namespace {

// More than the longest date, time and offset take together.
constexpr size_t kMostCharacters = 64;

// A Year or a YearMonth has no plus sign, and a MonthDay has a hyphen for its year.
char* WriteDate(char* at, CivilDate date, TimeShape shape) {
  const uint64_t year = std::abs(date.year);
  if (date.year < 0 || shape == TimeShape::kMonthDay) *at++ = '-';
  if (shape == TimeShape::kYear) return WritePadded(at, year, 1);
  if (date.year > 9999 && shape != TimeShape::kYearMonth) *at++ = '+';
  if (shape != TimeShape::kMonthDay)
    at = WritePadded(WritePadded(at, year / 100, 2), year % 100, 2);
  *at++ = '-';
  at = WritePadded(at, date.month, 2);
  if (shape == TimeShape::kYearMonth) return at;
  *at++ = '-';
  return WritePadded(at, date.day, 2);
}

char* WriteTime(char* at, uint64_t nanos, bool needs_seconds) {
  const auto seconds = static_cast<uint32_t>(nanos / kNanosPerSecond);
  at = WritePadded(at, seconds / 3600, 2);
  *at++ = ':';
  at = WritePadded(at, seconds / 60 % 60, 2);
  if (!needs_seconds && nanos % kNanosPerMinute == 0) return at;
  *at++ = ':';
  return WriteFraction(WritePadded(at, seconds % 60, 2), nanos % kNanosPerSecond);
}

}  // namespace

char* WriteFraction(char* at, int64_t nanos) {
  if (nanos == 0) return at;
  *at++ = '.';
  if (nanos % kNanosPerMilli == 0) return WritePadded(at, nanos / kNanosPerMilli, 3);
  return nanos % 1000 == 0 ? WritePadded(at, nanos / 1000, 6) : WritePadded(at, nanos, 9);
}

std::string OffsetText(int64_t offset, const char* separator) {
  const int64_t size = std::abs(offset);
  std::string text(1, offset < 0 ? '-' : '+');
  text.append(Padded(size / 3600, 2)).append(separator).append(Padded(size / 60 % 60, 2));
  if (size % 60 != 0) text.append(separator).append(Padded(size % 60, 2));
  return text;
}

Value IsoString(const Moment& moment) {
  char text[kMostCharacters];
  char* end = text;
  const bool is_instant = moment.shape == TimeShape::kInstant;
  if (!moment.has_time() || moment.has_date()) end = WriteDate(end, moment.date(), moment.shape);
  if (moment.has_time() || is_instant) {
    if (end != text) *end++ = 'T';
    end = WriteTime(end, moment.nano_of_day, is_instant);
  }
  const char* const offset = end;
  if (moment.offset != 0) {
    end += OffsetText(moment.offset, ":").copy(end, sizeof "+00:00:00");
  } else if (is_instant || moment.Has(TimeField::kOffsetSeconds)) {
    *end++ = 'Z';
  }
  if (moment.zone == nullptr || std::string_view(offset, end) == moment.zone->id) {
    return CopyToString(std::string_view(text, end));
  }
  TextBuilder whole;
  whole.AppendAscii({text, end});
  whole.Append('[');
  whole.AppendAscii(moment.zone->id);
  whole.Append(']');
  return whole.Finish();
}

}  // namespace kiln
