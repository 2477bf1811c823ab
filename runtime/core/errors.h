// Throwing and catching. A Clojure exception is a Throwable object inside a C++ `Thrown`.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// For each class X of throwables.def: kXType.
#define KILN_THROWABLE(name, package, superclass) extern const Type k##name##Type;
#include "runtime/core/throwables.def"
#undef KILN_THROWABLE

// The one C++ exception that the runtime throws. It keeps its Throwable alive.
class Thrown {
 public:
  explicit Thrown(Value throwable);
  Thrown(const Thrown& other);
  Thrown& operator=(const Thrown&) = delete;
  ~Thrown();

  Value value() const { return *root_; }

 private:
  Value* root_;
};

// `message` is a String or nil.
Value NewThrowable(const Type& type, Value message, Value cause = kNil);
Value NewExceptionInfo(Value message, Value data, Value cause);
Value ThrowableMessage(Value throwable);
Value ThrowableCause(Value throwable);

// Clojure's `throw`; what is no Throwable gives NullPointerException or ClassCastException.
[[noreturn]] void Throw(Value throwable);
// Throws a new `type` whose message is formatted as by printf, from UTF-8.
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void ThrowNew(const Type& type,
                                                                 const char* format, ...);
// NullPointerException if `value` is nil, else ClassCastException.
[[noreturn, gnu::cold]] void ThrowWrongType(Value value, const Type& expected);
[[noreturn, gnu::cold]] void ThrowArity(Value function, size_t argument_count);

// `value` as a T, if it is an object of exactly `type`.
template <typename T>
KILN_INLINE T* Expect(Value value, const Type& type) {
  if (KILN_UNLIKELY(!value.Is(type))) ThrowWrongType(value, type);
  return value.As<T>();
}

// Returns `value` if it is an instance of `type`, which nil is not.
KILN_INLINE Value CheckReceiver(Value value, const Type& type) {
  if (!value.Is(type) && !IsInstance(value, type)) ThrowWrongType(value, type);
  return value;
}

}  // namespace kiln
