// Numbers from Strings, with the JVM's errors.
#include "runtime/core/numbers/parsing.h"

#include "runtime/core/numbers/number_text.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {
namespace {

// The zero of each run of ten decimal digits in the Basic Multilingual Plane. Asking utf8proc
// would add its tables to every program that parses a number.
constexpr char16_t kZeros[] = {
    0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66,
    0x0DE6, 0x0E50, 0x0ED0, 0x0F20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10};

char AsciiForm(char16_t unit) {
  if (unit < 0x80) return static_cast<char>(unit);
  for (const char16_t zero : kZeros) {
    if (unit >= zero && unit < zero + 10) return static_cast<char>('0' + unit - zero);
  }
  return '?';
}

int CheckRadix(int64_t radix) {
  if (PrintingRadix(radix) != radix) {
    ThrowNew(kNumberFormatExceptionType, "radix %ld is out of range", radix);
  }
  return radix;
}

}  // namespace

std::string WithAsciiDigits(Value string) {
  const TextView units = ViewOf(string);
  std::string text(units.size(), '\0');
  for (size_t i = 0; i < units.size(); ++i) text[i] = AsciiForm(units[i]);
  return text;
}

std::string_view RealTextOf(Value string) {
  const TextView text = ViewOf(string);
  return text.is_wide() ? std::string_view() : text.latin1();
}

void ThrowNumberFormat(Value string, int64_t radix) {
  // Programs often catch this one. A std::string here would cost a second round of unwinding.
  TextBuilder message;
  message.AppendAscii("For input string: \"");
  message.AppendString(string);
  message.Append('"');
  if (radix != 10) {
    message.AppendAscii(" under radix ");
    message.AppendLong(radix);
  }
  // Each frame between here and the handler is unwound twice, so this does without that of Throw.
  throw Thrown(NewThrowable(kNumberFormatExceptionType, message.Finish()));
}

std::optional<int64_t> TryParseLong(Value string, int radix) {
  const TextView text = ViewOf(string);
  if (text.is_wide()) return LongFromText(WithAsciiDigits(string), radix);
  return LongFromText(text.latin1(), radix);
}

int64_t ParseInteger(Value string, int64_t radix, int64_t least, int64_t greatest) {
  if (string.IsNil()) ThrowNew(kNumberFormatExceptionType, "Cannot parse null string");
  const std::optional<int64_t> number = TryParseLong(string, CheckRadix(radix));
  if (!number || *number < least || *number > greatest) ThrowNumberFormat(string, radix);
  return *number;
}

Bignum ParseBignum(Value string, int64_t radix) {
  const TextView text = ViewOf(string);
  const std::optional<Bignum> number =
      text.is_wide() ? Bignum::Parse(WithAsciiDigits(string), CheckRadix(radix))
                     : Bignum::Parse(text.latin1(), CheckRadix(radix));
  if (!number) ThrowNumberFormat(string, radix);
  return *number;
}

Decimal ParseDecimal(Value string) {
  const TextView text = ViewOf(string);
  const std::optional<Decimal> number =
      text.is_wide() ? Decimal::Parse(WithAsciiDigits(string)) : Decimal::Parse(text.latin1());
  if (!number) ThrowNumberFormat(string);
  return *number;
}

}  // namespace kiln
