// The primitives of kiln.json, whose docstrings describe the maps of options.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Reads one value from a Reader, and nothing after it.
Value JsonRead(Value reader, Value options);
// Reads a String that holds one value.
Value JsonReadString(Value text, Value options);

void JsonWrite(Value value, Value writer, Value options);
Value JsonWriteString(Value value, Value options);

// The option :max-depth, or its default.
int64_t JsonMaxDepth(Value options);

}  // namespace kiln
