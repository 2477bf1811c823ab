// The types String and Character, making Strings, and `str`.
#include "runtime/core/text/string.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

constinit StaticString empty_string("");

Value StringOfUnit(char16_t unit) { return CopyToString({&unit, 1, true}); }

template <typename Unit>
int32_t HashUnits(const Unit* units, size_t count) {
  uint32_t hash = 0;
  for (size_t i = 0; i < count; ++i) hash = 31 * hash + units[i];
  return static_cast<int32_t>(hash);
}

// How many of the first `count` bytes of two Strings agree. It reads past their ends, since a
// String is padded to a whole word.
[[gnu::no_sanitize_address]] inline size_t CommonPrefix(const uint8_t* a, const uint8_t* b,
                                                        size_t count) {
  for (size_t i = 0; i < count; i += sizeof(uint64_t)) {
    const uint64_t difference =
        *reinterpret_cast<const uint64_t*>(a + i) ^ *reinterpret_cast<const uint64_t*>(b + i);
    if (difference != 0) return std::min(count, i + __builtin_ctzll(difference) / 8);
  }
  return count;
}

Value DefaultToString(Value value) {
  char suffix[sizeof "@ffffffff"];
  std::snprintf(suffix, sizeof suffix, "@%x", static_cast<uint32_t>(HashCode(value)));
  TextBuilder text;
  text.AppendUtf8(ClassOf(value)->name);
  text.AppendAscii(suffix);
  return text.Finish();
}

// Joins Strings with one allocation. Returns nil if some value is neither a String nor nil.
Value ConcatenateIfAllStrings(Values values) {
  size_t length = 0;
  bool is_wide = false;
  for (const Value value : values) {
    if (value.IsNil()) continue;
    if (!IsString(value)) return kNil;
    length += value.As<String>()->length;
    is_wide |= value.As<String>()->is_wide;
  }
  String* joined = AllocateString(length, is_wide);
  auto* next = reinterpret_cast<uint8_t*>(joined + 1);
  for (const Value value : values) {
    if (value.IsNil()) continue;
    const TextView part = ViewOf(value);
    part.CopyTo(next, is_wide);
    next += part.size() << is_wide;
  }
  return joined;
}

constexpr Slots kStringSlots{
    .to_string = [](Value self) { return self; },
    .equals = [](Value self, Value other) { return IsString(other) && StringsEqual(self, other); },
    .hash_code = StringHashCode,
    .compare_to = [](Value self, Value other) { return CompareStrings(self, ExpectString(other)); },
    .length = StringLength,
    .char_at = StringCharAt,
    .sub_sequence = Substring,
};

constexpr Slots kCharacterSlots{
    .to_string = [](Value self) { return StringOfUnit(self.AsChar()); },
    .equals = [](Value self, Value other) { return self == other; },
    .hash_code = [](Value self) -> int64_t { return self.AsChar(); },
    .compare_to = [](Value self, Value other) -> int64_t {
      if (!other.IsChar()) ThrowWrongType(other, kCharacterType);
      return self.AsChar() - other.AsChar();
    },
};

}  // namespace

constinit const Type kStringType = JvmClass({.name = "java.lang.String", .slots = &kStringSlots});
constinit const Type kCharacterType =
    JvmClass({.name = "java.lang.Character", .slots = &kCharacterSlots});

void ThrowStringIndex(int64_t index, int64_t length) {
  ThrowNew(kStringIndexOutOfBoundsExceptionType,
           "Index %" PRId64 " out of bounds for length %" PRId64, index, length);
}

void ThrowTextTooLong() { ThrowNew(kOutOfMemoryErrorType, "The text is too long for a String"); }

void CheckTextRange(int64_t start, int64_t end, int64_t length, const Type& failure) {
  if (start >= 0 && start <= end && end <= length) return;
  ThrowNew(failure, "Range [%" PRId64 ", %" PRId64 ") out of bounds for length %" PRId64, start,
           end, length);
}

String* AllocateString(size_t length, bool is_wide) {
  if (length > kMaxStringLength) ThrowTextTooLong();
  // Only scanned cells come from the thread's own free lists, and a short one is quick to scan.
  constexpr size_t kShortStringBytes = 48;
  const size_t bytes = sizeof(String) + (length << is_wide);
  auto* string = static_cast<String*>(bytes <= kShortStringBytes ? Allocate(bytes)
                                                                 : AllocatePointerFree(bytes));
  *string = {{&kStringType}, static_cast<uint32_t>(length), is_wide, 0};
  return string;
}

Value CopyToString(TextView text) {
  // Short text is cheaper to copy on trust than to check first.
  constexpr size_t kShortText = 128;
  if (text.is_wide() && text.size() <= kShortText) {
    String* string = AllocateString(text.size(), false);
    if (Narrow(text.wide(), text.size(), reinterpret_cast<uint8_t*>(string + 1))) return string;
  }
  const bool is_wide = text.is_wide() && !text.FitsLatin1();
  String* string = AllocateString(text.size(), is_wide);
  text.CopyTo(string + 1, is_wide);
  return string;
}

Value EmptyString() { return &empty_string; }

Value Substring(Value string, int64_t start, int64_t end) {
  const TextView text = ViewOf(string);
  CheckTextRange(start, end, text.size());
  if (static_cast<size_t>(end - start) == text.size()) return string;
  return start == end ? EmptyString() : CopyToString(text.Slice(start, end));
}

int64_t StringHashCode(Value string) {
  auto* text = string.As<String>();
  int32_t hash = __atomic_load_n(&text->cached_hash_code, __ATOMIC_RELAXED);
  if (hash == 0) {
    hash = text->is_wide ? HashUnits(text->wide(), text->length)
                         : HashUnits(text->narrow(), text->length);
    __atomic_store_n(&text->cached_hash_code, hash, __ATOMIC_RELAXED);
  }
  return hash;
}

bool StringsEqual(Value a, Value b) {
  const String* left = a.As<String>();
  const String* right = b.As<String>();
  if (left->length != right->length || left->is_wide != right->is_wide) return false;
  const size_t bytes = size_t{left->length} << left->is_wide;
  return CommonPrefix(left->narrow(), right->narrow(), bytes) == bytes;
}

int64_t CompareStrings(Value a, Value b) {
  const TextView left = ViewOf(a);
  const TextView right = ViewOf(b);
  if (left.is_wide() || right.is_wide()) return left.Compare(right);
  const size_t shared = std::min(left.size(), right.size());
  const size_t same = CommonPrefix(left.narrow(), right.narrow(), shared);
  return same < shared ? left.narrow()[same] - right.narrow()[same]
                       : static_cast<int64_t>(left.size() - right.size());
}

Value ToString(Value value) {
  if (IsString(value)) return value;
  if (value.IsNil()) ThrowWrongType(value, kObjectType);
  CheckStack();
  const auto to_string = SlotsOf(value).to_string;
  return to_string != nullptr ? to_string(value) : DefaultToString(value);
}

Value Str(Value value) { return value.IsNil() ? EmptyString() : ToString(value); }

Value ConcatenateStrings(Values values) {
  if (values.size <= 1) return values.empty() ? EmptyString() : Str(values[0]);
  if (const Value joined = ConcatenateIfAllStrings(values); !joined.IsNil()) return joined;
  TextBuilder text;
  for (const Value value : values) {
    if (!value.IsNil()) text.AppendValue(value);
  }
  return text.Finish();
}

}  // namespace kiln
