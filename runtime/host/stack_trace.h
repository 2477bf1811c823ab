// java.lang.StackTraceElement.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kStackTraceElementType;

// The names are Strings. `file_name` may be nil, and `line` negative, where they are unknown.
Value NewStackTraceElement(Value class_name, Value method_name, Value file_name, int64_t line);

}  // namespace kiln
