// The representation that every class of throwables.def shares.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/subclass.h"

namespace kiln {

// Only the runtime makes these, so they lack the constructors of the classes in throwables.def.
extern const Type kCompilerExceptionType, kUriSyntaxExceptionType, kMalformedUrlExceptionType;
extern const Type kReaderExceptionType, kEdnReaderExceptionType;

// For a class that only one part of the runtime needs, and that throwables.def therefore lacks.
extern const Slots kThrowableSlots;
constexpr Type PlainThrowableType(const char* name, const Type& superclass) {
  return {.name = name,
          .superclass = &superclass,
          .is_extensible = true,
          .interfaces = kSerializable,
          .slots = &kThrowableSlots};
}

struct Throwable : Extensible {
  Value message;
  Value cause;
  Value data;                 // of an IExceptionInfo, a map; of other classes, their own fields
  Value suppressed;           // a vector, or nil
  Value stack_trace;          // what setStackTrace was given, or nil
  Span<uintptr_t> backtrace;  // where it was made
  bool drops_suppressed;
  bool has_fixed_trace;  // which is empty
};

// These heed a subclass's methods, as do ThrowableMessage and ThrowableCause.
Value ThrowableLocalizedMessage(Value self);
// IExceptionInfo.getData, of any implementation.
Value ExceptionInfoData(Value self);

// Throws an OutOfMemoryError without allocating.
[[noreturn, gnu::cold]] void ThrowOutOfMemory();

// `name` is a String that names the function.
Value NewArityException(int64_t argument_count, Value name);

}  // namespace kiln
