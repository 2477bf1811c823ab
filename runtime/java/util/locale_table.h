// The default locales, and what the runtime knows of each locale.
//
// Facts are in tables that tests/golden/reference/text_tables.clj writes. A table is one string of
// records, "~key=value", which is searched where it lies, so that using it costs no start-up. A
// locale has a record only if it differs from the more general locale that it falls back on.
#pragma once

#include <optional>

#include "runtime/core/text/locale.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

// Tries the locale's keys from the most particular to the empty one, each after `prefix`.
std::optional<TextView> FindInherited(TextView table, TextView prefix, Value locale);

// Lets java.time find the names of all locales, and so links their table.
void OfferForeignTimeNames();

// How `format` writes a number.
struct FormatSymbols {
  char16_t zero = '0';
  char16_t decimal_separator = '.';
  char16_t grouping_separator = ',';
  uint8_t group_size = 3;  // 0 if digits are not grouped

  bool operator==(const FormatSymbols&) const = default;
};
FormatSymbols FormatSymbolsOf(Value locale);

Value DefaultLocale();
// That of the category FORMAT. Its symbols are kept beside it, so that `format` needs no table.
FormatSymbols DefaultFormatSymbols();

// The members of String.
Value StringToUpperCaseIn(Value self, Value locale);
Value StringToLowerCaseIn(Value self, Value locale);
Value StringToUpperCaseByDefault(Value self);
Value StringToLowerCaseByDefault(Value self);

}  // namespace kiln
