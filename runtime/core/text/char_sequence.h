// What the members of String, StringBuilder and Character share: checked access to the text of any
// CharSequence or char array.
#pragma once

#include "runtime/core/text/text_view.h"

namespace kiln {

// The present text of a CharSequence as a String. Throws for anything else.
Value CharSequenceToString(Value sequence);
inline TextView ViewOfSequence(Value sequence) {
  return ViewOf(KILN_LIKELY(IsString(sequence)) ? sequence : CharSequenceToString(sequence));
}
// Throws unless `array` is a char array.
TextView ViewOfChars(Value array);
Value NewCharArray(TextView text);

// The members of the same names, which check their indices.
char32_t CheckedCodePointAt(TextView text, int64_t index);
char32_t CheckedCodePointBefore(TextView text, int64_t index);
int64_t CodePointCount(TextView text, int64_t start, int64_t end);
int64_t OffsetByCodePoints(TextView text, int64_t index, int64_t offset);
void GetChars(TextView text, int64_t start, int64_t end, Value array, int64_t array_start);

// The one or two units of a code point. The constructor throws if it is given no code point.
class CodePointText {
 public:
  explicit CodePointText(int64_t point);
  TextView view() const { return {units_, size_, true}; }

 private:
  char16_t units_[2];
  size_t size_;
};

constexpr bool IsCodePoint(int64_t number) { return number >= 0 && number <= kMaxCodePoint; }

// The one String of this text that lives for ever.
Value StringIntern(Value string);

// A String with every occurrence of `target` replaced.
Value ReplaceText(Value string, TextView target, TextView replacement);
Value ReplaceUnit(Value string, char16_t target, char16_t replacement);
// A String of the text backwards. Surrogate pairs stay in order.
Value ReverseText(TextView text);

}  // namespace kiln
