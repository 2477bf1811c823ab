// Values to and from C++ types: numbers with a checked range, UTF-8 text, arrays and boxes.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#include "runtime/core/collections/array.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "runtime/interop/box.h"
#include "runtime/interop/handle.h"

namespace kiln::interop {

// Holds every value of every standard integer type.
using WideInteger = __int128_t;

// These take any integer or a character, but nothing with a fraction. `type` is for the error.
WideInteger ToWideInteger(Value value, const std::type_info& type);
Value BoxWideInteger(WideInteger number);
[[noreturn, gnu::cold]] void ThrowOutOfRange(Value value, const std::type_info& type);

// The UTF-8 of a String, followed by a NUL, in a collected cell.
std::string_view CollectedUtf8(Value string);
// Likewise, but null for nil. Throws if the String holds a NUL, at which C would cut it short.
const char* CollectedCString(Value string);

template <typename T>
concept Integer = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T>
concept Character = std::is_same_v<T, char> || std::is_same_v<T, char16_t>;
template <typename T>
concept Text = std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view> ||
               std::is_same_v<T, const char*>;

// Whether a T becomes a Clojure value other than a box.
template <typename T, typename Plain = std::remove_cvref_t<T>>
inline constexpr bool kConverts = Integer<Plain> || std::is_floating_point_v<Plain> ||
                                  Text<Plain> || std::is_same_v<Plain, Handle>;

template <typename T>
struct Underlying : std::type_identity<T> {};
template <typename T>
  requires std::is_enum_v<T>
struct Underlying<T> : std::underlying_type<T> {};

// From C++ to Clojure

template <Integer T>
KILN_INLINE int64_t AsLong(T number) {
  const auto wide = static_cast<WideInteger>(number);
  if (KILN_UNLIKELY(wide != static_cast<int64_t>(wide))) {
    ThrowOutOfRange(BoxWideInteger(wide), typeid(int64_t));
  }
  return static_cast<int64_t>(wide);
}

// A NaN from C++ may have any payload, and some of those would read as Longs once boxed.
KILN_INLINE double AsDouble(double number) {
  if (KILN_LIKELY(!__builtin_isnan(number))) return number;
  asm volatile("");  // A branch, unlike a select, adds nothing to the latency of a loop.
  return CanonicalDouble(number);
}

// A `char` is a byte, which is read as Latin-1 whether the target's `char` is signed or not.
KILN_INLINE char16_t AsChar(char byte) { return static_cast<unsigned char>(byte); }
KILN_INLINE char16_t AsChar(char16_t unit) { return unit; }

template <typename T>
Value ToClojure(const T& value) {
  using Decayed = std::decay_t<const T>;
  if constexpr (std::is_same_v<T, Value>) {
    return value;
  } else if constexpr (std::is_same_v<T, Handle>) {
    return value.value();
  } else if constexpr (std::is_null_pointer_v<T>) {
    return kNil;
  } else if constexpr (std::is_same_v<T, bool>) {
    return BoxBoolean(value);
  } else if constexpr (Character<T>) {
    return BoxChar(AsChar(value));
  } else if constexpr (Integer<T>) {
    const auto wide = static_cast<WideInteger>(value);
    const auto narrow = static_cast<int64_t>(wide);
    return KILN_LIKELY(wide == narrow) ? BoxLong(narrow) : BoxWideInteger(wide);
  } else if constexpr (std::is_floating_point_v<T>) {
    return BoxDouble(AsDouble(static_cast<double>(value)));
  } else if constexpr (std::is_array_v<T> && std::is_same_v<Decayed, const char*>) {
    // A field of this type may be full, and then has no NUL.
    const std::string_view all(
        value, std::extent_v<T> == 0 ? std::string_view(value).size() : std::extent_v<T>);
    return NewString(all.substr(0, all.find('\0')));
  } else if constexpr (std::is_same_v<T, const char*> || std::is_same_v<T, char*>) {
    return value == nullptr ? kNil : NewString(std::string_view(value));
  } else if constexpr (Text<T>) {
    return NewString(std::string_view(value));
  } else {
    static_assert(std::is_pointer_v<Decayed>, "This C++ type has no Clojure value");
    const Decayed pointer = value;
    return pointer == nullptr ? kNil : Box(pointer);
  }
}

// From Clojure to C++

// A temporary that keeps what an argument points at from the collector until the call has returned.
struct Pin {
  const volatile void* volatile pointer = nullptr;
  ~Pin() { pointer = nullptr; }
};

// The primitive array whose elements a T* may point at, whatever their sign; null if there is none.
template <typename T>
constexpr const Type* ArrayTypeFor() {
  if constexpr (std::is_same_v<T, bool>) {
    return &kBooleanArrayType;
  } else if constexpr (std::is_same_v<T, char16_t>) {
    return &kCharArrayType;
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return std::is_same_v<T, float> ? &kFloatArrayType : &kDoubleArrayType;
  } else if constexpr (Integer<T>) {
    return sizeof(T) == 1   ? &kByteArrayType
           : sizeof(T) == 2 ? &kShortArrayType
           : sizeof(T) == 4 ? &kIntArrayType
                            : &kLongArrayType;
  } else {
    return nullptr;
  }
}

// Throws unless the array is an `expected`, or is any primitive array and `pointer` is to void.
void* ElementsOf(Value array, const Type* expected, const std::type_info& pointer);

// Gives the `T Convert(Value)` of each kind of T. This one is for objects, which are in boxes;
// callback.h adds functions.
template <typename T>
struct Converter {
  static T Convert(Value box) {
    using Pointee = std::conditional_t<std::is_reference_v<T>, std::remove_reference_t<T>, const T>;
    Pointee* pointer = Unbox<Pointee*>(box);
    if (pointer == nullptr) {
      ThrowNew(kNullPointerExceptionType, "Expected a %s, but the box holds a null pointer",
               TypeName(typeid(Pointee)).c_str());
    }
    return static_cast<T>(*pointer);
  }
};

template <typename T>
struct Converter<T*> {
  static T* Convert(Value value) {
    if (!IsArray(value)) return value.IsNil() ? nullptr : Unbox<T*>(value);
    return reinterpret_cast<T*>(ElementsOf(value, ArrayTypeFor<std::remove_cv_t<T>>(), typeid(T*)));
  }
};

template <Integer T>
struct Converter<T> {
  KILN_INLINE static T Narrow(WideInteger number) {
    // Whether a `char` is signed depends on the target, so it takes a byte of either kind.
    using Limits = std::numeric_limits<typename Underlying<T>::type>;
    constexpr WideInteger kLeast = std::is_same_v<T, char> ? INT8_MIN : Limits::min();
    constexpr WideInteger kMost = std::is_same_v<T, char> ? UINT8_MAX : Limits::max();
    // The compiler does not narrow a wide comparison by itself, though the number was a long.
    constexpr auto kLeastLong = static_cast<int64_t>(kLeast);
    constexpr auto kMostLong = static_cast<int64_t>(kMost > INT64_MAX ? INT64_MAX : kMost);
    const auto as_long = static_cast<int64_t>(number);
    const bool fits = number == as_long ? as_long >= kLeastLong && as_long <= kMostLong
                                        : number >= kLeast && number <= kMost;
    if (KILN_UNLIKELY(!fits)) ThrowOutOfRange(BoxWideInteger(number), typeid(T));
    return static_cast<T>(number);
  }

  KILN_INLINE static T Convert(Value value) {
    return KILN_LIKELY(value.IsFixnum()) ? Narrow(value.AsFixnum())
                                         : Narrow(ToWideInteger(value, typeid(T)));
  }
};

template <typename T>
  requires std::is_floating_point_v<T>
struct Converter<T> {
  KILN_INLINE static T Narrow(double number) {
    if constexpr (std::is_same_v<T, float>) {
      if (KILN_UNLIKELY(__builtin_fabs(number) > std::numeric_limits<float>::max() &&
                        __builtin_isfinite(number))) {
        ThrowOutOfRange(BoxDouble(number), typeid(float));
      }
    }
    return static_cast<T>(number);
  }

  KILN_INLINE static T Convert(Value value) { return Narrow(ToDouble(value)); }
};

template <>
struct Converter<bool> {
  static bool Narrow(WideInteger /*number*/) { return true; }
  static bool Convert(Value value) { return value.IsTruthy(); }
};

template <>
struct Converter<Value> {
  static Value Convert(Value value) { return value; }
};

template <>
struct Converter<Handle> {
  static Handle Convert(Value value) { return Handle(value); }
};

template <>
struct Converter<std::string> {
  static std::string Convert(Value string) { return ToUtf8(string); }
};

template <>
struct Converter<std::string_view> {
  static std::string_view Convert(Value string) { return CollectedUtf8(string); }
};

template <>
struct Converter<const char*> {
  static const char* Convert(Value value) {
    if (value.Is(kCppBoxType)) return Unbox<const char*>(value);
    return IsArray(value) ? Converter<char*>::Convert(value) : CollectedCString(value);
  }
};

template <typename T>
concept MayPointAtCell = std::is_same_v<T, std::string_view> ||
                         (std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>);

template <typename T>
  requires(!MayPointAtCell<T>)
KILN_INLINE T FromClojure(Value value) {
  return Converter<std::remove_cv_t<T>>::Convert(value);
}

template <MayPointAtCell T>
KILN_INLINE T FromClojure(Value value, Pin&& pin = {}) {
  const T result = Converter<T>::Convert(value);
  if constexpr (std::is_pointer_v<T>) {
    pin.pointer = result;
  } else {
    pin.pointer = result.data();
  }
  return result;
}

// An unboxed long, double, boolean or character.
template <typename T, typename Primitive>
  requires std::is_arithmetic_v<Primitive>
KILN_INLINE T FromClojure(Primitive number) {
  using Plain = std::remove_cv_t<T>;
  constexpr bool kIsBoolean = std::is_same_v<Primitive, bool>;
  if constexpr (std::is_same_v<Plain, Primitive>) {
    return number;
  } else if constexpr (Integer<Plain> && Integer<Primitive> && !kIsBoolean) {
    return Converter<Plain>::Narrow(number);
  } else if constexpr (std::is_floating_point_v<Plain> && !kIsBoolean && !Character<Primitive>) {
    return Converter<Plain>::Narrow(static_cast<double>(number));
  } else {
    return FromClojure<T>(ToClojure(number));
  }
}

}  // namespace kiln::interop
