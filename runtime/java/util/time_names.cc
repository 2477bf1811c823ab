// The names of dates and times in all of the JVM's locales.
#include <algorithm>
#include <charconv>

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/util/locale_table.h"

namespace kiln {
namespace {

#include "runtime/java/util/time_names.def"

// The first row is for a language that is no code, as in the common mistake (Locale. "en_US").
size_t RowOf(Value locale) {
  const std::string language = ToUtf8(PartsOf(locale).language);
  if (language.size() == 1 || !std::ranges::all_of(language, ascii::IsLetter)) return 0;
  const std::string_view digits =
      FindInherited(kRowsOfLocales, {}, locale).value_or(TextView()).latin1();
  size_t row = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), row);
  return row;
}

TimeLocale FindForeignTimeNames(Value locale) {
  static constinit std::atomic<TimeLocale> known[std::size(kRows)] = {};
  const size_t row = RowOf(locale);
  return TimeNames::Of(kRows[row], kSections, known[row]);
}

}  // namespace

void OfferForeignTimeNames() {
  if (find_foreign_time_names == nullptr) find_foreign_time_names = FindForeignTimeNames;
}

}  // namespace kiln
