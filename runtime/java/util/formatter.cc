// Reads a format string, checks each specifier, and fills it from the arguments.
#include "runtime/java/util/formatter.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/digits.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/core/user_type.h"
#include "runtime/java/util/format_specifier.h"
#include "runtime/java/util/locale_table.h"

namespace kiln {
namespace {

constexpr int64_t kNone = FormatSpecifier::kNone;

// Some ASCII characters, as the bits of two words.
struct Choices {
  template <size_t N>
  consteval Choices(const char (&text)[N]) {
    for (size_t i = 0; i + 1 < N; ++i) bits[text[i] / 64] |= uint64_t{1} << text[i] % 64;
  }
  uint64_t bits[2] = {};
};

KILN_INLINE bool IsOneOf(char16_t unit, Choices choices) {
  return unit <= kMaxAscii &&
         ((unit < 64 ? choices.bits[0] : choices.bits[1]) >> unit % 64 & 1) != 0;
}

class Formatter {
 public:
  Formatter(Value format, Value arguments, Value locale, FormatSymbols symbols)
      : format_(ViewOf(format)), arguments_(arguments), locale_(locale), symbols_(symbols) {}

  Value Run() {
    for (int64_t mark; (mark = format_.FindUnit('%', index_)) >= 0;) {
      output_.AppendText(format_.Slice(index_, mark));
      index_ = mark + 1;
      if (AppendPlainly()) continue;
      const FormatSpecifier specifier = ReadSpecifier();
      Check(specifier);
      AppendConverted(specifier);
    }
    output_.AppendText(format_.From(index_));
    return output_.Finish();
  }

 private:
  // Fills a bare %s, or a bare %d for a Long, as most specifiers are.
  bool AppendPlainly() {
    if (arguments_.IsNil() || ordinary_position_ >= ArrayLength(arguments_)) return false;
    const Value argument = ObjectArrayGet(arguments_, ordinary_position_);
    if (argument.IsObject() && HasUserMethods(argument.object->type)) return false;
    if (!Take('s') && !(argument.IsFixnum() && symbols_.zero == '0' && Take('d'))) return false;
    last_position_ = ++ordinary_position_;
    output_.AppendValue(argument);
    return true;
  }

  char16_t Peek() const { return index_ < format_.size() ? format_[index_] : 0; }

  bool Take(char16_t wanted) {
    if (Peek() != wanted) return false;
    ++index_;
    return true;
  }

  std::string TextFrom(size_t start, size_t end) const {
    return ToUtf8(CopyToString(format_.Slice(start, MinLong(end, format_.size()))));
  }
  std::string SpecifierText() const { return TextFrom(start_ - 1, index_); }

  [[noreturn, gnu::noinline]] void RejectSpecifier(const Type& error) const {
    ThrowNew(error, "%s", SpecifierText().c_str());
  }

  [[noreturn]] void RejectConversion(size_t index) const {
    ThrowNew(kUnknownFormatConversionExceptionType, "Conversion = '%s'",
             index < format_.size() ? TextFrom(index, index + 1).c_str() : "%");
  }

  KILN_INLINE int64_t ReadCount(const Type& error_if_too_large) {
    int64_t count = kNone;
    for (; IsBetween(Peek(), '0', '9'); ++index_) {
      count = MaxLong(count, 0) * 10 + (Peek() - '0');
      if (count > INT32_MAX) RejectSpecifier(error_if_too_large);
    }
    return count;
  }

  // [position$] [flags] [width] [.precision] conversion
  FormatSpecifier ReadSpecifier() {
    FormatSpecifier specifier;
    specifier.group_size = symbols_.group_size;
    start_ = index_;
    if (const int64_t position = ReadCount(kIllegalFormatWidthExceptionType);
        position != kNone && Take('$')) {
      if (position == 0) ThrowNew(kIllegalFormatExceptionType, "Illegal format argument index = 0");
      specifier.position = position;
    } else {
      index_ = start_;
    }
    while (IsOneOf(Peek(), "-#+ 0,(<")) {
      const auto flag = static_cast<char>(format_[index_++]);
      if (specifier.Has(flag)) ThrowNew(kDuplicateFormatFlagsExceptionType, "Flags = '%c'", flag);
      specifier.flags += flag;
    }
    specifier.width = ReadCount(kIllegalFormatWidthExceptionType);
    if (Take('.')) {
      specifier.precision = ReadCount(kIllegalFormatPrecisionExceptionType);
      if (specifier.precision == kNone) RejectConversion(start_);
    }
    const char16_t letter = Peek();
    if (IsOneOf(letter, "tT")) {
      ++index_;
      if (!IsOneOf(Peek(), "HkIlMSLNpzZsQBbhAaCYyjmdeRTrDFc")) RejectConversion(index_ - 1);
      specifier.time_conversion = static_cast<char>(Peek());
    }
    specifier.is_upper_case = IsOneOf(letter, "BHSCXEGAT");
    if (!specifier.is_upper_case && !IsOneOf(letter, "bhscdoxefgant%")) {
      RejectConversion(IsBetween(letter | 0x20, 'a', 'z') ? index_ : start_);
    }
    specifier.conversion = static_cast<char>(specifier.is_upper_case ? letter | 0x20 : letter);
    ++index_;
    return specifier;
  }

  void Check(const FormatSpecifier& specifier) const {
    const char conversion = specifier.conversion;
    const bool is_numeric = IsOneOf(conversion, "doxefga");
    if (specifier.precision != kNone && IsOneOf(conversion, "cdoxnt%")) {
      ThrowNew(kIllegalFormatPrecisionExceptionType, "%ld", specifier.precision);
    }
    if (specifier.width != kNone && conversion == 'n') {
      ThrowNew(kIllegalFormatWidthExceptionType, "%ld", specifier.width);
    }
    if (specifier.width == kNone && conversion != 'n' &&
        (specifier.Has('-') || (is_numeric && specifier.Has('0')))) {
      RejectSpecifier(kMissingFormatWidthExceptionType);
    }
    const bool conflict = is_numeric && ((specifier.Has('+') && specifier.Has(' ')) ||
                                         (specifier.Has('-') && specifier.Has('0')));
    const bool misplaced = !specifier.flags.empty() &&
                           (conversion == 'n' || (conversion == '%' && specifier.flags != "-"));
    if (conflict || misplaced) {
      ThrowNew(kIllegalFormatFlagsExceptionType, "Flags = '%s'", specifier.flags.c_str());
    }
    if (specifier.IsBareOrLeftAligned()) return;
    if (IsOneOf(conversion, "bhsct")) specifier.RejectFlags("#+ 0,(");
    if (IsOneOf(conversion, "dg")) specifier.RejectFlags("#");
    if (IsOneOf(conversion, "oxea")) specifier.RejectFlags(",");
    if (conversion == 'a') specifier.RejectFlags("(");
  }

  Value ArgumentFor(const FormatSpecifier& specifier) {
    if (!specifier.Has('<')) {
      last_position_ = specifier.position != kNone ? specifier.position : ++ordinary_position_;
    }
    if (last_position_ == 0 || (!arguments_.IsNil() && last_position_ > ArrayLength(arguments_))) {
      ThrowNew(kMissingFormatArgumentExceptionType, "Format specifier '%s'",
               SpecifierText().c_str());
    }
    return arguments_.IsNil() ? kNil : ObjectArrayGet(arguments_, last_position_ - 1);
  }

  static Value CharacterText(const FormatSpecifier& specifier, Value argument) {
    if (argument.IsChar()) return ToString(argument);
    if (!IsFixedInteger(argument) || IsLong(argument)) specifier.RejectArgument(argument);
    const auto point = static_cast<char32_t>(argument.AsSmallInteger());
    if (point > kMaxCodePoint) {
      ThrowNew(kIllegalFormatCodePointExceptionType, "Code point = %#x", unsigned{point});
    }
    TextBuilder text;
    text.AppendCodePoint(point);
    return text.Finish();
  }

  // What is not printed as a number is cut to the precision.
  static Value GeneralText(const FormatSpecifier& specifier, Value argument) {
    Value text;
    if (specifier.conversion == 'b') {
      text = ToString(BoxBoolean(argument.IsTruthy()));
    } else if (argument.IsNil()) {
      text = NewString("null");
    } else if (specifier.conversion == 's' && IsInstance(argument, kFormattableType)) {
      ThrowNew(kUnsupportedOperationExceptionType,
               "Kiln's format does not call Formattable.formatTo");
    } else if (specifier.conversion == 'h') {
      text = NewString(UnsignedText(static_cast<uint32_t>(HashCode(argument)), 16));
    } else {
      text = specifier.conversion == 'c' ? CharacterText(specifier, argument) : ToString(argument);
    }
    if (text.IsNil()) return GeneralText(specifier, kNil);
    if (specifier.precision == kNone) return text;
    return Substring(text, 0, MinLong(specifier.precision, ViewOf(text).size()));
  }

  void AppendConverted(const FormatSpecifier& specifier) {
    const char conversion = specifier.conversion;
    if (IsOneOf(conversion, "%n")) {
      return AppendPadded(specifier, std::string_view(conversion == '%' ? "%" : "\n"));
    }
    const Value argument = ArgumentFor(specifier);
    if (argument.IsNil() || IsOneOf(conversion, "bhsc")) {
      return AppendInCase(specifier, GeneralText(specifier, argument));
    }
    if (symbols_ != FormatSymbols() && IsOneOf(conversion, "defg")) {
      return AppendInCase(specifier,
                          Localized(conversion == 'd' ? FormatInteger(specifier, argument)
                                                      : FormatReal(specifier, argument)));
    }
    if (const bool has_zeros = specifier.flags == std::string_view("0");
        has_zeros || specifier.IsBareOrLeftAligned()) {
      char digits[kNumberRoom];
      if (const char* end = WritePlainNumber(specifier, argument, digits)) {
        const std::string_view number(digits, end);
        return has_zeros ? AppendWithZeros(specifier, number) : AppendPadded(specifier, number);
      }
    }
    AppendInCase(specifier,
                 NewString(conversion == 't'            ? FormatTime(specifier, argument, locale_)
                           : IsOneOf(conversion, "dox") ? FormatInteger(specifier, argument)
                                                        : FormatReal(specifier, argument)));
  }

  Value Localized(std::string_view number) const {
    TextBuilder text;
    for (const char letter : number) {
      text.Append(ascii::IsDigit(letter) ? symbols_.zero + (letter - '0')
                  : letter == '.'        ? symbols_.decimal_separator
                  : letter == ','        ? symbols_.grouping_separator
                                         : letter);
    }
    return text.Finish();
  }

  void AppendInCase(const FormatSpecifier& specifier, Value string) {
    AppendPadded(specifier,
                 ViewOf(specifier.is_upper_case ? StringToUpperCaseIn(string, locale_) : string));
  }

  void AppendWithZeros(const FormatSpecifier& specifier, std::string_view number) {
    const size_t sign = number.starts_with('-') ? 1 : 0;
    if (sign != 0) output_.Append('-');
    for (int64_t i = std::ssize(number); i < specifier.width; ++i) output_.Append('0');
    output_.AppendAscii(number.substr(sign));
  }

  void AppendPadded(const FormatSpecifier& specifier, TextView text) {
    constexpr std::string_view kSpaces = "                ";
    const bool is_left_aligned = specifier.Has('-');
    if (is_left_aligned) output_.AppendText(text);
    for (int64_t missing = specifier.width - std::ssize(text); missing > 0;
         missing -= std::ssize(kSpaces)) {
      output_.AppendAscii(kSpaces.substr(0, missing));
    }
    if (!is_left_aligned) output_.AppendText(text);
  }

  const TextView format_;
  const Value arguments_;
  const Value locale_;
  const FormatSymbols symbols_;
  TextBuilder output_;
  size_t index_ = 0;
  size_t start_ = 0;  // just after the % of the current specifier
  // Of the argument that the last specifier took, and the last one without a position.
  int64_t last_position_ = 0;
  int64_t ordinary_position_ = 0;
};

}  // namespace

void FormatSpecifier::RejectFlags(std::string_view rejected) const {
  for (const char flag : flags) {
    if (rejected.find(flag) == std::string_view::npos) continue;
    ThrowNew(kFormatFlagsConversionMismatchExceptionType, "Conversion = %c, Flags = %c", conversion,
             flag);
  }
}

void FormatSpecifier::RejectArgument(Value argument) const {
  const Value error =
      NewThrowable(kIllegalFormatConversionExceptionType,
                   NewString(conversion + (" != " + std::string(ClassOf(argument)->name))));
  error.As<Throwable>()->data = ClassValue(*ClassOf(argument));
  Throw(error);
}

Value StringFormat(Value format, Value arguments) {
  return Formatter(format, arguments, DefaultFormatLocale(), DefaultFormatSymbols()).Run();
}

Value StringFormatInLocale(Value locale, Value format, Value arguments) {
  if (locale.IsNil()) return Formatter(format, arguments, LocaleUS(), {}).Run();
  return Formatter(format, arguments, locale, FormatSymbolsOf(locale)).Run();
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static String format(String, Object[])", StringFormat),
    KILN_MEMBER("static String format(Locale, String, Object[])", StringFormatInLocale),
    KILN_MEMBER("String formatted(Object[])", StringFormat),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kStringType, kMembers)};

}  // namespace

KILN_MODULE(Format, kClasses);

}  // namespace kiln
