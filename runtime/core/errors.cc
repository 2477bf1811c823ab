// The exception classes, and the ways to throw them.
#include "runtime/core/errors.h"

#include <cstdarg>
#include <cstdio>

#include "runtime/core/backtrace.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

constinit StaticString colon(": ");
constinit StaticString space(" ");
constinit StaticString heap_is_full("The heap is full");

// Made in advance, and its own root, since nothing can be allocated when it is needed.
constinit Throwable out_of_memory{{{&kOutOfMemoryErrorType}}, &heap_is_full};
constinit Value out_of_memory_root = &out_of_memory;

Value DescribeThrowable(Value self) {
  const Value name = NewString(self.object->type->name);
  const Value message = ThrowableLocalizedMessage(self);
  if (message.IsNil()) return name;
  const Value parts[] = {name, &colon, message};
  return ConcatenateStrings(parts);
}

Value DescribeExceptionInfo(Value self) {
  const Value message = ThrowableMessage(self);
  const Value parts[] = {NewString(kExceptionInfoType.name), &colon,
                         message.IsNil() ? NewString("null") : message, &space,
                         self.As<Throwable>()->data};
  return ConcatenateStrings(parts);
}

constexpr Slots kExceptionInfoSlots{.to_string = DescribeExceptionInfo};

constexpr Type ThrowableType(const char* name, const Type& superclass) {
  Type type = PlainThrowableType(name, superclass);
  if (std::string_view(name) == "clojure.lang.ExceptionInfo") {
    type.interfaces |= kIExceptionInfo;
    type.slots = &kExceptionInfoSlots;
  }
  return type;
}

constexpr Type RuntimeExceptionWithData(const char* name) {
  Type type = PlainThrowableType(name, kRuntimeExceptionType);
  type.interfaces |= kIExceptionInfo;
  return type;
}

}  // namespace

constinit const Slots kThrowableSlots{.to_string = DescribeThrowable};

#define KILN_THROWABLE(name, package, superclass) \
  constinit const Type k##name##Type = ThrowableType(package "." #name, k##superclass##Type);
#include "runtime/core/throwables.def"
#undef KILN_THROWABLE
constinit const Type kUriSyntaxExceptionType =
    ThrowableType("java.net.URISyntaxException", kExceptionType);
constinit const Type kMalformedUrlExceptionType =
    ThrowableType("java.net.MalformedURLException", kIOExceptionType);
extern const Type kCppExceptionType;  // for runtime/interop
constinit const Type kCppExceptionType =
    ThrowableType("kiln.lang.CppException", kRuntimeExceptionType);
extern const Type kInvocationTargetExceptionType, kNoSuchMethodExceptionType;  // for reflection
constinit const Type kInvocationTargetExceptionType =
    ThrowableType("java.lang.reflect.InvocationTargetException", kReflectiveOperationExceptionType);
constinit const Type kNoSuchMethodExceptionType =
    ThrowableType("java.lang.NoSuchMethodException", kReflectiveOperationExceptionType);
extern const Type kEmptyStackExceptionType;
constinit const Type kEmptyStackExceptionType =
    ThrowableType("java.util.EmptyStackException", kRuntimeExceptionType);
constinit const Type kCompilerExceptionType =
    RuntimeExceptionWithData("clojure.lang.Compiler$CompilerException");
constinit const Type kReaderExceptionType =
    RuntimeExceptionWithData("clojure.lang.LispReader$ReaderException");
constinit const Type kEdnReaderExceptionType =
    ThrowableType("clojure.lang.EdnReader$ReaderException", kRuntimeExceptionType);

Thrown::Thrown(Value throwable) : root_(&out_of_memory_root) {
  if (throwable == out_of_memory_root) return;
  root_ = static_cast<Value*>(AllocateRoot(sizeof(Value)));
  *root_ = throwable;
}

Thrown::Thrown(const Thrown& other) : Thrown(other.value()) {}

Thrown::~Thrown() {
  if (root_ != &out_of_memory_root) {
    FreeRoot(root_);
    return;
  }
  // The abandoned frames, and the unwinder's copies of them, point at what filled the heap.
  constexpr size_t kAbandonedBytes = 32 << 10;
  SweepStack(kAbandonedBytes);
}

Value NewThrowable(const Type& type, Value message, Value cause) {
  auto* throwable = New<Throwable>(type);
  throwable->message = message;
  throwable->cause = cause;
  throwable->backtrace = CaptureBacktrace();
  return throwable;
}

Value NewExceptionInfo(Value message, Value data, Value cause) {
  const Value info = NewThrowable(kExceptionInfoType, message, cause);
  info.As<Throwable>()->data = data.IsNil() ? NewArrayMap({}) : data;
  return info;
}

Value NewArityException(int64_t argument_count, Value name) {
  char start[64];
  snprintf(start, sizeof start,
           "Wrong number of args (%d) passed to: ", static_cast<int>(argument_count));
  const Value parts[] = {NewString(start), name};
  const Value exception = NewThrowable(kArityExceptionType, ConcatenateStrings(parts));
  exception.As<Throwable>()->data = BoxInt(argument_count);
  return exception;
}

Value ThrowableMessage(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kStringType>, "getMessage");
  return self.As<Throwable>()->message;
}

Value ThrowableLocalizedMessage(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kStringType>, "getLocalizedMessage");
  return ThrowableMessage(self);
}

Value ThrowableCause(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kThrowableType>, "getCause");
  return self.As<Throwable>()->cause;
}

Value ExceptionInfoData(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kIPersistentMapType>, "getData");
  if (!BuiltInTypeOf(self.object)->Implements(Interface::kIExceptionInfo)) {
    ThrowMissingMethod(self, "getData", 1);
  }
  return self.As<Throwable>()->data;
}

void Throw(Value throwable) { throw Thrown(CheckReceiver(throwable, kThrowableType)); }

void ThrowNew(const Type& type, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(nullptr, 0, format, arguments);
  va_end(arguments);
  auto* text = static_cast<char*>(AllocatePointerFree(length + 1));
  va_start(arguments, format);
  vsnprintf(text, length + 1, format, arguments);
  va_end(arguments);
  throw Thrown(NewThrowable(type, NewString(std::string_view(text, length))));
}

void ThrowWrongType(Value value, const Type& expected) {
  if (value.IsNil()) {
    ThrowNew(kNullPointerExceptionType, "Expected a %s, but got nil", expected.name);
  }
  ThrowNew(kClassCastExceptionType, "class %s cannot be cast to class %s", ClassOf(value)->name,
           expected.name);
}

void ThrowArity(Value function, size_t argument_count) {
  const Type* type = TypeOf(function);
  const Value name = IsKeyword(function)                 ? ToString(function)
                     : type->kind == TypeKind::kFunction ? NewString(Demunge(type->name))
                                                         : NewString(type->name);
  throw Thrown(NewArityException(static_cast<int64_t>(argument_count), name));
}

// A REPL stops a thread by making its stack checks fail, and replaces this: see repl/jobs.cc.
[[gnu::weak]] void ThrowIfStopRequested() {}

void ThrowStackOverflow() {
  ThrowIfStopRequested();
  throw Thrown(NewThrowable(kStackOverflowErrorType, kNil));
}

void ThrowOutOfMemory() { throw Thrown(out_of_memory_root); }

}  // namespace kiln
