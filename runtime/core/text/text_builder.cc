// Growing and editing a TextBuilder.
#include "runtime/core/text/text_builder.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/fast_paths.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/digits.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

void ReverseBytes(uint8_t* first, uint8_t* end) {
  constexpr ptrdiff_t kWord = sizeof(uint64_t);
  // The last two words may overlap.
  for (; end - first >= kWord; first += kWord, end -= kWord) {
    uint64_t front, back;
    std::memcpy(&front, first, kWord);
    std::memcpy(&back, end - kWord, kWord);
    StoreBlock(__builtin_bswap64(back), first);
    StoreBlock(__builtin_bswap64(front), end - kWord);
  }
  if (first < end) std::reverse(first, end);
}

}  // namespace

void TextBuilder::Grow(size_t size, bool needs_wide) {
  if (size > kMaxStringLength) ThrowTextTooLong();
  // Widening goes from the end, so that it overwrites only what it has read.
  if (const size_t most = std::max(size, size_); needs_wide && !is_wide_ && 2 * most <= capacity_) {
    for (size_t i = size_; i-- > 0;) reinterpret_cast<char16_t*>(bytes())[i] = bytes()[i];
    capacity_ /= 2;
    is_wide_ = true;
    return;
  }
  const bool as_wide = is_wide_ || needs_wide;
  const size_t wanted = size > capacity_ ? std::max(size, 2 * capacity_) : capacity_;
  const size_t capacity = std::clamp(wanted, kInlineUnits, kMaxStringLength);
  auto* grown = static_cast<uint8_t*>(AllocatePointerFree(capacity << as_wide));
  view().CopyTo(grown, as_wide);
  heap_ = grown;
  capacity_ = capacity;
  is_wide_ = as_wide;
}

void TextBuilder::AppendCodePoint(char32_t point) {
  if (point < kFirstSupplementary) return Append(point);
  Append(HighSurrogate(point));
  Append(LowSurrogate(point));
}

[[gnu::noinline]] void TextBuilder::AppendAnyText(TextView text) {
  Reserve(size_ + text.size(), false);
  // The text of a char[] is mostly Latin-1, so it is narrowed on trust.
  if (!text.is_wide() || is_wide_ || !Narrow(text.wide(), text.size(), bytes() + size_)) {
    Reserve(size_ + text.size(), text.is_wide());
    text.CopyTo(bytes() + (size_ << is_wide_), is_wide_);
  }
  size_ += text.size();
}

void TextBuilder::AppendText(TextView text) {
  if (AppendInPlace(text)) return;
  KILN_TAIL_CALL return AppendAnyText(text);
}

void TextBuilder::AppendLong(int64_t number) {
  if (!is_wide_ && size_ + kNumberRoom <= capacity_) {
    auto* start = reinterpret_cast<char*>(bytes());
    size_ = WriteLong(number, start + size_) - start;
    return;
  }
  char digits[kNumberRoom];
  AppendAscii({digits, WriteLong(number, digits)});
}

void TextBuilder::AppendValue(Value value) {
  if (IsString(value) && AppendInPlace(ViewOf(value))) return;
  if (value.IsChar() && AppendInPlace(value.AsChar())) return;
  KILN_TAIL_CALL return AppendOtherValue(value);
}

[[gnu::noinline]] void TextBuilder::AppendOtherValue(Value value) {
  if (IsString(value)) return AppendAnyText(ViewOf(value));
  if (value.IsChar()) return Append(value.AsChar());
  if (value.IsFixnum()) return AppendLong(value.AsFixnum());
  if (value.IsSmall(SmallKind::kInteger)) return AppendLong(value.AsSmallInteger());
  if (IsKeyword(value) || IsSymbol(value)) {
    const Name& name = *value.As<Name>();
    if (IsKeyword(value)) Append(':');
    if (!name.ns.IsNil()) {
      AppendString(name.ns);
      Append('/');
    }
    return AppendString(name.name);
  }
  const Value text = value.IsNil() ? kNil : ToString(value);
  if (text.IsNil()) return AppendAscii("null");
  AppendString(text);
}

void TextBuilder::Set(size_t index, char16_t unit) {
  Reserve(size_, unit > kMaxLatin1);
  Store(index, unit);
}

void TextBuilder::Replace(size_t start, size_t end, TextView text) {
  const size_t new_size = size_ - (end - start) + text.size();
  if (!is_wide_ && ShortText::Fits(text) && size_ - end <= kBlockBytes &&
      start + text.size() + kBlockBytes <= capacity_) {
    const ShortText tail(view().From(end));
    tail.WriteTo(ShortText(text).WriteTo(bytes() + start));
    size_ = new_size;
    return;
  }
  Reserve(new_size, text.is_wide() && !text.FitsLatin1());
  view().From(end).CopyTo(bytes() + ((start + text.size()) << is_wide_), is_wide_);
  text.CopyTo(bytes() + (start << is_wide_), is_wide_);
  size_ = new_size;
}

void TextBuilder::Resize(size_t size) {
  Reserve(size, false);
  if (size > size_) std::memset(bytes() + (size_ << is_wide_), 0, (size - size_) << is_wide_);
  size_ = size;
}

void TextBuilder::Reverse() {
  if (!is_wide_) return ReverseBytes(bytes(), bytes() + size_);
  auto* units = reinterpret_cast<char16_t*>(bytes());
  std::reverse(units, units + size_);
  for (size_t i = 0; i + 1 < size_; ++i) {
    if (IsLowSurrogate(units[i]) && IsHighSurrogate(units[i + 1])) {
      std::swap(units[i], units[i + 1]);
      ++i;
    }
  }
}

}  // namespace kiln
