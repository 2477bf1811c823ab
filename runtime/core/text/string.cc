// The types String and Character, making Strings, and `str`.
#include "runtime/core/text/string.h"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "runtime/core/equality.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/comparison.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

constinit StaticString empty_string("");

// A Latin-1 String with room for this many blocks.
template <size_t kBlocks>
KILN_INLINE String* AllocateShortString(size_t length) {
  auto* string = static_cast<String*>(Allocate(sizeof(String) + kBlocks * kBlockBytes));
  *string = {{&kStringType}, static_cast<uint32_t>(length), false, 0};
  return string;
}

// `units` has zeros after the first `length`.
KILN_INLINE Value StringOfBlock(Lanes<uint8_t> units, size_t length) {
  String* string = AllocateShortString<1>(length);
  StoreBlock(units, string + 1);
  return string;
}

// For text that is wide, or longer than a block.
[[gnu::noinline]] Value CopyLargerText(TextView text) {
  if (!text.is_wide() && text.size() <= 2 * kBlockBytes) {
    String* string = AllocateShortString<2>(text.size());
    auto* units = reinterpret_cast<uint8_t*>(string + 1);
    const size_t last = text.size() - kBlockBytes;
    StoreBlock(LoadBlock(text.narrow()), units);
    StoreBlock(LoadBlock(text.narrow() + last), units + last);
    return string;
  }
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

KILN_INLINE Value CopyText(TextView text) {
  if (text.is_wide() || text.size() > kBlockBytes) return CopyLargerText(text);
  return StringOfBlock(LoadPartialBlock(text.narrow(), text.size()), text.size());
}

Value StringOfUnit(char16_t unit) {
  if (unit > kMaxLatin1) return CopyLargerText({&unit, 1, true});
  return StringOfBlock(Lanes<uint8_t>{static_cast<uint8_t>(unit)}, 1);
}

// 31 to the powers from 16 down to 0, and then zeros.
constexpr auto kHashWeights = [] {
  std::array<uint32_t, 2 * kBlockBytes + 1> weights{};
  weights[kBlockBytes] = 1;
  for (size_t i = kBlockBytes; i > 0; --i) weights[i - 1] = 31 * weights[i];
  return weights;
}();

// The units of a block are weighed side by side, and none waits for the one before.
template <typename Unit>
int32_t HashUnits(const Unit* units, size_t count) {
  constexpr size_t kLanes = kBlockBytes / sizeof(Unit);
  uint32_t hash = 0;
  for (size_t i = 0; i < count; i += kLanes) {
    const uint32_t* weights = &kHashWeights[kBlockBytes - std::min(kLanes, count - i)];
    Unit block[kLanes];
    StoreBlock(LoadUpToBlock(units + i, count - i), block);
    uint32_t sum = 0;
    for (size_t lane = 0; lane < kLanes; ++lane) sum += weights[lane + 1] * block[lane];
    hash = hash * weights[0] + sum;
  }
  return static_cast<int32_t>(hash);
}

[[gnu::noinline]] int64_t ComputeHashCode(Value string) {
  auto* text = string.As<String>();
  const int32_t hash =
      text->is_wide ? HashUnits(reinterpret_cast<const uint16_t*>(text->wide()), text->length)
                    : HashUnits(text->narrow(), text->length);
  __atomic_store_n(&text->cached_hash_code, hash, __ATOMIC_RELAXED);
  return hash;
}

Value DefaultToString(Value value) {
  char suffix[sizeof "@ffffffff"];
  std::snprintf(suffix, sizeof suffix, "@%x", static_cast<uint32_t>(HashCode(value)));
  TextBuilder text;
  text.AppendUtf8(ClassOf(value)->name);
  text.AppendAscii(suffix);
  return text.Finish();
}

[[gnu::noinline]] Value OtherToString(Value value) {
  if (value.IsChar()) return StringOfUnit(value.AsChar());
  if (value.IsNil()) ThrowWrongType(value, kObjectType);
  CheckStack();
  const auto to_string = SlotsOf(value).to_string;
  return to_string != nullptr ? to_string(value) : DefaultToString(value);
}

// Joins Strings and nils with one allocation.
Value ConcatenateExactly(Values strings, size_t length, bool is_wide) {
  String* joined = AllocateString(length, is_wide);
  auto* next = reinterpret_cast<uint8_t*>(joined + 1);
  for (const Value string : strings) {
    if (string.IsNil()) continue;
    const TextView part = ViewOf(string);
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
  // Only scanned cells are allocated in line, and a short one is quick to scan.
  constexpr size_t kShortStringBytes = 48;
  const size_t blocks = ((length << is_wide) + kBlockBytes - 1) / kBlockBytes;
  const size_t bytes = sizeof(String) + blocks * kBlockBytes;
  auto* string = static_cast<String*>(bytes <= kShortStringBytes ? Allocate(bytes)
                                                                 : AllocatePointerFree(bytes));
  *string = {{&kStringType}, static_cast<uint32_t>(length), is_wide, 0};
  return string;
}

Value CopyToString(TextView text) { return CopyText(text); }

Value EmptyString() { return &empty_string; }

Value Substring(Value string, int64_t start, int64_t end) {
  const TextView text = ViewOf(string);
  CheckTextRange(start, end, text.size());
  if (static_cast<size_t>(end - start) == text.size()) return string;
  return start == end ? EmptyString() : CopyText(text.Slice(start, end));
}

int64_t StringHashCode(Value string) {
  const int32_t hash = __atomic_load_n(&string.As<String>()->cached_hash_code, __ATOMIC_RELAXED);
  if (hash != 0) return hash;
  KILN_TAIL_CALL return ComputeHashCode(string);
}

bool StringsEqual(Value a, Value b) { return StringsEqualInline(a, b); }

int64_t CompareStrings(Value a, Value b) { return CompareStringsInline(a, b); }

Value ToString(Value value) {
  if (IsString(value)) return value;
  KILN_TAIL_CALL return OtherToString(value);
}

Value Str(Value value) {
  if (value.IsNil()) return EmptyString();
  KILN_TAIL_CALL return ToString(value);
}

Value ConcatenateStrings(Values values) {
  if (values.size <= 1) return values.empty() ? EmptyString() : Str(values[0]);
  size_t length = 0;
  bool is_wide = false;
  bool has_only_strings = true;
  for (const Value value : values) {
    if (IsString(value)) {
      length += value.As<String>()->length;
      is_wide |= value.As<String>()->is_wide;
    } else if (!value.IsNil()) {
      has_only_strings = false;
    }
  }
  // Short parts are quicker to gather where a whole block fits behind each, and to copy again.
  char16_t room[128];
  const size_t wanted = length + kBlockBytes * (has_only_strings ? 1 : values.size);
  if (has_only_strings && (is_wide || wanted > sizeof room)) {
    return ConcatenateExactly(values, length, is_wide);
  }
  TextBuilder text(room);
  text.Reserve(std::min(wanted, kMaxStringLength), is_wide);
  for (const Value value : values) {
    if (IsString(value) && text.AppendInPlace(ViewOf(value))) continue;
    if (!value.IsNil()) text.AppendValue(value);
  }
  return CopyText(text.view());
}

}  // namespace kiln
