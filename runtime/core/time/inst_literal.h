// The text of #inst.
#pragma once

#include "runtime/core/time/date.h"

namespace kiln {

// The Date of an RFC 3339 timestamp, a String, which may stop after any of its parts.
Value ReadInstant(Value text);
// ReadInstant of items[0], as a Literal's builder.
Value BuildInstant(Values items);
// Of a Date or a Calendar: a String such as "2024-02-29T23:30:00.500-00:00".
Value InstantText(Value date);

}  // namespace kiln
