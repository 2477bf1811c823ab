// The members of java.lang.Character.
#include <utf8proc.h>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/unicode_16.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/small_members.h"
#include "runtime/java/util/regex/matcher.h"
#include "runtime/java/util/regex/pattern.h"

namespace kiln {
namespace {

template <typename... Categories>
bool IsIn(char32_t point, Categories... categories) {
  const Category category = CategoryOf(point);
  return ((category == categories) || ...);
}

bool IsLetterOrDigit(char32_t point) { return IsLetter(point) || IsDigit(point); }
bool IsTitleCase(char32_t point) { return IsIn(point, Category::kTitlecaseLetter); }
bool IsDefined(char32_t point) { return !IsIn(point, Category::kUnassigned); }
bool IsIsoControl(char32_t point) { return point < ' ' || IsBetween(point, 0x7F, 0x9F); }
bool IsSpaceChar(char32_t point) {
  return IsIn(point, Category::kSpaceSeparator, Category::kLineSeparator,
              Category::kParagraphSeparator);
}
bool IsIdentifierIgnorable(char32_t point) {
  return (IsIsoControl(point) && !IsWhitespace(point)) || IsIn(point, Category::kFormat);
}
bool IsJavaIdentifierStart(char32_t point) {
  return IsLetter(point) || IsIn(point, Category::kLetterNumber, Category::kCurrencySymbol,
                                 Category::kConnectorPunctuation);
}
bool IsJavaIdentifierPart(char32_t point) {
  return IsJavaIdentifierStart(point) || IsDigit(point) || IsIdentifierIgnorable(point) ||
         IsIn(point, Category::kCombiningSpacingMark, Category::kNonSpacingMark);
}

bool IsUnicodeIdentifierStart(char32_t point) {
  return IsLetter(point) || IsIn(point, Category::kLetterNumber);
}
bool IsUnicodeIdentifierPart(char32_t point) {
  return IsJavaIdentifierPart(point) && !IsIn(point, Category::kCurrencySymbol);
}

bool IsMirrored(char32_t point) {
  return unicode_16::AmendMirrored(
      point, utf8proc_get_property(static_cast<int32_t>(point))->bidi_mirrored != 0);
}

// For the properties that only PCRE2's tables have.
bool HasProperty(int64_t point, std::string_view pattern) {
  return IsCodePoint(point) && Matcher::Create(CompilePattern(NewString(pattern)),
                                               CopyToString(CodePointText(point).view()))
                                   ->Matches();
}

int64_t GetType(char32_t point) { return static_cast<int64_t>(CategoryOf(point)); }

// utf8proc has no numeric values, so a number that is no digit is known only if it is a Roman
// numeral or decomposes to digits, as superscripts and circled numbers do.
int64_t GetNumericValue(char32_t point) {
  constexpr int64_t kNoValue = -1;
  constexpr int64_t kNoWholeValue = -2;
  constexpr int kRomanNumerals[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 100, 500, 1000};
  if (const int digit = DigitValue(point, 36); digit >= 0) return digit;
  if (IsBetween(point, 0x2160, 0x217F)) return kRomanNumerals[point % std::size(kRomanNumerals)];
  if (!IsIn(point, Category::kLetterNumber, Category::kOtherNumber)) return kNoValue;
  int32_t parts[8];
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
  const auto count = utf8proc_decompose_char(point, parts, std::size(parts), options, nullptr);
  int64_t value = 0;
  for (const int32_t part : Span<int32_t>(parts, count)) {
    if (IsBetween(part, '0', '9')) {
      value = value * 10 + (part - '0');
    } else if (part > kMaxAscii) {
      return kNoWholeValue;
    }
  }
  return value;
}

}  // namespace

// The JVM has each of these for a char and for a code point.
#define KILN_CHARACTER_QUERY(CharResult, PointResult, Query)         \
  CharResult Character##Query(char16_t unit) { return Query(unit); } \
  PointResult CodePoint##Query(int64_t point) { return Query(static_cast<char32_t>(point)); }
KILN_CHARACTER_QUERY(bool, bool, IsLetter)
KILN_CHARACTER_QUERY(bool, bool, IsDigit)
KILN_CHARACTER_QUERY(bool, bool, IsLetterOrDigit)
KILN_CHARACTER_QUERY(bool, bool, IsWhitespace)
KILN_CHARACTER_QUERY(bool, bool, IsSpaceChar)
KILN_CHARACTER_QUERY(bool, bool, IsUpperCase)
KILN_CHARACTER_QUERY(bool, bool, IsLowerCase)
KILN_CHARACTER_QUERY(bool, bool, IsTitleCase)
KILN_CHARACTER_QUERY(bool, bool, IsDefined)
KILN_CHARACTER_QUERY(bool, bool, IsMirrored)
KILN_CHARACTER_QUERY(bool, bool, IsIsoControl)
KILN_CHARACTER_QUERY(bool, bool, IsIdentifierIgnorable)
KILN_CHARACTER_QUERY(bool, bool, IsJavaIdentifierStart)
KILN_CHARACTER_QUERY(bool, bool, IsJavaIdentifierPart)
KILN_CHARACTER_QUERY(bool, bool, IsUnicodeIdentifierStart)
KILN_CHARACTER_QUERY(bool, bool, IsUnicodeIdentifierPart)
KILN_CHARACTER_QUERY(int64_t, int64_t, GetType)
KILN_CHARACTER_QUERY(int64_t, int64_t, GetNumericValue)
#undef KILN_CHARACTER_QUERY

#define KILN_CASE_MAPPING(Map)                                 \
  char16_t Character##Map(char16_t unit) { return Map(unit); } \
  int64_t CodePoint##Map(int64_t point) { return IsCodePoint(point) ? Map(point) : point; }
KILN_CASE_MAPPING(ToUpperCase)
KILN_CASE_MAPPING(ToLowerCase)
KILN_CASE_MAPPING(ToTitleCase)
#undef KILN_CASE_MAPPING

// Some marks and symbols are alphabetic too.
bool CodePointIsAlphabetic(int64_t point) {
  return IsLetter(point) || (point > kMaxAscii && HasProperty(point, "\\p{IsAlphabetic}"));
}
bool CodePointIsIdeographic(int64_t point) { return HasProperty(point, "\\p{IsIdeographic}"); }
bool CodePointIsEmoji(int64_t point) { return HasProperty(point, "\\p{IsEmoji}"); }
bool CodePointIsEmojiPresentation(int64_t point) {
  return HasProperty(point, "\\p{IsEmoji_Presentation}");
}
bool CodePointIsEmojiModifier(int64_t point) { return HasProperty(point, "\\p{IsEmoji_Modifier}"); }
bool CodePointIsEmojiModifierBase(int64_t point) {
  return HasProperty(point, "\\p{IsEmoji_Modifier_Base}");
}
bool CodePointIsEmojiComponent(int64_t point) {
  return HasProperty(point, "\\p{IsEmoji_Component}");
}
bool CodePointIsExtendedPictographic(int64_t point) {
  return HasProperty(point, "\\p{IsExtended_Pictographic}");
}

int64_t CharacterDigit(char16_t unit, int64_t radix) { return DigitValue(unit, radix); }
int64_t CodePointDigit(int64_t point, int64_t radix) { return DigitValue(point, radix); }
char16_t CharacterForDigit(int64_t digit, int64_t radix) {
  if (radix < 2 || radix > 36 || digit < 0 || digit >= radix) return 0;
  return digit < 10 ? '0' + digit : 'a' + digit - 10;
}

int64_t CharacterHashCode(char16_t unit) { return unit; }
int64_t CharacterCompare(char16_t a, char16_t b) { return a - b; }
Value CharacterToString(char16_t unit) { return ToString(BoxChar(unit)); }
Value CodePointToString(int64_t point) { return CopyToString(CodePointText(point).view()); }
Value CodePointToChars(int64_t point) { return NewCharArray(CodePointText(point).view()); }

bool CharacterIsSurrogate(char16_t unit) { return IsSurrogate(unit); }
bool CharacterIsHighSurrogate(char16_t unit) { return IsHighSurrogate(unit); }
bool CharacterIsLowSurrogate(char16_t unit) { return IsLowSurrogate(unit); }
bool CharacterIsSurrogatePair(char16_t high, char16_t low) {
  return IsHighSurrogate(high) && IsLowSurrogate(low);
}
int64_t CharacterToCodePoint(char16_t high, char16_t low) {
  return static_cast<int32_t>(JoinSurrogates(high, low));
}
char16_t CodePointHighSurrogate(int64_t point) { return HighSurrogate(point); }
char16_t CodePointLowSurrogate(int64_t point) { return LowSurrogate(point); }
int64_t CodePointCharCount(int64_t point) { return point >= kFirstSupplementary ? 2 : 1; }
bool CodePointIsValid(int64_t point) { return IsCodePoint(point); }
bool CodePointIsBmp(int64_t point) { return point >= 0 && point < kFirstSupplementary; }
bool CodePointIsSupplementary(int64_t point) {
  return IsCodePoint(point) && !CodePointIsBmp(point);
}

// These two read no more of the sequence than they must, since callers walk it.
int64_t CharacterCodePointAt(Value sequence, int64_t index) {
  const Slots& slots = SlotsOf(CheckReceiver(sequence, kCharSequenceType));
  const char16_t high = slots.char_at(sequence, index);
  if (!IsHighSurrogate(high) || index + 1 >= slots.length(sequence)) return high;
  const char16_t low = slots.char_at(sequence, index + 1);
  return IsLowSurrogate(low) ? JoinSurrogates(high, low) : high;
}
int64_t CharacterCodePointBefore(Value sequence, int64_t index) {
  const char16_t low =
      SlotsOf(CheckReceiver(sequence, kCharSequenceType)).char_at(sequence, index - 1);
  const int64_t pair =
      IsLowSurrogate(low) && index > 1 ? CharacterCodePointAt(sequence, index - 2) : 0;
  return pair >= kFirstSupplementary ? pair : low;
}
int64_t CharacterCodePointInArray(Value chars, int64_t index) {
  const char16_t unit = CharArrayGet(chars, index);
  return IsHighSurrogate(unit) ? ViewOfChars(chars).CodePointAt(index) : unit;
}
int64_t CharacterCodePointCount(Value sequence, int64_t start, int64_t end) {
  return CodePointCount(ViewOfSequence(sequence), start, end);
}

int64_t CharacterOffsetByCodePoints(Value sequence, int64_t index, int64_t offset) {
  return OffsetByCodePoints(ViewOfSequence(sequence), index, offset);
}
int64_t CodePointIntoChars(int64_t point, Value chars, int64_t index) {
  const CodePointText text(point);
  for (size_t i = text.view().size(); i-- > 0;) CharArraySet(chars, index + i, text.view()[i]);
  return static_cast<int64_t>(text.view().size());
}
bool CharacterIsSpace(char16_t unit) {
  return unit == ' ' || (IsBetween(unit, '\t', '\r') && unit != '\v');
}
char16_t CharacterReverseBytes(char16_t unit) { return __builtin_bswap16(unit); }

Value CharacterPrimitiveClass() { return ClassValue(kPrimitiveChar); }

// clang-format off
#define KILN_CHARACTER_CONSTANTS(X) \
  X(char, char16_t, MIN_VALUE, 0) \
  X(char, char16_t, MAX_VALUE, 0xFFFF) \
  X(char, char16_t, MIN_SURROGATE, 0xD800) \
  X(char, char16_t, MAX_SURROGATE, 0xDFFF) \
  X(char, char16_t, MIN_HIGH_SURROGATE, 0xD800) \
  X(char, char16_t, MAX_HIGH_SURROGATE, 0xDBFF) \
  X(char, char16_t, MIN_LOW_SURROGATE, 0xDC00) \
  X(char, char16_t, MAX_LOW_SURROGATE, 0xDFFF) \
  X(int, int64_t, MIN_CODE_POINT, 0) \
  X(int, int64_t, MAX_CODE_POINT, kMaxCodePoint) \
  X(int, int64_t, MIN_SUPPLEMENTARY_CODE_POINT, kFirstSupplementary) \
  X(int, int64_t, MIN_RADIX, 2) \
  X(int, int64_t, MAX_RADIX, 36) \
  X(int, int64_t, SIZE, 16) \
  X(int, int64_t, BYTES, 2) \
  X(byte, int64_t, UNASSIGNED, Category::kUnassigned) \
  X(byte, int64_t, UPPERCASE_LETTER, Category::kUppercaseLetter) \
  X(byte, int64_t, LOWERCASE_LETTER, Category::kLowercaseLetter) \
  X(byte, int64_t, TITLECASE_LETTER, Category::kTitlecaseLetter) \
  X(byte, int64_t, MODIFIER_LETTER, Category::kModifierLetter) \
  X(byte, int64_t, OTHER_LETTER, Category::kOtherLetter) \
  X(byte, int64_t, NON_SPACING_MARK, Category::kNonSpacingMark) \
  X(byte, int64_t, ENCLOSING_MARK, Category::kEnclosingMark) \
  X(byte, int64_t, COMBINING_SPACING_MARK, Category::kCombiningSpacingMark) \
  X(byte, int64_t, DECIMAL_DIGIT_NUMBER, Category::kDecimalDigitNumber) \
  X(byte, int64_t, LETTER_NUMBER, Category::kLetterNumber) \
  X(byte, int64_t, OTHER_NUMBER, Category::kOtherNumber) \
  X(byte, int64_t, SPACE_SEPARATOR, Category::kSpaceSeparator) \
  X(byte, int64_t, LINE_SEPARATOR, Category::kLineSeparator) \
  X(byte, int64_t, PARAGRAPH_SEPARATOR, Category::kParagraphSeparator) \
  X(byte, int64_t, CONTROL, Category::kControl) \
  X(byte, int64_t, FORMAT, Category::kFormat) \
  X(byte, int64_t, PRIVATE_USE, Category::kPrivateUse) \
  X(byte, int64_t, SURROGATE, Category::kSurrogate) \
  X(byte, int64_t, DASH_PUNCTUATION, Category::kDashPunctuation) \
  X(byte, int64_t, START_PUNCTUATION, Category::kStartPunctuation) \
  X(byte, int64_t, END_PUNCTUATION, Category::kEndPunctuation) \
  X(byte, int64_t, CONNECTOR_PUNCTUATION, Category::kConnectorPunctuation) \
  X(byte, int64_t, OTHER_PUNCTUATION, Category::kOtherPunctuation) \
  X(byte, int64_t, MATH_SYMBOL, Category::kMathSymbol) \
  X(byte, int64_t, CURRENCY_SYMBOL, Category::kCurrencySymbol) \
  X(byte, int64_t, MODIFIER_SYMBOL, Category::kModifierSymbol) \
  X(byte, int64_t, OTHER_SYMBOL, Category::kOtherSymbol) \
  X(byte, int64_t, INITIAL_QUOTE_PUNCTUATION, Category::kInitialQuotePunctuation) \
  X(byte, int64_t, FINAL_QUOTE_PUNCTUATION, Category::kFinalQuotePunctuation)
// clang-format on

#define KILN_DEFINE(type, Native, name, value) \
  Native CharacterConstant_##name() { return static_cast<Native>(value); }
KILN_CHARACTER_CONSTANTS(KILN_DEFINE)
#undef KILN_DEFINE

namespace {

#define KILN_BOTH(result, name, Query)                                      \
  KILN_MEMBER("static " result " " name "(char)", Character##Query, kPure), \
      KILN_MEMBER("static " result " " name "(int)", CodePoint##Query, kPure)
#define KILN_CONSTANT(type, Native, name, value) \
  KILN_MEMBER("static " #type " " #name, CharacterConstant_##name, kPure),

constexpr Member kCharacterMembers[] = {
    KILN_MEMBER("new(char)", CharacterValueOf),
    KILN_MEMBER("static Character valueOf(char)", CharacterValueOf, kPure),
    KILN_MEMBER("char charValue()", CharacterCharValue),
    KILN_BOTH("boolean", "isLetter", IsLetter),
    KILN_BOTH("boolean", "isDigit", IsDigit),
    KILN_BOTH("boolean", "isLetterOrDigit", IsLetterOrDigit),
    KILN_BOTH("boolean", "isWhitespace", IsWhitespace),
    KILN_BOTH("boolean", "isSpaceChar", IsSpaceChar),
    KILN_BOTH("boolean", "isUpperCase", IsUpperCase),
    KILN_BOTH("boolean", "isLowerCase", IsLowerCase),
    KILN_BOTH("boolean", "isTitleCase", IsTitleCase),
    KILN_BOTH("boolean", "isDefined", IsDefined),
    KILN_BOTH("boolean", "isMirrored", IsMirrored),
    KILN_BOTH("boolean", "isISOControl", IsIsoControl),
    KILN_BOTH("boolean", "isIdentifierIgnorable", IsIdentifierIgnorable),
    KILN_BOTH("boolean", "isJavaIdentifierStart", IsJavaIdentifierStart),
    KILN_BOTH("boolean", "isJavaIdentifierPart", IsJavaIdentifierPart),
    KILN_BOTH("boolean", "isUnicodeIdentifierStart", IsUnicodeIdentifierStart),
    KILN_BOTH("boolean", "isUnicodeIdentifierPart", IsUnicodeIdentifierPart),
    KILN_BOTH("int", "getType", GetType),
    KILN_BOTH("int", "getNumericValue", GetNumericValue),
    KILN_BOTH("String", "toString", ToString),
    KILN_MEMBER("static boolean isAlphabetic(int)", CodePointIsAlphabetic, kPure),
    KILN_MEMBER("static boolean isIdeographic(int)", CodePointIsIdeographic, kPure),
    KILN_MEMBER("static boolean isEmoji(int)", CodePointIsEmoji, kPure),
    KILN_MEMBER("static boolean isEmojiPresentation(int)", CodePointIsEmojiPresentation, kPure),
    KILN_MEMBER("static boolean isEmojiModifier(int)", CodePointIsEmojiModifier, kPure),
    KILN_MEMBER("static boolean isEmojiModifierBase(int)", CodePointIsEmojiModifierBase, kPure),
    KILN_MEMBER("static boolean isEmojiComponent(int)", CodePointIsEmojiComponent, kPure),
    KILN_MEMBER("static boolean isExtendedPictographic(int)", CodePointIsExtendedPictographic,
                kPure),
    KILN_MEMBER("static boolean isJavaLetter(char)", CharacterIsJavaIdentifierStart, kPure),
    KILN_MEMBER("static boolean isJavaLetterOrDigit(char)", CharacterIsJavaIdentifierPart, kPure),
    KILN_MEMBER("static char toUpperCase(char)", CharacterToUpperCase, kPure),
    KILN_MEMBER("static int toUpperCase(int)", CodePointToUpperCase, kPure),
    KILN_MEMBER("static char toLowerCase(char)", CharacterToLowerCase, kPure),
    KILN_MEMBER("static int toLowerCase(int)", CodePointToLowerCase, kPure),
    KILN_MEMBER("static char toTitleCase(char)", CharacterToTitleCase, kPure),
    KILN_MEMBER("static int toTitleCase(int)", CodePointToTitleCase, kPure),
    KILN_MEMBER("static int digit(char, int)", CharacterDigit, kPure),
    KILN_MEMBER("static int digit(int, int)", CodePointDigit, kPure),
    KILN_MEMBER("static char forDigit(int, int)", CharacterForDigit, kPure),
    KILN_MEMBER("static int hashCode(char)", CharacterHashCode, kPure),
    KILN_MEMBER("static int compare(char, char)", CharacterCompare, kPure),
    KILN_MEMBER("static char[] toChars(int)", CodePointToChars, kPure),
    KILN_MEMBER("static boolean isSurrogate(char)", CharacterIsSurrogate, kPure),
    KILN_MEMBER("static boolean isHighSurrogate(char)", CharacterIsHighSurrogate, kPure),
    KILN_MEMBER("static boolean isLowSurrogate(char)", CharacterIsLowSurrogate, kPure),
    KILN_MEMBER("static boolean isSurrogatePair(char, char)", CharacterIsSurrogatePair, kPure),
    KILN_MEMBER("static int toCodePoint(char, char)", CharacterToCodePoint, kPure),
    KILN_MEMBER("static char highSurrogate(int)", CodePointHighSurrogate, kPure),
    KILN_MEMBER("static char lowSurrogate(int)", CodePointLowSurrogate, kPure),
    KILN_MEMBER("static int charCount(int)", CodePointCharCount, kPure),
    KILN_MEMBER("static boolean isValidCodePoint(int)", CodePointIsValid, kPure),
    KILN_MEMBER("static boolean isBmpCodePoint(int)", CodePointIsBmp, kPure),
    KILN_MEMBER("static boolean isSupplementaryCodePoint(int)", CodePointIsSupplementary, kPure),
    KILN_MEMBER("static int codePointAt(CharSequence, int)", CharacterCodePointAt),
    KILN_MEMBER("static int codePointAt(char[], int)", CharacterCodePointInArray),
    KILN_MEMBER("static int codePointBefore(CharSequence, int)", CharacterCodePointBefore),
    KILN_MEMBER("static int codePointCount(CharSequence, int, int)", CharacterCodePointCount),
    KILN_MEMBER("static int offsetByCodePoints(CharSequence, int, int)",
                CharacterOffsetByCodePoints),
    KILN_MEMBER("static int toChars(int, char[], int)", CodePointIntoChars),
    KILN_MEMBER("static boolean isSpace(char)", CharacterIsSpace, kPure),
    KILN_MEMBER("static char reverseBytes(char)", CharacterReverseBytes, kPure),
    KILN_MEMBER("static Class TYPE", CharacterPrimitiveClass, kPure),
    KILN_CHARACTER_CONSTANTS(KILN_CONSTANT)};

#undef KILN_CONSTANT
#undef KILN_BOTH
#undef KILN_CHARACTER_CONSTANTS

constexpr HostClass kClasses[] = {KILN_CLASS(kCharacterType, kCharacterMembers)};

}  // namespace

KILN_MODULE(Character, kClasses);

}  // namespace kiln
