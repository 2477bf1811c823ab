// A borrowed run of code units in either of String's two widths, and the searches over it.
#pragma once

#include <string_view>

#include "runtime/core/text/blocks.h"
#include "runtime/core/text/string.h"

namespace kiln {

inline constexpr char16_t kMaxAscii = 0x7F;
inline constexpr char16_t kMaxLatin1 = 0xFF;
inline constexpr char16_t kReplacementCharacter = 0xFFFD;
inline constexpr char32_t kFirstSupplementary = 0x10000;
inline constexpr char32_t kMaxCodePoint = 0x10FFFF;

constexpr bool IsSurrogate(char32_t unit) { return unit >> 11 == 0xD800 >> 11; }
constexpr bool IsHighSurrogate(char32_t unit) { return unit >> 10 == 0xD800 >> 10; }
constexpr bool IsLowSurrogate(char32_t unit) { return unit >> 10 == 0xDC00 >> 10; }
constexpr char16_t HighSurrogate(char32_t point) { return 0xD7C0 + (point >> 10); }
constexpr char16_t LowSurrogate(char32_t point) { return 0xDC00 + (point & 0x3FF); }
constexpr char32_t JoinSurrogates(char16_t high, char16_t low) {
  return kFirstSupplementary + ((high - 0xD800) << 10) + (low - 0xDC00);
}
constexpr size_t UnitCount(char32_t point) { return point >= kFirstSupplementary ? 2 : 1; }

// A view points into the middle of its cell, so it keeps the text alive only from a stack. Unlike
// a String, a wide view may hold nothing but Latin-1.
class TextView {
 public:
  constexpr TextView() = default;
  constexpr TextView(const void* units, size_t size, bool is_wide)
      : units_(units), is_wide_(is_wide), size_(size) {}
  constexpr TextView(std::string_view latin1) : TextView(latin1.data(), latin1.size(), false) {}
  constexpr TextView(std::u16string_view units) : TextView(units.data(), units.size(), true) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool is_wide() const { return is_wide_ != 0; }
  const uint8_t* narrow() const { return static_cast<const uint8_t*>(units_); }
  const char16_t* wide() const { return static_cast<const char16_t*>(units_); }
  // Of a view that is not wide.
  std::string_view latin1() const { return {static_cast<const char*>(units_), size_}; }

  // None of these checks its indices. A lone surrogate counts as a code point.
  char16_t operator[](size_t index) const { return is_wide_ ? wide()[index] : narrow()[index]; }
  TextView Slice(size_t start, size_t end) const {
    return {narrow() + (start << is_wide_), end - start, is_wide()};
  }
  TextView From(size_t start) const { return Slice(start, size_); }
  char32_t CodePointAt(size_t index) const {
    const char16_t unit = (*this)[index];
    const bool is_pair =
        IsHighSurrogate(unit) && index + 1 < size_ && IsLowSurrogate(wide()[index + 1]);
    return is_pair ? JoinSurrogates(unit, wide()[index + 1]) : unit;
  }
  char32_t CodePointBefore(size_t index) const {
    const char16_t unit = (*this)[index - 1];
    const bool is_pair = IsLowSurrogate(unit) && index > 1 && IsHighSurrogate(wide()[index - 2]);
    return is_pair ? JoinSurrogates(wide()[index - 2], unit) : unit;
  }

  bool FitsLatin1() const;
  // Copies to units of the given width, which must be wide enough.
  void CopyTo(void* destination, bool as_wide) const {
    if (as_wide != is_wide()) return CopyToOtherWidth(destination);
    __builtin_memmove(destination, units_, size() << is_wide_);
  }

  // As String.compareTo.
  int64_t Compare(TextView other) const;
  bool operator==(TextView other) const;
  bool HasAt(int64_t index, TextView part) const;
  // As String.indexOf and lastIndexOf: `from` may be out of range, and -1 means not found.
  int64_t Find(TextView part, int64_t from = 0) const;
  KILN_INLINE int64_t FindUnit(char16_t unit, int64_t from = 0) const {
    const auto start = static_cast<size_t>(from);
    // The padding of a block would match a NUL.
    if (KILN_UNLIKELY(is_wide() || start > size_ || unit == 0 || unit > kMaxLatin1)) {
      return FindAnyUnit(*this, unit, from);
    }
    const LaneSet<uint8_t> places(LoadUpToBlock(narrow() + start, size_ - start) ==
                                  static_cast<uint8_t>(unit));
    if (!places.empty()) return static_cast<int64_t>(start + places.first());
    return size_ - start <= kBlockBytes ? -1 : FindAnyUnit(*this, unit, from + kBlockBytes);
  }
  int64_t FindLast(TextView part, int64_t from) const;

 private:
  static int64_t FindAnyUnit(TextView text, char16_t unit, int64_t from);
  [[gnu::noinline]] bool HasAnyTextAt(int64_t index, TextView part) const;
  void CopyToOtherWidth(void* destination) const;

  // Two words, so that a view is passed in registers.
  const void* units_ = "";
  size_t is_wide_ : 1 = 0;
  size_t size_ : 63 = 0;
};

// Throws if `string` is no String.
inline TextView ViewOf(Value string) {
  const String* text = ExpectString(string);
  return {text->narrow(), text->length, text->is_wide != 0};
}

inline constexpr size_t kMaxStringLength = 0x7FFF'FFFF;
[[noreturn, gnu::cold]] void ThrowTextTooLong();

// A String whose units the caller fills in. It may be wide only if some unit needs that. It has
// room up to the end of its last block (see blocks.h).
String* AllocateString(size_t length, bool is_wide);
Value CopyToString(TextView text);
Value EmptyString();

// Throws a `failure` unless 0 <= start <= end <= length.
void CheckTextRange(int64_t start, int64_t end, int64_t length,
                    const Type& failure = kStringIndexOutOfBoundsExceptionType);
// String.substring. `string` must be a String.
Value Substring(Value string, int64_t start, int64_t end);

}  // namespace kiln
