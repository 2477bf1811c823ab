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
#include "runtime/core/text/backward_writer.h"
#include "runtime/core/text/comparison.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

constinit StaticString empty_string("");

// `units` has zeros after the first `length`.
KILN_INLINE Value StringOfBlock(Lanes<uint8_t> units, size_t length) {
  String* string = AllocateShortString<1>(length);
  StoreBlock(units, string + 1);
  return string;
}

// For wide text that would fit a block as Latin-1.
KILN_INLINE Value CopyFewWideUnits(TextView text) {
  constexpr size_t kLanes = kBlockBytes / sizeof(uint16_t);
  const auto* units = reinterpret_cast<const uint16_t*>(text.wide());
  const size_t half = std::min(text.size(), kLanes);
  const Lanes<uint16_t> front = LoadPartialBlock(units, half);
  const Lanes<uint16_t> back = LoadPartialBlock(units + half, text.size() - half);
  if (!HoldsInSomeLane((front | back) > uint16_t{kMaxLatin1})) {
    const auto narrowed = [](Lanes<uint16_t> block) {
      return __builtin_bit_cast(uint64_t, __builtin_convertvector(block, Lanes<uint8_t, kLanes>));
    };
    const Lanes<uint64_t> words = {narrowed(front), narrowed(back)};
    return StringOfBlock(__builtin_bit_cast(Lanes<uint8_t>, words), text.size());
  }
  String* string = AllocateShortString<2>(text.size(), true);
  StoreBlock(front, string + 1);
  StoreBlock(back, reinterpret_cast<uint16_t*>(string + 1) + kLanes);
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
  if (text.is_wide() && text.size() <= kBlockBytes) return CopyFewWideUnits(text);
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

constexpr std::array<uint32_t, kBlockBytes + 1> PowersOf(uint32_t base) {
  std::array<uint32_t, kBlockBytes + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = base * powers[i - 1];
  return powers;
}
constexpr auto kHashWeights = PowersOf(31);
// Multiplying by these undoes multiplying by those.
constexpr auto kInverseHashWeights = PowersOf(0xBDEF'7BDF);
static_assert(kHashWeights[1] * kInverseHashWeights[1] == 1);

// The hash of the units in each quarter of a block.
KILN_INLINE Lanes<uint32_t> HashQuarters(Lanes<uint16_t> units, uint32_t weight = 31) {
  const auto pairs = __builtin_bit_cast(Lanes<uint32_t>, units);
  return (pairs & 0xFFFF) * weight + (pairs >> 16);
}
KILN_INLINE Lanes<uint32_t> HashQuarters(Lanes<uint8_t> units) {
  const auto pairs = __builtin_bit_cast(Lanes<uint16_t>, units);
  return HashQuarters((pairs & 0xFF) * 31 + (pairs >> 8), kHashWeights[2]);
}

// The quarters of the blocks are summed side by side. The zeros that fill the last block each
// multiply the hash by 31, which is undone at the end.
template <typename Unit>
int32_t HashUnits(const Unit* units, size_t count) {
  constexpr size_t kLanes = kBlockBytes / sizeof(Unit);
  Lanes<uint32_t> sums = {};
#pragma GCC unroll 1
  for (; count > kLanes; count -= kLanes, units += kLanes) {
    sums = (sums + HashQuarters(LoadBlock(units))) * kHashWeights[kLanes];
  }
  sums += HashQuarters(LoadPartialBlock(units, count));
  constexpr size_t kQuarter = kLanes / 4;
  const uint32_t padded = sums[0] * kHashWeights[3 * kQuarter] +
                          sums[1] * kHashWeights[2 * kQuarter] + sums[2] * kHashWeights[kQuarter] +
                          sums[3];
  return static_cast<int32_t>(padded * kInverseHashWeights[kLanes - count]);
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

[[gnu::noinline]] Value ConcatenateAny(Values values) {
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
  if (has_only_strings) return ConcatenateExactly(values, length, is_wide);
  char16_t room[128];
  TextBuilder text(room);
  text.Reserve(std::min(length + kBlockBytes * values.size, kMaxStringLength), is_wide);
  for (const Value value : values) {
    if (IsString(value) && text.AppendInPlace(ViewOf(value))) continue;
    if (!value.IsNil()) text.AppendValue(value);
  }
  return text.Finish();
}

// Above kMaxStringLength unless the value is one that BackwardWriter takes.
KILN_INLINE size_t NarrowLengthOf(Value value) {
  if (KILN_LIKELY(IsString(value))) return NarrowLength(*value.As<String>());
  if (value.IsFixnum()) return LongLength(value.AsFixnum());
  if (value.IsNil()) return 0;
  if (value.IsChar() && value.AsChar() <= kMaxLatin1) return 1;
  if (value.IsSmall(SmallKind::kInteger)) return LongLength(value.AsSmallInteger());
  if (IsKeyword(value) || IsSymbol(value)) {
    return NarrowLength(*value.As<Name>()) + (IsKeyword(value) ? 1 : 0);
  }
  return kMaxStringLength + 1;
}

KILN_INLINE void Prepend(Value value, BackwardWriter& writer) {
  if (KILN_LIKELY(IsString(value))) {
    writer.PrependString(*value.As<String>());
  } else if (value.IsObject()) {
    writer.PrependName(*value.As<Name>());
    if (IsKeyword(value)) writer.PrependUnit(':');
  } else if (value.IsChar()) {
    writer.PrependUnit(value.AsChar());
  } else if (!value.IsNil()) {
    writer.PrependNumber(value.IsFixnum() ? value.AsFixnum() : value.AsSmallInteger());
  }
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
  String* string = AllocateStringCell(length << is_wide);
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
  // These cannot come back here, so they need no check of the stack.
  if (value.IsFixnum()) KILN_TAIL_CALL return kLongType.slots->to_string(value);
  if (value.Is(kKeywordType)) KILN_TAIL_CALL return kKeywordType.slots->to_string(value);
  KILN_TAIL_CALL return OtherToString(value);
}

Value Str(Value value) {
  if (value.IsNil()) return EmptyString();
  KILN_TAIL_CALL return ToString(value);
}

Value ConcatenateStrings(Values values) {
  if (values.size <= 1) return values.empty() ? EmptyString() : Str(values[0]);
  size_t length = 0;
  for (const Value value : values) length += NarrowLengthOf(value);
  if (length > kMaxStringLength) KILN_TAIL_CALL return ConcatenateAny(values);
  BackwardWriter writer(length);
  for (size_t i = values.size; i-- > 0;) Prepend(values[i], writer);
  return writer.Finish();
}

}  // namespace kiln
