// The text that the classes of java.time give for a Moment.
#include <cstdlib>
#include <string_view>

#include "runtime/core/text/utf8.h"
#include "runtime/core/time/moment.h"

namespace kiln {
namespace {

// More than the longest date, time and offset take together.
constexpr size_t kMostCharacters = 64;

char* WriteDate(char* at, CivilDate date) {
  if (date.year < 0 || date.year > 9999) *at++ = date.year < 0 ? '-' : '+';
  const uint64_t year = std::abs(date.year);
  at = WritePadded(WritePadded(at, year / 100, 2), year % 100, 2);
  *at++ = '-';
  at = WritePadded(at, date.month, 2);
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

std::string FractionText(int64_t nanos) {
  char text[kMostCharacters];
  return {text, WriteFraction(text, nanos)};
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
  if (moment.has_date || moment.is_instant) end = WriteDate(end, moment.date());
  const bool has_time = moment.has_time || moment.is_instant;
  if (has_time) {
    if (end != text) *end++ = 'T';
    end = WriteTime(end, moment.nano_of_day, moment.is_instant);
  }
  if (moment.zone == nullptr || !has_time) {
    if (moment.is_instant) *end++ = 'Z';
    return CopyToString(std::string_view(text, end));
  }
  const std::string offset = moment.offset() != 0 ? OffsetText(moment.offset(), ":") : "Z";
  std::string whole = std::string(text, end).append(offset);
  if (offset != moment.zone->id) whole.append("[").append(moment.zone->id).append("]");
  return NewString(whole);
}

std::string IsoText(const Moment& moment) { return ToUtf8(IsoString(moment)); }

}  // namespace kiln
