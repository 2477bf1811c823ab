// Exceptions change their form at the border, so that each side sees only its own kind:
//
//   In Clojure's frames                    In C++ frames
//   a Thrown with any Throwable      <->   a ClojureError that holds the Throwable
//   a Thrown with a CppException     <->   the C++ exception that the CppException holds
#pragma once

#include <exception>

#include "runtime/core/errors.h"

namespace kiln {

// A RuntimeException. Each C++ type that is thrown has a subclass with its name.
extern const Type kCppExceptionType;

namespace interop {

// The Throwable that stands for a C++ exception.
Value ThrowableOf(const std::exception_ptr& exception);
// The C++ exception that a Throwable stands for, or null if it is Clojure's own.
std::exception_ptr CppExceptionOf(Value throwable);

// The body of the `catch (...)` around each use of C++: throws what was caught on into Clojure.
[[noreturn, gnu::cold]] void ThrowCaught();
// The other way, at the end of a call from C++.
[[noreturn, gnu::cold]] void ThrowIntoCpp(Value throwable);

// The exception as `catch (T&)` would bind it, if it would. It lasts as long as this object.
template <typename T>
class Caught {
 public:
  explicit Caught(Value throwable) : exception_(CppExceptionOf(throwable)) {
    if (exception_ == nullptr) return;
    try {
      std::rethrow_exception(exception_);
    } catch (std::conditional_t<std::is_pointer_v<T>, T, T&> caught) {
      // A thrown pointer is converted on the way, so there is only a copy to refer to.
      if constexpr (std::is_pointer_v<T>) {
        object_ = &(pointer_ = caught);
      } else {
        object_ = &caught;
      }
    } catch (...) {  // NOLINT(bugprone-empty-catch): it is of another type
    }
  }
  Caught(const Caught&) = delete;
  Caught& operator=(const Caught&) = delete;

  explicit operator bool() const { return object_ != nullptr; }
  T& operator*() const { return *object_; }

 private:
  std::exception_ptr exception_;
  T* object_ = nullptr;
  std::conditional_t<std::is_pointer_v<T>, std::remove_cv_t<T>, bool> pointer_{};
};

template <typename T>
bool IsCaught(Value throwable) {
  return static_cast<bool>(Caught<T>(throwable));
}

}  // namespace interop
}  // namespace kiln
