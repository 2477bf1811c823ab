// java.lang.StackTraceElement, and stack traces as arrays of them.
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

// The frames of compiled Clojure functions in which a Throwable was made, innermost first.
Value ThrowableStackTrace(Value self);
void ThrowableSetStackTrace(Value self, Value trace);
// Thread.getStackTrace for the calling thread. That method itself comes first.
Value CurrentStackTrace();

}  // namespace kiln
