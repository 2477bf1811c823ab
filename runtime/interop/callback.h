// A Clojure function as something that C++ can call: a std::function, a C function pointer, or the
// function object that a template takes.
#pragma once

#include <memory>
#include <utility>

#include "runtime/core/call.h"
#include "runtime/core/compiled_code.h"
#include "runtime/interop/convert.h"
#include "runtime/interop/entry.h"
#include "runtime/interop/handle.h"
#include "runtime/interop/thunk.h"

namespace kiln::interop {

// Whether a parameter of this type arrives in a box that points at the argument itself. A `T&` is
// there to be written to, so it does even if a T converts.
template <typename T, typename Plain = std::remove_cvref_t<T>>
inline constexpr bool kIsLent =
    std::is_same_v<T, Plain&> || !(kConverts<T> || std::is_pointer_v<Plain>);

// One argument of a call from C++, for the length of that call.
template <typename T>
class Argument {
 public:
  explicit Argument(std::remove_reference_t<T>& argument) {
    if constexpr (kIsLent<T>) {
      value_ = Box(std::addressof(argument));
    } else if constexpr (std::is_same_v<std::remove_cvref_t<T>, char*>) {
      value_ = argument == nullptr ? kNil : Box(argument);  // a buffer, which may hold no text yet
    } else {
      value_ = ToClojure(argument);
    }
  }
  Argument(const Argument&) = delete;
  Argument& operator=(const Argument&) = delete;
  ~Argument() {
    if constexpr (kIsLent<T>) ExpireBox(value_);
  }

  Value value() const { return value_; }

 private:
  Value value_;
};

// C++ may keep text that it does not own where the collector cannot see it. So such a result lasts
// until the thread's next result of the same type.
template <typename R>
R ConvertResult(Value value) {
  using Plain = std::remove_cvref_t<R>;
  if constexpr (std::is_void_v<R>) {
    return;
  } else if constexpr (std::is_same_v<R, std::string_view> || std::is_same_v<R, const char*>) {
    thread_local std::string kept;
    const R text = FromClojure<R>(value);
    if (!IsString(value)) return text;
    kept = text;
    if constexpr (std::is_pointer_v<R>) {
      return kept.c_str();
    } else {
      return kept;
    }
  } else if constexpr (kConverts<R> && std::is_same_v<R, const Plain&>) {
    thread_local Plain kept;
    return kept = ConvertResult<Plain>(value);
  } else {
    return FromClojure<R>(value);
  }
}

template <typename... Arguments>
KILN_INLINE Value InvokeOn(Value function, Arguments... arguments) {
  constexpr size_t kMostDirectArguments = 4;
  if constexpr (sizeof...(arguments) <= kMostDirectArguments) {
    return Invoke(function, arguments...);
  } else {
    return InvokeWith(function, Items({arguments...}));
  }
}

// Calls `function`, which something else keeps alive, as an `R(Parameters...)`.
template <typename R, typename... Parameters>
R CallAs(Value function, std::remove_reference_t<Parameters>&... arguments) {
  return EnterClojure([&]() -> R {
    return ConvertResult<R>(InvokeOn(function, Argument<Parameters>(arguments).value()...));
  });
}

inline Value ExpectCallback(Value function) {
  ExpectCallsFromCpp();
  return CheckReceiver(function, kIFnType);
}

// std::function, and any other wrapper that takes a signature.
template <template <typename> class Wrapper, typename R, typename... Parameters>
struct Converter<Wrapper<R(Parameters...)>> {
  static Wrapper<R(Parameters...)> Convert(Value function) {
    if (function.IsNil()) return {};
    return Wrapper<R(Parameters...)>(
        [handle = Handle(ExpectCallback(function))](Parameters... arguments) -> R {
          return CallAs<R, Parameters...>(handle.value(), arguments...);
        });
  }
};

template <typename R, typename... Parameters, bool kIsNoexcept>
struct Converter<R (*)(Parameters...) noexcept(kIsNoexcept)> {
  using Pointer = R (*)(Parameters...) noexcept(kIsNoexcept);

  static R Target(Parameters... arguments) noexcept(kIsNoexcept) {
    return CallAs<R, Parameters...>(FunctionOfThunk(), arguments...);
  }

  static Pointer Convert(Value function) {
    if (function.IsNil()) return nullptr;
    if (function.Is(kCppBoxType)) return Unbox<Pointer>(function);
    return reinterpret_cast<Pointer>(
        ThunkFor(reinterpret_cast<AnyFunction>(Target), ExpectCallback(function)));
  }
};

// What a Callable returns. It becomes whichever type its caller needs.
class AnyResult {
 public:
  explicit AnyResult(Value value) : handle_(value) {}

  template <typename R>
    requires(kConverts<R> || std::is_pointer_v<R>)
  operator R() const {
    return EnterClojure([this] { return ConvertResult<R>(handle_.value()); });
  }

 private:
  Handle handle_;
};

template <>
struct Converter<AnyResult> {
  static AnyResult Convert(Value value) { return AnyResult(value); }
};

// For a parameter whose type a template deduces, where there is no signature to go by. Whatever
// converts is passed as a value, even if the template passes it by reference.
class Callable {
 public:
  explicit Callable(Value function) : function_(ExpectCallback(function)) {}

  template <typename... Arguments>
  AnyResult operator()(Arguments&&... arguments) const {
    return CallAs<AnyResult, Parameter<Arguments>...>(function_.value(), arguments...);
  }

 private:
  template <typename T, typename Plain = std::remove_cvref_t<T>>
  using Parameter = std::conditional_t<kConverts<T> || std::is_pointer_v<Plain>, const Plain&, T&>;

  Handle function_;
};

}  // namespace kiln::interop
