// C++ exceptions as Throwables, and Throwables as C++ exceptions.
#include "runtime/interop/exceptions.h"

#include <map>
#include <new>
#include <string>

#include "runtime/core/backtrace.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/interop/box.h"
#include "runtime/interop/handle.h"

namespace kiln {
namespace interop {
namespace {

struct CppException : Throwable {
  std::exception_ptr exception;
};

const Type& ClassFor(const std::type_info& thrown) {
  static constinit Mutex mutex;
  static auto& classes = *new std::map<std::string, Type>;  // Types never die.
  const Locked locked(mutex);
  const auto [entry, is_new] = classes.try_emplace(TypeName(thrown), kCppExceptionType);
  if (is_new) {
    entry->second.name = entry->first.c_str();
    entry->second.superclass = &kCppExceptionType;
  }
  return entry->second;
}

Value NewCppException(const std::exception_ptr& exception, Value message, Value cause = kNil) {
  auto* wrapper = New<CppException>(ClassFor(*exception.__cxa_exception_type()));
  wrapper->message = message;
  wrapper->cause = cause;
  wrapper->backtrace = CaptureBacktrace();
  new (&wrapper->exception) std::exception_ptr(exception);
  ReleaseWhenCollected(wrapper,
                       [](void* cell) { static_cast<CppException*>(cell)->exception = nullptr; });
  return wrapper;
}

// What std::throw_with_nested put inside an exception.
Value CauseOf(const std::exception& error) {
  const auto* outer = dynamic_cast<const std::nested_exception*>(&error);
  const bool has_cause = outer != nullptr && outer->nested_ptr() != nullptr;
  return has_cause ? ThrowableOf(outer->nested_ptr()) : kNil;
}

}  // namespace

Value ThrowableOf(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Thrown& thrown) {
    return thrown.value();
  } catch (const ClojureError& error) {
    return error.throwable().value();
  } catch (const std::exception& error) {
    return NewCppException(exception, NewString(error.what()), CauseOf(error));
  } catch (const std::string& text) {
    return NewCppException(exception, NewString(text));
  } catch (const char* text) {
    return NewCppException(exception, text == nullptr ? kNil : NewString(text));
  } catch (...) {
    return NewCppException(exception, kNil);
  }
}

std::exception_ptr CppExceptionOf(Value throwable) {
  const bool is_cpp = IsInstance(throwable, kCppExceptionType);
  return is_cpp ? throwable.As<CppException>()->exception : nullptr;
}

void ThrowCaught() {
  const std::exception_ptr exception = std::current_exception();
  if (exception == nullptr) throw;  // pthread_exit, which nothing may stop
  Throw(ThrowableOf(exception));
}

void ThrowIntoCpp(Value throwable) {
  if (const std::exception_ptr own = CppExceptionOf(throwable)) std::rethrow_exception(own);
  std::string what = throwable.object->type->name;
  if (const Value message = ThrowableMessage(throwable); !message.IsNil()) {
    what += ": " + ToUtf8(message);
  }
  throw ClojureError(what, Handle(throwable));
}

}  // namespace interop

namespace {

constexpr HostClass kClasses[] = {KILN_CLASS(kCppExceptionType), KILN_CLASS(kCppBoxType)};

}  // namespace

KILN_MODULE(Interop, kClasses);

}  // namespace kiln
