// A Clojure value in one 64-bit word.
//
//   0x0000'0000'0000'0000   nil
//   0x0000'0000'0000'0001   false; 2 is true. So a truth test is one unsigned compare.
//   0x0000'pppp'pppp'pppp   a pointer to an Object, left as it is so that the collector sees it
//   0x0001'000k'xxxx'xxxx   a Character, Integer, Short, Byte or Float: kind k, payload x
//   0x0002'... - 0xFFFA'... a Double: its bits plus 2^49
//   0xFFFC'... - 0xFFFF'... a Long of up to 50 bits: its value minus 2^49
//
// A wider Long lives in a BoxedLong, and a narrow one never does, so equal narrow Longs have equal
// words. A NaN with a large payload would collide with the Longs. Arithmetic never makes one, so
// boxing does not check; code that builds a double from raw bits must call CanonicalDouble.
#pragma once

#include <cstddef>
#include <cstdint>

#define KILN_INLINE [[gnu::always_inline]] inline
#define KILN_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), true)
#define KILN_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), false)
// For a function whose callers should not have to save their registers.
#ifdef __clang__
#define KILN_KEEPS_REGISTERS [[clang::preserve_most]]
#else
#define KILN_KEEPS_REGISTERS
#endif

namespace kiln {

struct Type;

// The header of everything that a Value points to.
struct Object {
  const Type* type;
};

// The boxed types that fit in 32 bits.
enum class SmallKind : uint32_t { kCharacter, kInteger, kShort, kByte, kFloat };

inline constexpr uint64_t kNumberOffset = uint64_t{1} << 49;
inline constexpr uint64_t kSmallTag = uint64_t{1} << 48;
inline constexpr uint64_t kFixnumFloor = 0xFFFC'0000'0000'0000;

// A union and not an integer, so that the address of static data is a constant initialiser.
union Value {
  uint64_t bits;
  Object* object;

  constexpr Value() : bits(0) {}
  // A null pointer is nil. Static objects are often const; nothing writes to those.
  constexpr Value(const Object* pointer) : object(const_cast<Object*>(pointer)) {}

  static constexpr Value FromBits(uint64_t word) {
    Value value;
    value.bits = word;
    return value;
  }

  KILN_INLINE bool IsNil() const { return bits == 0; }
  KILN_INLINE bool IsTruthy() const { return bits > 1; }
  KILN_INLINE bool IsBoolean() const { return bits - 1 < 2; }
  // Doubled, which confuses only a NaN that is not canonical. The compiler keeps this difference in
  // a register during a loop, and the collector would take `bits - 8` for the previous object.
  KILN_INLINE bool IsObject() const { return 2 * bits - 16 < 2 * kSmallTag - 16; }
  KILN_INLINE bool IsFixnum() const { return bits >= kFixnumFloor; }
  KILN_INLINE bool IsDouble() const { return bits - kNumberOffset < kFixnumFloor - kNumberOffset; }
  KILN_INLINE bool IsSmall() const { return bits >> 48 == 1; }
  KILN_INLINE bool IsSmall(SmallKind kind) const {
    return bits >> 32 == (kSmallTag >> 32 | static_cast<uint32_t>(kind));
  }
  KILN_INLINE bool IsChar() const { return IsSmall(SmallKind::kCharacter); }
  // Whether this is an object of exactly this type.
  KILN_INLINE bool Is(const Type& type) const { return IsObject() && object->type == &type; }

  // The accessors below check nothing.
  KILN_INLINE int64_t AsFixnum() const { return static_cast<int64_t>(bits + kNumberOffset); }
  KILN_INLINE double AsDouble() const { return __builtin_bit_cast(double, bits - kNumberOffset); }
  KILN_INLINE SmallKind AsSmallKind() const { return static_cast<SmallKind>(bits >> 32 & 0xFFFF); }
  // The value of an Integer, Short or Byte.
  KILN_INLINE int64_t AsSmallInteger() const { return static_cast<int32_t>(bits); }
  KILN_INLINE char16_t AsChar() const { return static_cast<char16_t>(bits); }
  KILN_INLINE float AsFloat() const {
    return __builtin_bit_cast(float, static_cast<uint32_t>(bits));
  }
  template <typename T>
  KILN_INLINE T* As() const {
    return static_cast<T*>(object);
  }

  // Compares words. Clojure's `=` is Equiv and its `identical?` is Identical.
  KILN_INLINE bool operator==(Value other) const { return bits == other.bits; }
};

inline constexpr Value kNil;
inline constexpr Value kFalse = Value::FromBits(1);
inline constexpr Value kTrue = Value::FromBits(2);
// Never a Clojure value: the "not found" of internal lookups.
inline constexpr Value kAbsent = Value::FromBits(3);

struct BoxedLong : Object {
  int64_t value;
};
extern const Type kLongType;

Value BoxWideLong(int64_t number);

KILN_INLINE constexpr bool FitsFixnum(int64_t number) {
  return static_cast<uint64_t>(number) - kNumberOffset >= kFixnumFloor;
}
KILN_INLINE constexpr Value Fixnum(int64_t number) {
  return Value::FromBits(static_cast<uint64_t>(number) - kNumberOffset);
}
KILN_INLINE constexpr Value BoxSmall(SmallKind kind, uint32_t payload) {
  return Value::FromBits(kSmallTag | uint64_t{static_cast<uint32_t>(kind)} << 32 | payload);
}

KILN_INLINE constexpr Value BoxBoolean(bool truth) { return Value::FromBits(truth ? 2 : 1); }
KILN_INLINE constexpr Value BoxChar(char16_t unit) { return BoxSmall(SmallKind::kCharacter, unit); }
KILN_INLINE constexpr Value BoxInt(int64_t number) {
  return BoxSmall(SmallKind::kInteger, static_cast<uint32_t>(number));
}
KILN_INLINE constexpr Value BoxShort(int64_t number) {
  return BoxSmall(SmallKind::kShort, static_cast<uint32_t>(number));
}
KILN_INLINE constexpr Value BoxByte(int64_t number) {
  return BoxSmall(SmallKind::kByte, static_cast<uint32_t>(number));
}
KILN_INLINE constexpr Value BoxFloat(double number) {
  return BoxSmall(SmallKind::kFloat, __builtin_bit_cast(uint32_t, static_cast<float>(number)));
}
KILN_INLINE constexpr Value BoxDouble(double number) {
  return Value::FromBits(__builtin_bit_cast(uint64_t, number) + kNumberOffset);
}
KILN_INLINE Value BoxLong(int64_t number) {
  return KILN_LIKELY(FitsFixnum(number)) ? Fixnum(number) : BoxWideLong(number);
}

KILN_INLINE constexpr double CanonicalDouble(double number) {
  return __builtin_isnan(number) ? __builtin_nan("") : number;
}

KILN_INLINE bool IsLong(Value value) { return value.IsFixnum() || value.Is(kLongType); }
// `value` must be a Long.
KILN_INLINE int64_t UnboxLong(Value value) {
  return KILN_LIKELY(value.IsFixnum()) ? value.AsFixnum() : value.As<BoxedLong>()->value;
}

// Clojure's `identical?`. Compiled code unboxes and boxes a Long again at will, so two boxes of
// one number count as the same.
inline bool Identical(Value a, Value b) {
  return a == b || (a.Is(kLongType) && b.Is(kLongType) && UnboxLong(a) == UnboxLong(b));
}

KILN_INLINE bool InBounds(int64_t index, int64_t count) {
  return static_cast<uint64_t>(index) < static_cast<uint64_t>(count);
}

// A view of an array. It stands in for std::span, whose header is too slow for generated code.
template <typename T>
struct Span {
  const T* data = nullptr;
  size_t size = 0;

  constexpr Span() = default;
  constexpr Span(const T* first, size_t count) : data(first), size(count) {}
  template <size_t N>
  constexpr Span(const T (&array)[N]) : data(array), size(N) {}
  template <typename Container>
    requires requires(const Container& container) { container.data(); }
  constexpr Span(const Container& container) : data(container.data()), size(container.size()) {}

  constexpr const T* begin() const { return data; }
  constexpr const T* end() const { return data + size; }
  constexpr bool empty() const { return size == 0; }
  constexpr const T& operator[](size_t index) const { return data[index]; }
  constexpr Span From(size_t start) const { return {data + start, size - start}; }
};
using Values = Span<Value>;

}  // namespace kiln
