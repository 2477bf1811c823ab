// The patterns of SimpleDateFormat, such as "yyyy-MM-dd".
#pragma once

#include <optional>

#include "runtime/core/gc_containers.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/gregorian_calendar.h"

namespace kiln {

// It never changes.
struct DatePattern {
  // A run of one letter, or else literal text.
  struct Token {
    char letter;
    int64_t count;
    Value literal;
    // Some languages inflect a month's name beside other fields.
    bool stands_alone = false;

    // The field that it shows, unless it is literal.
    CalendarField field() const;
    bool is_name() const;
    bool is_number() const;
    // DateFormat's constant for it.
    int64_t number() const;
    TextView NameOf(int64_t value, bool is_long, TimeLocale locale) const;
  };

  // Throws IllegalArgumentException.
  explicit DatePattern(Value text);

  Value text;
  GcVector<Token> tokens;
};

// The calendar gives only the zone and the weeks.
void FormatToken(const DatePattern::Token& token, const GregorianCalendar& calendar,
                 const CalendarFields& fields, Value locale, TextBuilder& text);

struct DateParsing {
  TextView text;
  int64_t at;
  Value locale;
  // A year of two digits is in the hundred years from this time on. It is asked for only then.
  int64_t (*century_start)(Value format);
  Value format;
  // A copy, which takes the fields, and the zone if the text names one.
  GregorianCalendar calendar;

  // Either way, `at` tells how far it came.
  std::optional<int64_t> Parse(const DatePattern& pattern);
};

}  // namespace kiln
