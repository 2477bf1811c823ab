// Declaring host classes: the Java and clojure.lang members that Clojure code may call, and the
// primitives of clojure.core, which are static members of classes in the package `kiln.lang`.
//
//   constexpr Member kStringMembers[] = {
//       KILN_MEMBER("new(char[])", StringFromChars),
//       KILN_MEMBER("char charAt(int)", StringCharAt, kInert),  // see MemberEffect
//       KILN_MEMBER("static String valueOf(Object)", StringValueOf),
//       KILN_MEMBER("static Comparator CASE_INSENSITIVE_ORDER", StringOrder),  // a field
//   };
//   constexpr HostClass kClasses[] = {KILN_CLASS(kStringType, kStringMembers)};
//   KILN_MODULE(String, kClasses);  // and a line in modules.def
//
// A signature names a class by its simple name (`Map$Entry`), or in full if that is ambiguous.
// Generated code declares the C++ function from the signature alone and calls it directly. So the
// function is in namespace kiln, is no template, is not overloaded, has external linkage, and is
// inline only if runtime/kiln.h includes it. Its types follow from the signature:
//
//   long, int, short, byte -> int64_t     double, float -> double     char -> char16_t
//   boolean -> bool                       any class, and the receiver -> Value
//
// The caller checks that the receiver is an instance of the class, and that each argument is nil
// or an instance of its parameter's class; Object costs no check. A result is nil or an instance of
// the declared class. Subclasses inherit members, so a member of an interface or abstract class
// must serve every implementation: through a slot, or by FindUserMethod for user types. Only the
// members of a cold interface (see Type) never get a receiver of a user type.
// One function may serve several members, and a class may be listed in several modules.
#pragma once

#include <type_traits>
#include <utility>

#include "runtime/core/type.h"

namespace kiln {

// The most that a call of a member may do. The optimiser believes it, so a claim that is too small
// gives wrong results, and one that is too large only costs time.
enum class MemberEffect : uint8_t {
  // The default. It may run Clojure code, as realising a seq or hashing a user's type does.
  kAny,
  // It runs no Clojure code and does not block, so a call needs no stack check and no mark for
  // stack traces. If it is a method, its receiver is no sequence. All that follow promise this too.
  kInert,
  // It only makes an object, so a call whose result is unused may be dropped.
  kAllocates,
  // It changes nothing, and gives an equal result or throws again if it is called again.
  kPure,
  // It is pure, throws if given a sequence, and gives the same bits on every machine.
  kArithmetic,
  // It is pure, never throws, and gives the same bits on every machine.
  kTotal,
};

struct Member {
  const char* signature;
  const char* symbol;
  // Calls the function on exact boxes. Integers come and go as Longs, and floats as Doubles.
  // It clears `arguments` first, so that they do not keep the head of a lazy seq.
  Value (*adapter)(Value* arguments);
  // The C++ result and parameter types, a letter each, to check the signature against.
  const char* native_types;
  MemberEffect effect;
};

struct HostClass {
  const Type* type;
  const char* symbol;
  Span<Member> members = {};
};

namespace member_detail {

template <typename T>
T Unbox(Value value) {
  if constexpr (std::is_same_v<T, int64_t>) {
    return UnboxLong(value);
  } else if constexpr (std::is_same_v<T, double>) {
    return value.AsDouble();
  } else if constexpr (std::is_same_v<T, char16_t>) {
    return value.AsChar();
  } else if constexpr (std::is_same_v<T, bool>) {
    return value.IsTruthy();
  } else {
    return value;
  }
}

inline Value Box(int64_t number) { return BoxLong(number); }
inline Value Box(double number) { return BoxDouble(number); }
inline Value Box(char16_t unit) { return BoxChar(unit); }
inline Value Box(bool truth) { return BoxBoolean(truth); }
inline Value Box(Value value) { return value; }

template <typename T>
struct Letter;  // undefined for a type that members may not use
template <>
struct Letter<int64_t> : std::integral_constant<char, 'J'> {};
template <>
struct Letter<double> : std::integral_constant<char, 'D'> {};
template <>
struct Letter<char16_t> : std::integral_constant<char, 'C'> {};
template <>
struct Letter<bool> : std::integral_constant<char, 'Z'> {};
template <>
struct Letter<Value> : std::integral_constant<char, 'L'> {};
template <>
struct Letter<void> : std::integral_constant<char, 'V'> {};

template <typename Result, typename... Parameters>
struct Native {
  static constexpr char kTypes[] = {Letter<Result>::value, Letter<Parameters>::value..., '\0'};

  // Out of line, so that each member adds a jump and not a copy of its function.
  template <size_t... I>
  [[gnu::noinline]] static Value Call(Result (*function)(Parameters...),
                                      [[maybe_unused]] Value* arguments,
                                      std::index_sequence<I...> /*indices*/) {
    if constexpr (std::is_void_v<Result>) {
      function(Unbox<Parameters>(std::exchange(arguments[I], kNil))...);
      return kNil;
    } else {
      return Box(function(Unbox<Parameters>(std::exchange(arguments[I], kNil))...));
    }
  }

  template <auto Function>
  static Value Adapter(Value* arguments) {
    return Call(Function, arguments, std::index_sequence_for<Parameters...>());
  }
};

template <auto Function, typename Result, typename... Parameters>
constexpr Member Describe(const char* signature, const char* symbol,
                          Result (* /*function*/)(Parameters...),
                          MemberEffect effect = MemberEffect::kAny) {
  using Signature = Native<Result, Parameters...>;
  return {signature, symbol, &Signature::template Adapter<Function>, Signature::kTypes, effect};
}

}  // namespace member_detail
}  // namespace kiln

#define KILN_MEMBER(signature, function, ...) \
  ::kiln::member_detail::Describe<function>(  \
      signature, #function, function __VA_OPT__(, ::kiln::MemberEffect::__VA_ARGS__))
// `type` is a Type in namespace kiln with external linkage.
#define KILN_CLASS(type, ...) \
  ::kiln::HostClass { &type, #type __VA_OPT__(, ) __VA_ARGS__ }
#define KILN_MODULE(name, classes)              \
  extern const Span<HostClass> k##name##Module; \
  constinit const Span<HostClass> k##name##Module = classes
