// The members of StringBuilder and StringBuffer.
#include "runtime/core/text/string_builder.h"

#include <algorithm>
#include <cinttypes>

#include "runtime/core/fast_paths.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/char_sequence.h"

namespace kiln {
namespace {

// The capacity is a hint that a TextBuilder has no need of.
Value CheckCapacity(Value builder, int64_t capacity) {
  if (capacity < 0) ThrowNew(kNegativeArraySizeExceptionType, "%" PRId64, capacity);
  return builder;
}

TextView SequenceText(Value sequence) {
  return sequence.IsNil() ? AppendedText(kNil) : ViewOfSequence(sequence);
}

TextView CheckedSlice(TextView text, int64_t start, int64_t end) {
  CheckTextRange(start, end, text.size(), kIndexOutOfBoundsExceptionType);
  return text.Slice(start, end);
}

// As on the JVM, `end` may lie beyond the text.
Value ReplaceRange(Value self, int64_t start, int64_t end, TextView replacement) {
  const HeldBuilder text(self);
  end = std::min(end, text.size());
  CheckTextRange(start, end, text.size());
  text->Replace(start, end, replacement);
  return self;
}

Value Insert(Value self, int64_t index, TextView text) {
  return ReplaceRange(self, index, index, text);
}

}  // namespace

Value NewStringBuilderSized(int64_t capacity) {
  return CheckCapacity(NewStringBuilder(), capacity);
}
Value NewStringBuilderOf(Value text) {
  return NewBuilderOf(kStringBuilderType, ViewOfSequence(text));
}
Value NewStringBufferSized(int64_t capacity) { return CheckCapacity(NewStringBuffer(), capacity); }
Value NewStringBufferOf(Value text) {
  return NewBuilderOf(kStringBufferType, ViewOfSequence(text));
}

Value BuilderAppendBoolean(Value self, bool truth) {
  return BuilderAppendObject(self, BoxBoolean(truth));
}
Value BuilderAppendFloat(Value self, double number) {
  return BuilderAppendObject(self, BoxFloat(number));
}
Value BuilderAppendDouble(Value self, double number) {
  return BuilderAppendObject(self, BoxDouble(number));
}
Value BuilderAppendSequence(Value self, Value sequence) {
  if (IsString(sequence)) return BuilderAppendObject(self, sequence);
  return AppendToBuilder(self, SequenceText(sequence));
}
Value BuilderAppendSequenceRange(Value self, Value sequence, int64_t start, int64_t end) {
  return AppendToBuilder(self, CheckedSlice(SequenceText(sequence), start, end));
}
Value BuilderAppendChars(Value self, Value chars) {
  return AppendToBuilder(self, ViewOfChars(chars));
}
Value BuilderAppendCharRange(Value self, Value chars, int64_t offset, int64_t count) {
  return AppendToBuilder(self, CheckedSlice(ViewOfChars(chars), offset, offset + count));
}
Value BuilderAppendCodePoint(Value self, int64_t point) {
  if (point == static_cast<char16_t>(point)) return BuilderAppendChar(self, point);
  return AppendToBuilder(self, CodePointText(point).view());
}

Value BuilderInsertObject(Value self, int64_t index, Value value) {
  return Insert(self, index, AppendedText(value));
}
Value BuilderInsertChar(Value self, int64_t index, char16_t unit) {
  return Insert(self, index, {&unit, 1, true});
}
Value BuilderInsertBoolean(Value self, int64_t index, bool truth) {
  return Insert(self, index, AppendedText(BoxBoolean(truth)));
}
Value BuilderInsertLong(Value self, int64_t index, int64_t number) {
  return Insert(self, index, AppendedText(BoxLong(number)));
}
Value BuilderInsertFloat(Value self, int64_t index, double number) {
  return Insert(self, index, AppendedText(BoxFloat(number)));
}
Value BuilderInsertDouble(Value self, int64_t index, double number) {
  return Insert(self, index, AppendedText(BoxDouble(number)));
}
Value BuilderInsertChars(Value self, int64_t index, Value chars) {
  return Insert(self, index, ViewOfChars(chars));
}

Value BuilderReplace(Value self, int64_t start, int64_t end, Value string) {
  return ReplaceRange(self, start, end, ViewOf(string));
}
Value BuilderDelete(Value self, int64_t start, int64_t end) {
  return ReplaceRange(self, start, end, {});
}
Value BuilderDeleteCharAt(Value self, int64_t index) {
  const HeldBuilder text(self);
  text.CheckIndex(index);
  text->Replace(index, index + 1, {});
  return self;
}
Value BuilderReverse(Value self) {
  HeldBuilder(self)->Reverse();
  return self;
}
void BuilderSetCharAt(Value self, int64_t index, char16_t unit) {
  const HeldBuilder text(self);
  text.CheckIndex(index);
  text->Set(index, unit);
}
void BuilderSetLength(Value self, int64_t length) {
  const HeldBuilder text(self);
  if (length < 0) ThrowStringIndex(length, text.size());
  text->Resize(length);
}
void BuilderEnsureCapacity(Value self, int64_t capacity) {
  HeldBuilder(self)->Reserve(std::max<int64_t>(capacity, 0), false);
}

Value BuilderSubstringFrom(Value self, int64_t start) {
  return BuilderSubstring(self, start, BuilderLength(self));
}
int64_t BuilderCodePointAt(Value self, int64_t index) {
  return CheckedCodePointAt(HeldBuilder(self)->view(), index);
}
int64_t BuilderCodePointBefore(Value self, int64_t index) {
  return CheckedCodePointBefore(HeldBuilder(self)->view(), index);
}
int64_t BuilderCodePointCount(Value self, int64_t start, int64_t end) {
  return CodePointCount(HeldBuilder(self)->view(), start, end);
}
void BuilderGetChars(Value self, int64_t start, int64_t end, Value array, int64_t array_start) {
  GetChars(HeldBuilder(self)->view(), start, end, array, array_start);
}
int64_t BuilderOffsetByCodePoints(Value self, int64_t index, int64_t offset) {
  return OffsetByCodePoints(HeldBuilder(self)->view(), index, offset);
}
Value BuilderInsertSequence(Value self, int64_t index, Value sequence) {
  return Insert(self, index, SequenceText(sequence));
}
Value BuilderInsertSequenceRange(Value self, int64_t index, Value sequence, int64_t start,
                                 int64_t end) {
  return Insert(self, index, CheckedSlice(SequenceText(sequence), start, end));
}
Value BuilderInsertCharRange(Value self, int64_t index, Value chars, int64_t offset,
                             int64_t length) {
  return Insert(self, index, CheckedSlice(ViewOfChars(chars), offset, offset + length));
}
Value BuilderRepeat(Value self, Value sequence, int64_t count) {
  if (count < 0) ThrowNew(kIllegalArgumentExceptionType, "count is negative: %" PRId64, count);
  const TextView text = SequenceText(sequence);
  for (int64_t i = 0; i < count && !text.empty(); ++i) HeldBuilder(self)->AppendText(text);
  return self;
}
Value BuilderRepeatCodePoint(Value self, int64_t point, int64_t count) {
  return BuilderRepeat(self, CopyToString(CodePointText(point).view()), count);
}
void BuilderTrim(Value /*self*/) {}
int64_t BuilderIndexOfFrom(Value self, Value part, int64_t from) {
  return HeldBuilder(self)->view().Find(ViewOf(part), from);
}
int64_t BuilderIndexOf(Value self, Value part) { return BuilderIndexOfFrom(self, part, 0); }
int64_t BuilderLastIndexOfFrom(Value self, Value part, int64_t from) {
  return HeldBuilder(self)->view().FindLast(ViewOf(part), from);
}
int64_t BuilderLastIndexOf(Value self, Value part) {
  return BuilderLastIndexOfFrom(self, part, INT32_MAX);
}

namespace {

// clang-format off
#define KILN_BUILDER_MEMBERS(Class) \
  KILN_MEMBER("new()", New##Class), \
  KILN_MEMBER("new(int)", New##Class##Sized), \
  KILN_MEMBER("new(String)", New##Class##Of), \
  KILN_MEMBER("new(CharSequence)", New##Class##Of), \
  KILN_MEMBER(#Class " append(char)", BuilderAppendChar), \
  KILN_MEMBER(#Class " append(boolean)", BuilderAppendBoolean), \
  KILN_MEMBER(#Class " append(long)", BuilderAppendLong), \
  KILN_MEMBER(#Class " append(int)", BuilderAppendLong), \
  KILN_MEMBER(#Class " append(double)", BuilderAppendDouble), \
  KILN_MEMBER(#Class " append(float)", BuilderAppendFloat), \
  KILN_MEMBER(#Class " append(StringBuffer)", BuilderAppendObject), \
KILN_MEMBER(#Class " append(String)", BuilderAppendObject), \
  KILN_MEMBER(#Class " append(char[])", BuilderAppendChars), \
  KILN_MEMBER(#Class " append(CharSequence)", BuilderAppendSequence), \
  KILN_MEMBER(#Class " append(Object)", BuilderAppendObject), \
  KILN_MEMBER(#Class " append(CharSequence, int, int)", BuilderAppendSequenceRange), \
  KILN_MEMBER(#Class " append(char[], int, int)", BuilderAppendCharRange), \
  KILN_MEMBER(#Class " appendCodePoint(int)", BuilderAppendCodePoint), \
  KILN_MEMBER(#Class " insert(int, char)", BuilderInsertChar), \
  KILN_MEMBER(#Class " insert(int, boolean)", BuilderInsertBoolean), \
  KILN_MEMBER(#Class " insert(int, long)", BuilderInsertLong), \
  KILN_MEMBER(#Class " insert(int, int)", BuilderInsertLong), \
  KILN_MEMBER(#Class " insert(int, double)", BuilderInsertDouble), \
  KILN_MEMBER(#Class " insert(int, float)", BuilderInsertFloat), \
  KILN_MEMBER(#Class " insert(int, CharSequence)", BuilderInsertSequence), \
KILN_MEMBER(#Class " insert(int, String)", BuilderInsertObject), \
  KILN_MEMBER(#Class " insert(int, char[])", BuilderInsertChars), \
  KILN_MEMBER(#Class " insert(int, Object)", BuilderInsertObject), \
  KILN_MEMBER(#Class " insert(int, CharSequence, int, int)", BuilderInsertSequenceRange), \
  KILN_MEMBER(#Class " insert(int, char[], int, int)", BuilderInsertCharRange), \
  KILN_MEMBER(#Class " repeat(CharSequence, int)", BuilderRepeat), \
  KILN_MEMBER(#Class " repeat(int, int)", BuilderRepeatCodePoint), \
  KILN_MEMBER("int offsetByCodePoints(int, int)", BuilderOffsetByCodePoints), \
  KILN_MEMBER("void trimToSize()", BuilderTrim), \
  KILN_MEMBER(#Class " replace(int, int, String)", BuilderReplace), \
  KILN_MEMBER(#Class " delete(int, int)", BuilderDelete), \
  KILN_MEMBER(#Class " deleteCharAt(int)", BuilderDeleteCharAt), \
  KILN_MEMBER(#Class " reverse()", BuilderReverse), \
  KILN_MEMBER("void setCharAt(int, char)", BuilderSetCharAt), \
  KILN_MEMBER("void setLength(int)", BuilderSetLength), \
  KILN_MEMBER("void ensureCapacity(int)", BuilderEnsureCapacity), \
  KILN_MEMBER("String toString()", BuilderToString), \
  KILN_MEMBER("int length()", BuilderLength), \
  KILN_MEMBER("char charAt(int)", BuilderCharAt), \
  KILN_MEMBER("String substring(int)", BuilderSubstringFrom), \
  KILN_MEMBER("String substring(int, int)", BuilderSubstring), \
  KILN_MEMBER("int codePointAt(int)", BuilderCodePointAt), \
  KILN_MEMBER("int codePointBefore(int)", BuilderCodePointBefore), \
  KILN_MEMBER("int codePointCount(int, int)", BuilderCodePointCount), \
  KILN_MEMBER("void getChars(int, int, char[], int)", BuilderGetChars), \
  KILN_MEMBER("int indexOf(String)", BuilderIndexOf), \
  KILN_MEMBER("int indexOf(String, int)", BuilderIndexOfFrom), \
  KILN_MEMBER("int lastIndexOf(String)", BuilderLastIndexOf), \
  KILN_MEMBER("int lastIndexOf(String, int)", BuilderLastIndexOfFrom)
// clang-format on
constexpr Member kStringBuilderMembers[] = {KILN_BUILDER_MEMBERS(StringBuilder)};
constexpr Member kStringBufferMembers[] = {KILN_BUILDER_MEMBERS(StringBuffer)};
#undef KILN_BUILDER_MEMBERS

constexpr HostClass kClasses[] = {
    KILN_CLASS(kStringBuilderType, kStringBuilderMembers),
    KILN_CLASS(kStringBufferType, kStringBufferMembers),
};

}  // namespace

KILN_MODULE(StringBuilder, kClasses);

}  // namespace kiln
