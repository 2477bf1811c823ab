// The representation that every class of throwables.def shares.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

// Only the runtime makes these, so they lack the constructors of the classes in throwables.def.
extern const Type kCompilerExceptionType, kUriSyntaxExceptionType, kMalformedUrlExceptionType;

struct Throwable : Object {
  Value message;
  Value cause;
  Value data;         // of an ExceptionInfo, a map; of an ArityException, the argument count
  Value suppressed;   // a vector, or nil
  Value stack_trace;  // what setStackTrace was given, or nil
  Span<uintptr_t> backtrace;  // where it was made
};

// Throws an OutOfMemoryError without allocating.
[[noreturn, gnu::cold]] void ThrowOutOfMemory();

// `name` is a String that names the function.
Value NewArityException(int64_t argument_count, Value name);

}  // namespace kiln
