// The representation of DateTimeFormatter.
#pragma once

#include "runtime/java/time/format/builder.h"

namespace kiln {

extern const Type kDateTimeFormatterType;

struct TimeFormatter : Object {
  const FormatStep* steps;  // one section
  Value locale;
  ResolverStyle style = ResolverStyle::kSmart;
  Value chronology = kNil;
  const Zone* zone = nullptr;
  Value resolver_fields = kNil;  // a set, or nil for all
  const DecimalStyle* digits = &kStandardDecimalStyle;
};

inline const TimeFormatter& FormatterIn(Value formatter) {
  return *Expect<TimeFormatter>(formatter, kDateTimeFormatterType);
}
TimeFormatter* NewFormatter(FormatBuilder& builder, Value locale);

// Both kinds of ParseException keep their index first in a vector.
Value WithThrowableData(Value throwable, Value data);
int64_t ParseFailureIndex(Value self);

}  // namespace kiln
