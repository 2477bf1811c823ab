// The members of Throwable and its subclasses but ExceptionInfo, and of StackTraceElement.
#include "runtime/core/throwable.h"

#include "runtime/core/backtrace.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/stack_trace.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/java/lang/exit.h"

namespace kiln {
namespace {

Value WrapCause(const Type& type, Value cause) {
  return NewThrowable(type, cause.IsNil() ? kNil : ToString(cause), cause);
}

Value NewRestricted(const Type& type, Value message, Value cause, bool keeps_suppressed,
                    bool has_trace) {
  auto* throwable = NewThrowable(type, message, cause).As<Throwable>();
  throwable->drops_suppressed = !keeps_suppressed;
  throwable->has_fixed_trace = !has_trace;
  if (!has_trace) throwable->backtrace = {};
  return throwable;
}

Value NewIndexFailure(const Type& type, const char* subject, int64_t index) {
  return NewThrowable(type, NewString(subject + (" out of range: " + std::to_string(index))));
}

}  // namespace

Value IndexFailureAt(int64_t index) {
  return NewIndexFailure(kIndexOutOfBoundsExceptionType, "Index", index);
}
Value ArrayIndexFailureAt(int64_t index) {
  return NewIndexFailure(kArrayIndexOutOfBoundsExceptionType, "Array index", index);
}
Value StringIndexFailureAt(int64_t index) {
  return NewIndexFailure(kStringIndexOutOfBoundsExceptionType, "String index", index);
}

Value ThrowableInitCause(Value self, Value cause) {
  if (!self.As<Throwable>()->cause.IsNil())
    ThrowNew(kIllegalStateExceptionType, "Can't overwrite cause");
  if (cause == self) ThrowNew(kIllegalArgumentExceptionType, "Self-causation not permitted");
  self.As<Throwable>()->cause = Published(cause);
  return self;
}

void ThrowableReplaceStackTrace(Value self, Value trace) {
  if (!self.As<Throwable>()->has_fixed_trace) ThrowableSetStackTrace(self, trace);
}

Value ThrowableFillInStackTrace(Value self) {
  if (self.As<Throwable>()->has_fixed_trace) return self;
  self.As<Throwable>()->backtrace = CaptureBacktrace();
  self.As<Throwable>()->stack_trace = kNil;
  return self;
}

void ThrowableAddSuppressed(Value self, Value other) {
  if (other == self) ThrowNew(kIllegalArgumentExceptionType, "Self-suppression not permitted");
  CheckReceiver(other, kThrowableType);
  if (self.As<Throwable>()->drops_suppressed) return;
  Value& suppressed = self.As<Throwable>()->suppressed;
  suppressed = Published(Conj(suppressed.IsNil() ? NewVector({}) : suppressed, other));
}

Value ThrowableSuppressed(Value self) {
  const Value suppressed = self.As<Throwable>()->suppressed;
  Array* array = NewArray(*ArrayTypeOf(kThrowableType), Count(suppressed));
  Value* next = array->elements<Value>();
  for (Value each : Each(suppressed)) *next++ = each;
  return array;
}

void ThrowablePrintTo(Value self, Value stream) {
  StreamPrint(CheckReceiver(stream, kObjectType), NewString(DescribeFailure(self)));
}

void ThrowablePrint(Value self) { ThrowablePrintTo(self, SystemErr()); }

Value AssertionErrorFromDetail(Value detail) {
  return NewThrowable(kAssertionErrorType, detail.IsNil() ? NewString("null") : ToString(detail),
                      IsInstance(detail, kThrowableType) ? detail : kNil);
}

int64_t ArityExceptionActual(Value self) { return self.As<Throwable>()->data.AsSmallInteger(); }

#define KILN_THROWABLE(name, package, superclass)                                         \
  Value name##Plain() { return NewThrowable(k##name##Type, kNil); }                       \
  Value name##FromMessage(Value message) { return NewThrowable(k##name##Type, message); } \
  Value name##FromCause(Value cause) { return WrapCause(k##name##Type, cause); }          \
  Value name##FromBoth(Value message, Value cause) {                                      \
    return NewThrowable(k##name##Type, message, cause);                                   \
  }                                                                                       \
  constexpr Member k##name##Constructors[] = {                                            \
      KILN_MEMBER("new()", name##Plain), KILN_MEMBER("new(String)", name##FromMessage),   \
      KILN_MEMBER("new(Throwable)", name##FromCause),                                     \
      KILN_MEMBER("new(String, Throwable)", name##FromBoth)};
#include "runtime/core/throwables.def"
#undef KILN_THROWABLE

// The protected constructor of the four most general classes.
#define KILN_RESTRICTED(name)                                                                 \
  Value name##Restricted(Value message, Value cause, bool keeps_suppressed, bool has_trace) { \
    return NewRestricted(k##name##Type, message, cause, keeps_suppressed, has_trace);         \
  }                                                                                           \
  constexpr Member k##name##Restricted[] = {                                                  \
      KILN_MEMBER("new(String, Throwable, boolean, boolean)", name##Restricted)};
KILN_RESTRICTED(Throwable)
KILN_RESTRICTED(Exception)
KILN_RESTRICTED(RuntimeException)
KILN_RESTRICTED(Error)
#undef KILN_RESTRICTED

namespace {

constexpr Member kThrowableMembers[] = {
    KILN_MEMBER("String getMessage()", ThrowableMessage),
    KILN_MEMBER("String getLocalizedMessage()", ThrowableLocalizedMessage),
    KILN_MEMBER("Throwable getCause()", ThrowableCause),
    KILN_MEMBER("Throwable initCause(Throwable)", ThrowableInitCause),
    KILN_MEMBER("StackTraceElement[] getStackTrace()", ThrowableStackTrace),
    KILN_MEMBER("void setStackTrace(StackTraceElement[])", ThrowableReplaceStackTrace),
    KILN_MEMBER("Throwable fillInStackTrace()", ThrowableFillInStackTrace),
    KILN_MEMBER("void printStackTrace()", ThrowablePrint),
    KILN_MEMBER("void printStackTrace(PrintWriter)", ThrowablePrintTo),
    KILN_MEMBER("void printStackTrace(PrintStream)", ThrowablePrintTo),
    KILN_MEMBER("void addSuppressed(Throwable)", ThrowableAddSuppressed),
    KILN_MEMBER("Throwable[] getSuppressed()", ThrowableSuppressed),
};

constexpr Member kAssertionErrorMembers[] = {KILN_MEMBER("new(Object)", AssertionErrorFromDetail)};

constexpr Member kIndexMembers[] = {KILN_MEMBER("new(int)", IndexFailureAt),
                                    KILN_MEMBER("new(long)", IndexFailureAt)};
constexpr Member kArrayIndexMembers[] = {KILN_MEMBER("new(int)", ArrayIndexFailureAt)};
constexpr Member kStringIndexMembers[] = {KILN_MEMBER("new(int)", StringIndexFailureAt)};
constexpr Member kWrapperMembers[] = {KILN_MEMBER("Throwable getException()", ThrowableCause)};

constexpr Member kArityExceptionMembers[] = {
    KILN_MEMBER("new(int, String)", NewArityException),
    KILN_MEMBER("int actual", ArityExceptionActual),
};

constexpr Member kElementMembers[] = {
    KILN_MEMBER("new(String, String, String, int)", NewStackTraceElement),
    KILN_MEMBER("String getClassName()", ElementClassName),
    KILN_MEMBER("String getMethodName()", ElementMethodName),
    KILN_MEMBER("String getFileName()", ElementFileName),
    KILN_MEMBER("int getLineNumber()", ElementLineNumber),
};

// Clojure's own two exceptions carry more than a message and a cause.
constexpr Span<Member> UsualConstructors(std::string_view package, Span<Member> constructors) {
  return package == "clojure.lang" ? Span<Member>() : constructors;
}

constexpr HostClass kClasses[] = {
    KILN_CLASS(kThrowableType, kThrowableMembers),
    KILN_CLASS(kArityExceptionType, kArityExceptionMembers),
    KILN_CLASS(kStackTraceElementType, kElementMembers),
#define KILN_THROWABLE(name, package, superclass) \
  KILN_CLASS(k##name##Type, UsualConstructors(package, k##name##Constructors)),
#include "runtime/core/throwables.def"
#undef KILN_THROWABLE
    KILN_CLASS(kAssertionErrorType, kAssertionErrorMembers),
    KILN_CLASS(kIndexOutOfBoundsExceptionType, kIndexMembers),
    KILN_CLASS(kArrayIndexOutOfBoundsExceptionType, kArrayIndexMembers),
    KILN_CLASS(kStringIndexOutOfBoundsExceptionType, kStringIndexMembers),
    KILN_CLASS(kClassNotFoundExceptionType, kWrapperMembers),
    KILN_CLASS(kExceptionInInitializerErrorType, kWrapperMembers),
    KILN_CLASS(kThrowableType, kThrowableRestricted),
    KILN_CLASS(kExceptionType, kExceptionRestricted),
    KILN_CLASS(kRuntimeExceptionType, kRuntimeExceptionRestricted),
    KILN_CLASS(kErrorType, kErrorRestricted),
};

}  // namespace

KILN_MODULE(Throwable, kClasses);

}  // namespace kiln
