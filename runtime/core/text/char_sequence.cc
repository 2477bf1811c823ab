// Checked access to text.
#include "runtime/core/text/char_sequence.h"

#include <algorithm>
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/heap/weak_table.h"
#include "runtime/core/text/search.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

[[gnu::noinline]] Value OtherSequenceToString(Value sequence) {
  const Slots& slots = SlotsOf(CheckReceiver(sequence, kCharSequenceType));
  const int64_t length = slots.length(sequence);
  const Value whole = ToString(sequence);
  if (IsString(whole) && StringLength(whole) == length) return whole;
  // A user's type need not override toString.
  TextBuilder text;
  for (int64_t i = 0; i < length; ++i) text.Append(slots.char_at(sequence, i));
  return text.Finish();
}

// `found` is the first place of `target`.
[[gnu::noinline]] Value ReplaceFrom(int64_t found, TextView text, TextView target,
                                    TextView replacement) {
  char16_t room[128];
  TextBuilder result(room);
  result.Reserve(std::min(text.size() + text.size() / 8, kMaxStringLength), text.is_wide());
  size_t copied = 0;
  while (found >= 0) {
    result.AppendText(text.Slice(copied, found));
    result.AppendText(replacement);
    copied = found + target.size();
    // The empty text occurs once at every index.
    found = copied == text.size() ? -1 : text.Find(target, copied + target.empty());
  }
  result.AppendText(text.From(copied));
  return result.Finish();
}

// The same for Latin-1, with a short `target` that is not empty and a short `replacement`. Each
// block is copied as it is searched, and what follows a match in it is written over.
[[gnu::noinline]] Value ReplaceShortFrom(size_t found, TextView text, TextView target,
                                         TextView replacement) {
  constexpr size_t kRun = 1024;
  uint8_t run[kRun + 2 * kBlockBytes];
  uint8_t* out = run;
  TextBuilder result;
  const Sieve<uint8_t> sieve(text, target);
  const ShortText wanted(target);
  const ShortText substitute(replacement);
  const size_t end = text.size() - target.size() + 1;
  const auto flush = [&] {
    result.Reserve(std::min(text.size() + text.size() / 8, kMaxStringLength), false);
    result.AppendText({run, static_cast<size_t>(std::exchange(out, run) - run), false});
  };
  size_t next = 0;
  if (found >= kRun) {
    flush();
    result.AppendText(text.Slice(0, next = found));
  }
  while (next < end) {
    StoreBlock(LoadUpToBlock(text.narrow() + next, text.size() - next), out);
    const LaneSet<uint8_t> places = sieve.AtNext(next, end);
    if (places.empty()) {
      const size_t passed = std::min(kBlockBytes, end - next);
      next += passed;
      out += passed;
    } else if (const size_t gap = places.first(); wanted.IsAt(text.narrow() + next + gap)) {
      next += gap + target.size();
      out = substitute.WriteTo(out + gap);
    } else {
      next += gap + 1;
      out += gap + 1;
    }
    if (KILN_UNLIKELY(out >= run + kRun)) flush();
  }
  out = ShortText(text.From(next)).WriteTo(out);
  if (result.size() == 0) return CopyToString({run, static_cast<size_t>(out - run), false});
  flush();
  return result.Finish();
}

template <typename Unit>
Value ReplaceInBlocks(TextView text, Unit target, Unit replacement) {
  String* result = AllocateString(text.size(), text.is_wide());
  const auto* units = reinterpret_cast<const Unit*>(text.narrow());
  const Unit change = target ^ replacement;
  for (size_t i = 0; i < text.size(); i += kBlockBytes / sizeof(Unit)) {
    const Lanes<Unit> block = LoadUpToBlock(units + i, text.size() - i);
    StoreBlock(block ^ (__builtin_bit_cast(Lanes<Unit>, block == target) & change),
               reinterpret_cast<Unit*>(result + 1) + i);
  }
  return result;
}

}  // namespace

Value CharSequenceToString(Value sequence) {
  if (IsString(sequence)) return sequence;
  KILN_TAIL_CALL return OtherSequenceToString(sequence);
}

TextView ViewOfChars(Value array) {
  auto* chars = Expect<Array>(array, kCharArrayType);
  return {chars->elements<char16_t>(), static_cast<size_t>(chars->length), true};
}

Value NewCharArray(TextView text) {
  Array* chars = NewArray(kCharArrayType, text.size());
  text.CopyTo(chars->elements<char16_t>(), true);
  return chars;
}

char32_t CheckedCodePointAt(TextView text, int64_t index) {
  if (static_cast<uint64_t>(index) >= text.size()) ThrowStringIndex(index, text.size());
  return text.CodePointAt(index);
}

char32_t CheckedCodePointBefore(TextView text, int64_t index) {
  if (static_cast<uint64_t>(index - 1) >= text.size()) ThrowStringIndex(index - 1, text.size());
  return text.CodePointBefore(index);
}

int64_t CodePointCount(TextView text, int64_t start, int64_t end) {
  CheckTextRange(start, end, text.size(), kIndexOutOfBoundsExceptionType);
  const TextView part = text.Slice(start, end);
  int64_t count = 0;
  for (size_t i = 0; i < part.size(); i += UnitCount(part.CodePointAt(i))) ++count;
  return count;
}

int64_t OffsetByCodePoints(TextView text, int64_t index, int64_t offset) {
  const auto size = static_cast<int64_t>(text.size());
  CheckTextRange(index, index, size, kIndexOutOfBoundsExceptionType);
  for (; offset > 0 && index < size; --offset) index += UnitCount(text.CodePointAt(index));
  for (; offset < 0 && index > 0; ++offset) index -= UnitCount(text.CodePointBefore(index));
  if (offset != 0) ThrowNew(kIndexOutOfBoundsExceptionType, "The text has too few code points");
  return index;
}

void GetChars(TextView text, int64_t start, int64_t end, Value array, int64_t array_start) {
  if (KILN_UNLIKELY(start < 0 || start > end || end > std::ssize(text))) {
    CheckTextRange(start, end, std::ssize(text));
  }
  auto* chars = Expect<Array>(array, kCharArrayType);
  const int64_t count = end - start;
  if (KILN_UNLIKELY(array_start < 0 || array_start + count > chars->length)) {
    CheckTextRange(array_start, array_start + count, chars->length);
  }
  char16_t* place = chars->elements<char16_t>() + array_start;
  if (text.is_wide()) return text.Slice(start, end).CopyTo(place, true);
  Widen(text.narrow() + start, count, place);
}

CodePointText::CodePointText(int64_t point) : size_(UnitCount(point)) {
  if (!IsCodePoint(point)) {
    ThrowNew(kIllegalArgumentExceptionType, "Not a valid Unicode code point: 0x%X",
             static_cast<unsigned>(point));
  }
  units_[0] = size_ == 1 ? static_cast<char16_t>(point) : HighSurrogate(point);
  units_[1] = LowSurrogate(point);
}

Value StringIntern(Value string) {
  static constinit WeakTable strings(
      [](Value text) { return static_cast<int32_t>(StringHashCode(text)); }, StringsEqual);
  return strings.Intern(string);
}

Value ReplaceText(Value string, TextView target, TextView replacement) {
  const TextView text = ViewOf(string);
  const int64_t found = target.size() == 1 ? text.FindUnit(target[0]) : text.Find(target);
  if (found < 0) return string;
  const bool is_short =
      !text.is_wide() && !target.empty() && ShortText::Fits(target) && ShortText::Fits(replacement);
  return is_short ? ReplaceShortFrom(found, text, target, replacement)
                  : ReplaceFrom(found, text, target, replacement);
}

Value ReverseText(TextView text) {
  if (text.is_wide()) {
    TextBuilder reversed;
    reversed.AppendText(text);
    reversed.Reverse();
    return reversed.Finish();
  }
  constexpr size_t kWord = sizeof(uint64_t);
  String* reversed = AllocateString(text.size(), false);
  auto* out = reinterpret_cast<uint8_t*>(reversed + 1);
  if (text.size() < kWord) {
    std::reverse_copy(text.narrow(), text.narrow() + text.size(), out);
    return reversed;
  }
  const auto move_word = [=](size_t index) {
    uint64_t word;
    std::memcpy(&word, text.narrow() + text.size() - index - kWord, kWord);
    StoreBlock(__builtin_bswap64(word), out + index);
  };
#pragma GCC unroll 1
  for (size_t i = 0; i + kWord < text.size(); i += kWord) move_word(i);
  move_word(text.size() - kWord);
  return reversed;
}

Value ReplaceUnit(Value string, char16_t target, char16_t replacement) {
  const TextView text = ViewOf(string);
  if (text.FindUnit(target) < 0) return string;
  // The result may have another width.
  if (text.is_wide() ? target > kMaxLatin1 && replacement <= kMaxLatin1
                     : replacement > kMaxLatin1) {
    return ReplaceText(string, {&target, 1, true}, {&replacement, 1, true});
  }
  return text.is_wide() ? ReplaceInBlocks<uint16_t>(text, target, replacement)
                        : ReplaceInBlocks<uint8_t>(text, target, replacement);
}

}  // namespace kiln
