// java.lang.StackTraceElement.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kStackTraceElementType;

// The names are Strings. `file_name` may be nil, and `line` negative, where they are unknown.
Value NewStackTraceElement(Value class_name, Value method_name, Value file_name, int64_t line);
Value ElementClassName(Value self);
Value ElementMethodName(Value self);
Value ElementFileName(Value self);
int64_t ElementLineNumber(Value self);

}  // namespace kiln
