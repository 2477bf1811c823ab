// java.util.Date, and the text of #inst.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kDateType;

Value NewDate(int64_t epoch_milliseconds);
int64_t DateTime(Value date);

// The Date of an RFC 3339 timestamp, a String, which may stop after any of its parts.
Value ReadInstant(Value text);
// ReadInstant of items[0], as a Literal's builder.
Value BuildInstant(Values items);
// A String such as "2024-02-29T23:30:00.500-00:00".
Value InstantText(Value date);

}  // namespace kiln
