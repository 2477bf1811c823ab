// The patterns of DateTimeFormatter and SimpleDateFormat, such as "yyyy-MM-dd".
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/core/time/date.h"
#include "runtime/java/time/names.h"

namespace kiln {

enum class Dialect : uint8_t {
  kModern,  // DateTimeFormatter.ofPattern
  kLegacy,  // SimpleDateFormat
  // For the built-in formatters: as kModern, but parsing ignores case, and there are more letters.
  // `f` is a fraction of a second with its point and no needless digits, and `j` has three digits
  // at a time. `R` is a zone that is no mere offset, and `J` an offset or GMT.
  kIso,
};

// A run of one letter, a bracket of an optional section, or else literal text.
struct PatternToken {
  char letter = 0;
  int64_t count = 0;
  std::string literal;
  TimeField field = TimeField::kNone;  // what it writes or reads as a number or a name
  bool is_name = false;
  bool is_fixed_width = false;  // two digits of a month, a day or a time, or four of a year

  // The name of a field's value, as wide as `count` says.
  std::string NameOf(int64_t value, Dialect dialect, Locale locale) const;
};

// Throws IllegalArgumentException, or LinkageError for a letter that Kiln lacks.
// The result is good until the thread's next call.
const std::vector<PatternToken>& Tokenize(std::string_view pattern, Dialect dialect);

// Gives a String.
Value FormatMoment(const Moment& moment, std::string_view pattern, Dialect dialect,
                   Locale locale = Locale::kUs);

struct ParsedFields {
  std::optional<int64_t> values[static_cast<int>(TimeField::kNone)];
  const Zone* region = nullptr;
  bool has_matched = false;  // the pattern, though perhaps with text left over
  bool is_whole = false;
  size_t position = 0;  // of the mismatch, or of what is left over

  const std::optional<int64_t>& operator[](TimeField field) const {
    return values[static_cast<int>(field)];
  }
  std::optional<int64_t>& operator[](TimeField field) { return values[static_cast<int>(field)]; }
  int64_t Or(TimeField field, int64_t fallback) const { return (*this)[field].value_or(fallback); }
  std::optional<int64_t> Year() const;
  // In the afternoon too. An hour of the half day needs AM or PM unless `assumes_morning`.
  std::optional<int64_t> Hour(bool assumes_morning) const;
  // As SimpleDateFormat takes them. kNanoOfSecond is left out.
  WallClock ToWallClock() const;
};

ParsedFields ParseFields(std::string_view text, std::string_view pattern, Dialect dialect,
                         Locale locale = Locale::kUs);

}  // namespace kiln
