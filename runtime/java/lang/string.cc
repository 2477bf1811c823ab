// The members of String and CharSequence. Those that take a regex are in
// java/util/regex/pattern.cc, and `format` is in java/util/formatter.cc.
#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/search.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/nio/charset/charset.h"
#include "runtime/java/util/locale_table.h"

namespace kiln {
namespace {

constexpr int64_t kLastIndex = INT32_MAX;

bool RegionsMatch(bool ignore_case, TextView a, int64_t a_start, TextView b, int64_t b_start,
                  int64_t count) {
  if (a_start < 0 || b_start < 0 || a_start + count > static_cast<int64_t>(a.size()) ||
      b_start + count > static_cast<int64_t>(b.size())) {
    return false;
  }
  if (count <= 0) return true;
  a = a.Slice(a_start, a_start + count);
  b = b.Slice(b_start, b_start + count);
  return ignore_case ? CompareIgnoringCase(a, b) == 0 : a == b;
}

}  // namespace

// Construction

Value StringNewEmpty() { return AllocateString(0, false); }
Value StringNewCopy(Value sequence) { return CopyToString(ViewOfSequence(sequence)); }
Value StringFromChars(Value chars) { return CopyToString(ViewOfChars(chars)); }
Value StringFromCharRange(Value chars, int64_t offset, int64_t count) {
  const TextView text = ViewOfChars(chars);
  CheckTextRange(offset, offset + count, text.size());
  return CopyToString(text.Slice(offset, offset + count));
}

Value StringFromCodePoints(Value points, int64_t offset, int64_t count) {
  CheckTextRange(offset, offset + count, IntArrayLength(points));
  TextBuilder text;
  for (int64_t i = 0; i < count; ++i)
    text.AppendText(CodePointText(IntArrayGet(points, offset + i)).view());
  return text.Finish();
}

Value StringFromByteRangeIn(Value bytes, int64_t offset, int64_t count, Value charset) {
  auto* array = Expect<Array>(bytes, kByteArrayType);
  CheckTextRange(offset, offset + count, array->length);
  return DecodeBytes({array->elements<char>() + offset, static_cast<size_t>(count)}, charset);
}
Value StringFromByteRangeByName(Value bytes, int64_t offset, int64_t count, Value name) {
  return StringFromByteRangeIn(bytes, offset, count, ToCharset(name));
}
Value StringFromBytesByName(Value bytes, Value name) {
  return StringFromByteRangeByName(bytes, 0, ByteArrayLength(bytes), name);
}
Value StringFromByteRange(Value bytes, int64_t offset, int64_t count) {
  return StringFromByteRangeIn(bytes, offset, count, Utf8Charset());
}
Value StringFromBytesIn(Value bytes, Value charset) {
  return StringFromByteRangeIn(bytes, 0, ByteArrayLength(bytes), charset);
}
Value StringFromBytes(Value bytes) { return StringFromBytesIn(bytes, Utf8Charset()); }

Value StringValueOf(Value value) { return value.IsNil() ? NewString("null") : ToString(value); }
Value StringValueOfBoolean(bool truth) { return ToString(BoxBoolean(truth)); }
Value StringValueOfChar(char16_t unit) { return ToString(BoxChar(unit)); }
Value StringValueOfLong(int64_t number) { return ToString(BoxLong(number)); }
Value StringValueOfFloat(double number) { return ToString(BoxFloat(number)); }
Value StringValueOfDouble(double number) { return ToString(BoxDouble(number)); }

Value StringJoin(Value separator, Value items) {
  const TextView between = ViewOfSequence(separator);
  if (items.IsNil()) ThrowWrongType(items, kIterableType);
  TextBuilder text;
  bool is_first = true;
  for (const Value item : Each(items)) {
    if (!std::exchange(is_first, false)) text.AppendText(between);
    text.AppendValue(CheckCast(item, kCharSequenceType));
  }
  return text.Finish();
}

// Access

bool StringIsEmpty(Value self) { return StringLength(self) == 0; }
bool StringIsBlank(Value self) {
  const TextView text = ViewOf(self);
  size_t index = 0;
  while (index < text.size() && IsWhitespace(text[index])) ++index;
  return index == text.size();
}
int64_t StringCodePointAt(Value self, int64_t index) {
  return CheckedCodePointAt(ViewOf(self), index);
}
int64_t StringCodePointBefore(Value self, int64_t index) {
  return CheckedCodePointBefore(ViewOf(self), index);
}
int64_t StringCodePointCount(Value self, int64_t start, int64_t end) {
  return CodePointCount(ViewOf(self), start, end);
}
int64_t StringOffsetByCodePoints(Value self, int64_t index, int64_t offset) {
  return OffsetByCodePoints(ViewOf(self), index, offset);
}
void StringGetChars(Value self, int64_t start, int64_t end, Value array, int64_t array_start) {
  GetChars(ViewOf(self), start, end, array, array_start);
}
Value StringToCharArray(Value self) { return NewCharArray(ViewOf(self)); }
Value StringSubstringFrom(Value self, int64_t start) {
  return Substring(self, start, StringLength(self));
}

Value StringGetBytesByName(Value self, Value name) { return EncodeToArray(self, ToCharset(name)); }
Value StringGetBytes(Value self) { return EncodeToArray(self, Utf8Charset()); }

// Comparison

int64_t StringCompareToIgnoreCase(Value self, Value other) {
  return CompareIgnoringCase(ViewOf(self), ViewOf(other));
}
bool StringEqualsIgnoreCase(Value self, Value other) {
  return !other.IsNil() && StringLength(self) == StringLength(other) &&
         StringCompareToIgnoreCase(self, other) == 0;
}
bool StringContentEquals(Value self, Value other) {
  return StringsEqual(self, CharSequenceToString(other));
}
bool StringRegionMatchesCase(Value self, bool ignore_case, int64_t start, Value other,
                             int64_t other_start, int64_t count) {
  return RegionsMatch(ignore_case, ViewOf(self), start, ViewOf(other), other_start, count);
}
bool StringRegionMatches(Value self, int64_t start, Value other, int64_t other_start,
                         int64_t count) {
  return StringRegionMatchesCase(self, false, start, other, other_start, count);
}

Value StringCaseInsensitiveOrder() {
  static constexpr Slots kSlots{
      .compare = [](Value /*self*/, Value a, Value b) { return StringCompareToIgnoreCase(a, b); }};
  static constexpr Type kType{.name = "java.lang.String$CaseInsensitiveComparator",
                              .interfaces = kComparator | kSerializable,
                              .slots = &kSlots};
  static constexpr Object kOrder{&kType};
  return &kOrder;
}

// Searching

namespace {

// Most such tests fail at the first unit.
KILN_INLINE bool HasAt(Value self, Value part, int64_t index) {
  const String* text = ExpectString(self);
  const String* wanted = ExpectString(part);
  if (wanted->length != 0 &&
      (static_cast<uint64_t>(index) >= text->length || text->At(index) != wanted->At(0))) {
    return false;
  }
  return ViewOf(self).HasAt(index, ViewOf(part));
}

[[gnu::noinline]] int64_t FindLastPoint(Value self, int64_t point, int64_t from) {
  return IsCodePoint(point) ? ViewOf(self).FindLast(CodePointText(point).view(), from) : -1;
}

}  // namespace

bool StringStartsWithAt(Value self, Value prefix, int64_t index) {
  return HasAt(self, prefix, index);
}
bool StringStartsWith(Value self, Value prefix) { return HasAt(self, prefix, 0); }
bool StringEndsWith(Value self, Value suffix) {
  return HasAt(self, suffix, StringLength(self) - ExpectString(suffix)->length);
}
bool StringContains(Value self, Value part) { return ViewOf(self).Find(ViewOfSequence(part)) >= 0; }

int64_t StringIndexOfFrom(Value self, Value part, int64_t from) {
  const TextView text = ViewOf(self);
  const TextView wanted = ViewOf(part);
  return wanted.size() == 1 ? text.FindUnit(wanted[0], from) : text.Find(wanted, from);
}
int64_t StringIndexOf(Value self, Value part) { return StringIndexOfFrom(self, part, 0); }
int64_t StringLastIndexOfFrom(Value self, Value part, int64_t from) {
  return ViewOf(self).FindLast(ViewOf(part), from);
}
int64_t StringLastIndexOf(Value self, Value part) {
  return StringLastIndexOfFrom(self, part, kLastIndex);
}

int64_t StringIndexOfPointFrom(Value self, int64_t point, int64_t from) {
  if (point >= 0 && point < kFirstSupplementary) return ViewOf(self).FindUnit(point, from);
  return IsCodePoint(point) ? ViewOf(self).Find(CodePointText(point).view(), from) : -1;
}
int64_t StringIndexOfPoint(Value self, int64_t point) {
  return StringIndexOfPointFrom(self, point, 0);
}
int64_t StringLastIndexOfPointFrom(Value self, int64_t point, int64_t from) {
  const TextView text = ViewOf(self);
  const bool is_byte = !text.is_wide() && point > 0 && point <= kMaxLatin1;
  return is_byte ? FindLastByte(text, point, from) : FindLastPoint(self, point, from);
}
int64_t StringLastIndexOfPoint(Value self, int64_t point) {
  return StringLastIndexOfPointFrom(self, point, kLastIndex);
}

// Transformation

Value StringConcat(Value self, Value other) {
  const Value parts[] = {self, ExpectString(other)};
  return ConcatenateStrings(parts);
}

Value StringRepeat(Value self, int64_t count) {
  if (count < 0) ThrowNew(kIllegalArgumentExceptionType, "count is negative: %" PRId64, count);
  const TextView text = ViewOf(self);
  if (count == 0 || text.empty()) return EmptyString();
  String* repeated = AllocateString(text.size() * count, text.is_wide());
  auto* bytes = reinterpret_cast<uint8_t*>(repeated + 1);
  text.CopyTo(bytes, text.is_wide());
  const size_t total = size_t{repeated->length} << text.is_wide();
  for (size_t filled = text.size() << text.is_wide(); filled < total; filled *= 2) {
    std::memcpy(bytes + filled, bytes, std::min(filled, total - filled));
  }
  return repeated;
}

Value StringReplaceChar(Value self, char16_t target, char16_t replacement) {
  return ReplaceUnit(self, target, replacement);
}
[[gnu::noinline]] static Value ReplaceSequence(Value self, Value target, Value replacement) {
  return ReplaceText(self, ViewOfSequence(target), ViewOfSequence(replacement));
}
Value StringReplace(Value self, Value target, Value replacement) {
  // Most often a short text lacks even the first unit. That takes no stack frame to tell.
  if (IsString(target) && IsString(replacement) && StringLength(target) != 0) {
    const String* text = self.As<String>();
    const char16_t first = target.As<String>()->At(0);
    if (!text->is_wide && text->length <= kBlockBytes &&
        !HoldsInSomeLane(LoadPartialBlock(text->narrow(), text->length) ==
                         static_cast<uint8_t>(first))) {
      return self;
    }
  }
  KILN_TAIL_CALL return ReplaceSequence(self, target, replacement);
}

// Unlike strip, this takes every control character for a space, and no space beyond ASCII.
Value StringTrim(Value self) {
  const TextView text = ViewOf(self);
  size_t start = 0;
  size_t end = text.size();
  while (start < end && text[start] <= ' ') ++start;
  while (start < end && text[end - 1] <= ' ') --end;
  return Substring(self, start, end);
}
int64_t StringIndexOfBetween(Value self, Value part, int64_t start, int64_t end) {
  CheckTextRange(start, end, StringLength(self));
  return ViewOf(self).Slice(0, end).Find(ViewOf(part), start);
}
int64_t StringIndexOfPointBetween(Value self, int64_t point, int64_t start, int64_t end) {
  CheckTextRange(start, end, StringLength(self));
  return IsCodePoint(point) ? ViewOf(self).Slice(0, end).Find(CodePointText(point).view(), start)
                            : -1;
}
Value StringTransform(Value self, Value function) {
  return CallFunctional(function, "apply", {{self}});
}
Value StringStrip(Value self) { return TrimWhitespace(self, true, true); }
Value StringStripLeading(Value self) { return TrimWhitespace(self, true, false); }
Value StringStripTrailing(Value self) { return TrimWhitespace(self, false, true); }

// CharSequence

bool CharSequenceIsEmpty(Value self) { return CharSequenceLength(self) == 0; }
Value CharSequenceSubSequence(Value self, int64_t start, int64_t end) {
  return SlotsOf(self).sub_sequence(self, start, end);
}
int64_t CharSequenceCompare(Value a, Value b) {
  return CompareStrings(CharSequenceToString(a), CharSequenceToString(b));
}

namespace {

constexpr Member kStringMembers[] = {
    KILN_MEMBER("new()", StringNewEmpty),
    KILN_MEMBER("new(String)", StringNewCopy),
    KILN_MEMBER("new(StringBuilder)", StringNewCopy),
    KILN_MEMBER("new(StringBuffer)", StringNewCopy),
    KILN_MEMBER("new(char[])", StringFromChars),
    KILN_MEMBER("new(char[], int, int)", StringFromCharRange),
    KILN_MEMBER("new(int[], int, int)", StringFromCodePoints),
    KILN_MEMBER("new(byte[])", StringFromBytes),
    KILN_MEMBER("new(byte[], String)", StringFromBytesByName),
    KILN_MEMBER("new(byte[], Charset)", StringFromBytesIn),
    KILN_MEMBER("new(byte[], int, int)", StringFromByteRange),
    KILN_MEMBER("new(byte[], int, int, String)", StringFromByteRangeByName),
    KILN_MEMBER("new(byte[], int, int, Charset)", StringFromByteRangeIn),
    KILN_MEMBER("static String valueOf(boolean)", StringValueOfBoolean),
    KILN_MEMBER("static String valueOf(char)", StringValueOfChar),
    KILN_MEMBER("static String valueOf(long)", StringValueOfLong),
    KILN_MEMBER("static String valueOf(int)", StringValueOfLong),
    KILN_MEMBER("static String valueOf(double)", StringValueOfDouble),
    KILN_MEMBER("static String valueOf(float)", StringValueOfFloat),
    KILN_MEMBER("static String valueOf(char[])", StringFromChars),
    KILN_MEMBER("static String valueOf(Object)", StringValueOf),
    KILN_MEMBER("static String valueOf(char[], int, int)", StringFromCharRange),
    KILN_MEMBER("static String copyValueOf(char[])", StringFromChars),
    KILN_MEMBER("static String copyValueOf(char[], int, int)", StringFromCharRange),
    KILN_MEMBER("static String join(CharSequence, Iterable)", StringJoin),
    KILN_MEMBER("static String join(CharSequence, CharSequence[])", StringJoin),
    KILN_MEMBER("static Comparator CASE_INSENSITIVE_ORDER", StringCaseInsensitiveOrder),
    KILN_MEMBER("int length()", StringLength, kInert),
    KILN_MEMBER("char charAt(int)", StringCharAt, kInert),
    KILN_MEMBER("int hashCode()", StringHashCode),
    KILN_MEMBER("boolean isEmpty()", StringIsEmpty),
    KILN_MEMBER("boolean isBlank()", StringIsBlank),
    KILN_MEMBER("int codePointAt(int)", StringCodePointAt),
    KILN_MEMBER("int codePointBefore(int)", StringCodePointBefore),
    KILN_MEMBER("int codePointCount(int, int)", StringCodePointCount),
    KILN_MEMBER("int offsetByCodePoints(int, int)", StringOffsetByCodePoints),
    KILN_MEMBER("void getChars(int, int, char[], int)", StringGetChars),
    KILN_MEMBER("char[] toCharArray()", StringToCharArray),
    KILN_MEMBER("byte[] getBytes()", StringGetBytes),
    KILN_MEMBER("byte[] getBytes(String)", StringGetBytesByName),
    KILN_MEMBER("byte[] getBytes(Charset)", EncodeToArray),
    KILN_MEMBER("String substring(int)", StringSubstringFrom),
    KILN_MEMBER("String substring(int, int)", Substring),
    KILN_MEMBER("int compareTo(String)", CompareStrings),
    KILN_MEMBER("int compareToIgnoreCase(String)", StringCompareToIgnoreCase),
    KILN_MEMBER("boolean equalsIgnoreCase(String)", StringEqualsIgnoreCase),
    KILN_MEMBER("boolean contentEquals(StringBuffer)", StringContentEquals),
    KILN_MEMBER("boolean contentEquals(CharSequence)", StringContentEquals),
    KILN_MEMBER("boolean regionMatches(int, String, int, int)", StringRegionMatches),
    KILN_MEMBER("boolean regionMatches(boolean, int, String, int, int)", StringRegionMatchesCase),
    KILN_MEMBER("boolean startsWith(String)", StringStartsWith),
    KILN_MEMBER("boolean startsWith(String, int)", StringStartsWithAt),
    KILN_MEMBER("boolean endsWith(String)", StringEndsWith),
    KILN_MEMBER("boolean contains(CharSequence)", StringContains),
    KILN_MEMBER("int indexOf(String)", StringIndexOf),
    KILN_MEMBER("int indexOf(String, int)", StringIndexOfFrom),
    KILN_MEMBER("int indexOf(String, int, int)", StringIndexOfBetween),
    KILN_MEMBER("int indexOf(int, int, int)", StringIndexOfPointBetween),
    KILN_MEMBER("Object transform(Function)", StringTransform),
    KILN_MEMBER("int indexOf(int)", StringIndexOfPoint),
    KILN_MEMBER("int indexOf(int, int)", StringIndexOfPointFrom),
    KILN_MEMBER("int lastIndexOf(String)", StringLastIndexOf),
    KILN_MEMBER("int lastIndexOf(String, int)", StringLastIndexOfFrom),
    KILN_MEMBER("int lastIndexOf(int)", StringLastIndexOfPoint),
    KILN_MEMBER("int lastIndexOf(int, int)", StringLastIndexOfPointFrom),
    KILN_MEMBER("String concat(String)", StringConcat),
    KILN_MEMBER("String repeat(int)", StringRepeat),
    KILN_MEMBER("String replace(char, char)", StringReplaceChar),
    KILN_MEMBER("String replace(CharSequence, CharSequence)", StringReplace),
    KILN_MEMBER("String trim()", StringTrim),
    KILN_MEMBER("String strip()", StringStrip),
    KILN_MEMBER("String stripLeading()", StringStripLeading),
    KILN_MEMBER("String stripTrailing()", StringStripTrailing),
    KILN_MEMBER("String toUpperCase()", StringToUpperCaseByDefault),
    KILN_MEMBER("String toUpperCase(Locale)", StringToUpperCaseIn),
    KILN_MEMBER("String toLowerCase()", StringToLowerCaseByDefault),
    KILN_MEMBER("String toLowerCase(Locale)", StringToLowerCaseIn),
    KILN_MEMBER("String intern()", StringIntern),
};

constexpr Member kCharSequenceMembers[] = {
    KILN_MEMBER("int length()", CharSequenceLength),
    KILN_MEMBER("boolean isEmpty()", CharSequenceIsEmpty),
    KILN_MEMBER("char charAt(int)", CharSequenceCharAt),
    KILN_MEMBER("CharSequence subSequence(int, int)", CharSequenceSubSequence),
    KILN_MEMBER("static int compare(CharSequence, CharSequence)", CharSequenceCompare),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kStringType, kStringMembers),
    KILN_CLASS(kCharSequenceType, kCharSequenceMembers),
};

}  // namespace

KILN_MODULE(String, kClasses);

}  // namespace kiln
