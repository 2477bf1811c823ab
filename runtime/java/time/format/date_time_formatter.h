// The representation that DateTimeFormatter shares with SimpleDateFormat.
#pragma once

#include "runtime/core/text/locale.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/pattern.h"

namespace kiln {

extern const Type kDateTimeFormatterType;

struct Formatter : Object {
  const char* built_in_pattern;  // in the ISO dialect; or else null, and it has `pattern`
  Value pattern;
  const Zone* zone;
  bool is_strict;  // a SimpleDateFormat that is not lenient
  Locale locale = Locale::kUs;

  // The pattern in UTF-8.
  std::string_view text() const;
  Dialect dialect() const {
    if (type != &kDateTimeFormatterType) return Dialect::kLegacy;
    return built_in_pattern != nullptr ? Dialect::kIso : Dialect::kModern;
  }
};

Value WithThrowableData(Value throwable, Value data);
Value FormatterClone(Value self);
Value FormatterWithLocale(Value self, Value locale);
Value FormatterZone(Value self);
int64_t ParseFailureIndex(Value self);

}  // namespace kiln
