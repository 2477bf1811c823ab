// StringBuilder and StringBuffer, which differ only in name: threads take turns with either.
#include "runtime/core/text/string_builder.h"

#include <algorithm>
#include <cinttypes>
#include <new>

#include "runtime/core/fast_paths.h"
#include "runtime/core/memory.h"
#include "runtime/core/race_guard.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {
namespace {

struct Builder : Object {
  TextBuilder text;
  RaceGuard guard;
};

// The text of a builder, locked for as long as this lives. No program code may run meanwhile.
class Held {
 public:
  KILN_INLINE explicit Held(Value builder)
      : builder_(*builder.As<Builder>()), turn_(builder_.guard) {}

  TextBuilder* operator->() const { return &builder_.text; }
  int64_t size() const { return builder_.text.size(); }
  void CheckIndex(int64_t index) const {
    if (index < 0 || index >= size()) ThrowStringIndex(index, size());
  }

 private:
  Builder& builder_;
  Turn turn_;
};

[[gnu::noinline]] Value AppendCharSlowly(Value builder, char16_t unit) {
  Held(builder)->Append(unit);
  return builder;
}

Builder* NewBuilder(const Type& type) {
  auto* builder = new (Allocate(sizeof(Builder))) Builder{{&type}, {}, {}};
  builder->guard.Adopt();
  return builder;
}

// The capacity is a hint that a TextBuilder has no need of.
Value CheckCapacity(Value builder, int64_t capacity) {
  if (capacity < 0) ThrowNew(kNegativeArraySizeExceptionType, "%" PRId64, capacity);
  return builder;
}

TextView TextOf(Value value) {
  const Value text = value.IsNil() ? kNil : ToString(value);
  return text.IsNil() ? std::string_view("null") : ViewOf(text);
}

TextView SequenceText(Value sequence) {
  return sequence.IsNil() ? TextOf(kNil) : ViewOf(CharSequenceToString(sequence));
}

TextView CheckedSlice(TextView text, int64_t start, int64_t end) {
  CheckTextRange(start, end, text.size(), kIndexOutOfBoundsExceptionType);
  return text.Slice(start, end);
}

// As on the JVM, `end` may lie beyond the text.
Value ReplaceRange(Value self, int64_t start, int64_t end, TextView replacement) {
  const Held text(self);
  end = std::min(end, text.size());
  CheckTextRange(start, end, text.size());
  text->Replace(start, end, replacement);
  return self;
}

Value Insert(Value self, int64_t index, TextView text) {
  return ReplaceRange(self, index, index, text);
}

}  // namespace

Value AppendToBuilder(Value builder, TextView text) {
  if (!IsBuilder(builder)) ThrowWrongType(builder, kStringBuilderType);
  Held(builder)->AppendText(text);
  return builder;
}

Value NewStringBuilder() { return NewBuilder(kStringBuilderType); }
Value NewStringBuilderSized(int64_t capacity) {
  return CheckCapacity(NewStringBuilder(), capacity);
}
Value NewStringBuilderOf(Value text) {
  return AppendToBuilder(NewStringBuilder(), ViewOf(CharSequenceToString(text)));
}
Value NewStringBuffer() { return NewBuilder(kStringBufferType); }
Value NewStringBufferSized(int64_t capacity) { return CheckCapacity(NewStringBuffer(), capacity); }
Value NewStringBufferOf(Value text) {
  return AppendToBuilder(NewStringBuffer(), ViewOf(CharSequenceToString(text)));
}

Value BuilderAppendChar(Value self, char16_t unit) {
  Builder& builder = *self.As<Builder>();
  if (KILN_LIKELY(builder.guard.EnterAsMaker())) {
    const bool had_room = builder.text.AppendInPlace(unit);
    builder.guard.LeaveAsMaker();
    if (KILN_LIKELY(had_room)) return self;
  }
  KILN_TAIL_CALL return AppendCharSlowly(self, unit);
}
Value BuilderAppendLong(Value self, int64_t number) {
  Held(self)->AppendLong(number);
  return self;
}
Value BuilderAppendObject(Value self, Value value) {
  if (IsString(value)) {
    Held(self)->AppendString(value);
    return self;
  }
  if (value.IsChar()) return BuilderAppendChar(self, value.AsChar());
  if (value.IsFixnum()) return BuilderAppendLong(self, value.AsFixnum());
  return AppendToBuilder(self, TextOf(value));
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
  return AppendToBuilder(self, CodePointText(point).view());
}

Value BuilderInsertObject(Value self, int64_t index, Value value) {
  return Insert(self, index, TextOf(value));
}
Value BuilderInsertChar(Value self, int64_t index, char16_t unit) {
  return Insert(self, index, {&unit, 1, true});
}
Value BuilderInsertBoolean(Value self, int64_t index, bool truth) {
  return Insert(self, index, TextOf(BoxBoolean(truth)));
}
Value BuilderInsertLong(Value self, int64_t index, int64_t number) {
  return Insert(self, index, TextOf(BoxLong(number)));
}
Value BuilderInsertFloat(Value self, int64_t index, double number) {
  return Insert(self, index, TextOf(BoxFloat(number)));
}
Value BuilderInsertDouble(Value self, int64_t index, double number) {
  return Insert(self, index, TextOf(BoxDouble(number)));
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
  const Held text(self);
  text.CheckIndex(index);
  text->Replace(index, index + 1, {});
  return self;
}
Value BuilderReverse(Value self) {
  Held(self)->Reverse();
  return self;
}
void BuilderSetCharAt(Value self, int64_t index, char16_t unit) {
  const Held text(self);
  text.CheckIndex(index);
  text->Set(index, unit);
}
void BuilderSetLength(Value self, int64_t length) {
  const Held text(self);
  if (length < 0) ThrowStringIndex(length, text.size());
  text->Resize(length);
}
void BuilderEnsureCapacity(Value self, int64_t capacity) {
  Held(self)->Reserve(std::max<int64_t>(capacity, 0), false);
}

Value BuilderToString(Value self) { return Held(self)->Finish(); }
int64_t BuilderLength(Value self) { return Held(self).size(); }
char16_t BuilderCharAt(Value self, int64_t index) {
  const Held text(self);
  text.CheckIndex(index);
  return text->At(index);
}
Value BuilderSubstring(Value self, int64_t start, int64_t end) {
  const Held text(self);
  CheckTextRange(start, end, text.size());
  return CopyToString(text->view().Slice(start, end));
}
Value BuilderSubstringFrom(Value self, int64_t start) {
  return BuilderSubstring(self, start, BuilderLength(self));
}
int64_t BuilderCodePointAt(Value self, int64_t index) {
  return CheckedCodePointAt(Held(self)->view(), index);
}
int64_t BuilderCodePointBefore(Value self, int64_t index) {
  return CheckedCodePointBefore(Held(self)->view(), index);
}
int64_t BuilderCodePointCount(Value self, int64_t start, int64_t end) {
  return CodePointCount(Held(self)->view(), start, end);
}
void BuilderGetChars(Value self, int64_t start, int64_t end, Value array, int64_t array_start) {
  GetChars(Held(self)->view(), start, end, array, array_start);
}
int64_t BuilderOffsetByCodePoints(Value self, int64_t index, int64_t offset) {
  return OffsetByCodePoints(Held(self)->view(), index, offset);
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
  for (int64_t i = 0; i < count && !text.empty(); ++i) Held(self)->AppendText(text);
  return self;
}
Value BuilderRepeatCodePoint(Value self, int64_t point, int64_t count) {
  return BuilderRepeat(self, CopyToString(CodePointText(point).view()), count);
}
void BuilderTrim(Value /*self*/) {}
int64_t BuilderIndexOfFrom(Value self, Value part, int64_t from) {
  return Held(self)->view().Find(ViewOf(part), from);
}
int64_t BuilderIndexOf(Value self, Value part) { return BuilderIndexOfFrom(self, part, 0); }
int64_t BuilderLastIndexOfFrom(Value self, Value part, int64_t from) {
  return Held(self)->view().FindLast(ViewOf(part), from);
}
int64_t BuilderLastIndexOf(Value self, Value part) {
  return BuilderLastIndexOfFrom(self, part, INT32_MAX);
}

namespace {

constexpr Slots kBuilderSlots{
    .to_string = BuilderToString,
    .compare_to =
        [](Value self, Value other) {
          return CompareStrings(BuilderToString(self),
                                BuilderToString(CheckReceiver(other, *TypeOf(self))));
        },
    .length = BuilderLength,
    .char_at = BuilderCharAt,
    .sub_sequence = BuilderSubstring,
};
constexpr InterfaceSet kBuilderInterfaces =
    kCharSequence | kAppendable | kComparable | kSerializable;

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

constinit const Type kStringBuilderType{
    .name = "java.lang.StringBuilder", .interfaces = kBuilderInterfaces, .slots = &kBuilderSlots};
constinit const Type kStringBufferType{
    .name = "java.lang.StringBuffer", .interfaces = kBuilderInterfaces, .slots = &kBuilderSlots};

KILN_MODULE(StringBuilder, kClasses);

}  // namespace kiln
