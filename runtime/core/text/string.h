// The representation of java.lang.String.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kStringType;

// The code units follow the header: Latin-1 bytes, or UTF-16 if and only if some unit is above
// 255. Equal strings therefore have equal bytes. There is no terminator.
struct String : Object {
  uint32_t length : 31;
  uint32_t is_wide : 1;
  int32_t cached_hash_code;  // 0 until computed; so a static String must not be const

  const uint8_t* narrow() const { return reinterpret_cast<const uint8_t*>(this + 1); }
  const char16_t* wide() const { return reinterpret_cast<const char16_t*>(this + 1); }
  char16_t At(size_t index) const { return is_wide ? wide()[index] : narrow()[index]; }
};

// A String as static data, from a Latin-1 "literal" or a u"literal" that has a wide unit.
template <typename Unit, size_t N>
struct StaticString : String {
  Unit units[N];

  constexpr StaticString(const Unit (&text)[N])
      : String{{&kStringType}, N - 1, sizeof(Unit) == 2, 0}, units{} {
    for (size_t i = 0; i < N; ++i) units[i] = text[i];
  }
};

KILN_INLINE bool IsString(Value value) { return value.Is(kStringType); }
KILN_INLINE const String* ExpectString(Value value) { return Expect<String>(value, kStringType); }

[[noreturn, gnu::cold]] void ThrowStringIndex(int64_t index, int64_t length);

// The members of String that loops depend on. Each parameter that is a Value must be a String.
KILN_INLINE int64_t StringLength(Value string) { return string.As<String>()->length; }
KILN_INLINE char16_t StringCharAt(Value string, int64_t index) {
  const String* text = string.As<String>();
  if (KILN_UNLIKELY(static_cast<uint64_t>(index) >= text->length)) {
    ThrowStringIndex(index, text->length);
  }
  return text->At(index);
}
// The same for any CharSequence.
KILN_INLINE int64_t CharSequenceLength(Value self) {
  return KILN_LIKELY(IsString(self)) ? StringLength(self) : SlotsOf(self).length(self);
}
KILN_INLINE char16_t CharSequenceCharAt(Value self, int64_t index) {
  return KILN_LIKELY(IsString(self)) ? StringCharAt(self, index)
                                     : SlotsOf(self).char_at(self, index);
}
int64_t StringHashCode(Value string);
bool StringsEqual(Value a, Value b);
int64_t CompareStrings(Value a, Value b);

// Object.toString. `value` is not nil.
Value ToString(Value value);
// One argument of `str`: "" for nil, else ToString.
Value Str(Value value);
// `str` of any number of arguments.
Value ConcatenateStrings(Values values);

}  // namespace kiln
