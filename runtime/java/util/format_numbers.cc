// The numeric conversions of `format`.
#include <cmath>

#include "runtime/core/numbers/digits.h"
#include "runtime/core/numbers/hex_digits.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/java/util/format_specifier.h"

namespace kiln {
namespace {

int64_t PrecisionOf(const FormatSpecifier& specifier) {
  constexpr int64_t kDefaultPrecision = 6;
  return specifier.precision == FormatSpecifier::kNone ? kDefaultPrecision : specifier.precision;
}

// Puts commas in the digits that start `text`.
std::string Grouped(std::string text, size_t group_size) {
  size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
  while (group_size != 0 && end > group_size) text.insert(end -= group_size, 1, ',');
  return text;
}

std::string Signed(const FormatSpecifier& specifier, bool is_negative, const std::string& text) {
  if (is_negative) return specifier.Has('(') ? '(' + text + ')' : '-' + text;
  if (specifier.Has('+')) return '+' + text;
  return specifier.Has(' ') ? ' ' + text : text;
}

// Zeros go after the sign and the radix prefix, and get no commas.
std::string Assemble(const FormatSpecifier& specifier, bool is_negative, const std::string& prefix,
                     std::string digits) {
  if (specifier.flags.empty() && !is_negative && prefix.empty()) return digits;
  if (specifier.Has(',')) digits = Grouped(digits, specifier.group_size);
  if (specifier.Has('0')) {
    const int64_t missing =
        specifier.width - std::ssize(Signed(specifier, is_negative, prefix + digits));
    digits.insert(0, MaxLong(missing, 0), '0');
  }
  return Signed(specifier, is_negative, prefix + digits);
}

uint64_t UnsignedBits(Value integer) {
  const int64_t number = WidenToLong(integer);
  if (integer.IsSmall(SmallKind::kByte)) return static_cast<uint8_t>(number);
  if (integer.IsSmall(SmallKind::kShort)) return static_cast<uint16_t>(number);
  if (integer.IsSmall(SmallKind::kInteger)) return static_cast<uint32_t>(number);
  return number;
}

std::string Fixed(const FormatSpecifier& specifier, const Decimal& number, int64_t decimals) {
  std::string text = number.WithScale(decimals, Rounding::kHalfUp).ToPlainText();
  if (decimals == 0 && specifier.Has('#')) text += '.';
  return text;
}

int64_t RoundedExponent(const Decimal& number, int64_t digits) {
  return number.Sign() == 0 ? 0 : number.Rounded({digits}).Exponent();
}

std::string Scientific(const FormatSpecifier& specifier, const Decimal& number, int64_t decimals) {
  const int64_t exponent = RoundedExponent(number, decimals + 1);
  return Fixed(specifier, {number.unscaled, number.scale + exponent}, decimals) +
         (exponent < 0 ? "e-" : "e+") + (AbsLong(exponent) < 10 ? "0" : "") +
         LongText(AbsLong(exponent));
}

std::string DecimalDigits(const FormatSpecifier& specifier, const Decimal& magnitude) {
  const int64_t precision = PrecisionOf(specifier);
  if (specifier.conversion == 'f') return Fixed(specifier, magnitude, precision);
  if (specifier.conversion == 'e') return Scientific(specifier, magnitude, precision);
  const int64_t digits = MaxLong(precision, 1);
  const int64_t exponent = RoundedExponent(magnitude, digits);
  if (exponent < -4 || exponent >= digits) return Scientific(specifier, magnitude, digits - 1);
  return Fixed(specifier, magnitude, digits - 1 - exponent);
}

// What follows the "0x" of %a.
std::string HexDigits(const FormatSpecifier& specifier, double magnitude) {
  if (specifier.precision == FormatSpecifier::kNone) return DoubleHexText(magnitude).substr(2);
  constexpr int64_t kAllDigits = 13;
  const int64_t digits = MaxLong(specifier.precision, 1);
  const int bits = 4 * MinLong(digits, kAllDigits) + 1;
  int exponent = 0;
  const double fraction = std::frexp(magnitude, &exponent);
  // From 1 to 2, so that its own exponent is the carry of the rounding.
  const double leading = std::ldexp(std::rint(std::ldexp(fraction, bits)), 1 - bits);
  std::string text = DoubleHexText(leading).substr(2);
  text.resize(text.find('p'));
  text.resize(digits + 2, '0');
  return text + 'p' + LongText(magnitude == 0 ? 0 : exponent - 1 + std::ilogb(leading));
}

}  // namespace

char* WritePlainNumber(const FormatSpecifier& specifier, Value argument, char* out) {
  if (specifier.conversion == 'd' && IsFixedInteger(argument)) {
    return WriteLong(WidenToLong(argument), out);
  }
  if (specifier.conversion == 'x' && IsFixedInteger(argument)) {
    return out + WriteHex(UnsignedBits(argument), specifier.is_upper_case, out);
  }
  if (specifier.conversion != 'f' || !argument.IsDouble()) return nullptr;
  // Within these bounds the digits fit a long.
  constexpr int64_t kMostDecimals = 8;
  constexpr double kLimit = 1e10;
  const int64_t decimals = PrecisionOf(specifier);
  const double magnitude = std::abs(argument.AsDouble());
  if (decimals > kMostDecimals || std::isnan(magnitude) || magnitude >= kLimit) return nullptr;
  const auto [digits, exponent] = ShortestDecimal(magnitude);
  const int64_t dropped = -exponent - decimals;
  if (dropped >= std::ssize(kPowersOfTen)) return nullptr;
  const uint64_t scaled = dropped <= 0
                              ? digits * kPowersOfTen[-dropped]
                              : (digits + kPowersOfTen[dropped] / 2) / kPowersOfTen[dropped];
  *out = '-';
  out += std::signbit(argument.AsDouble()) ? 1 : 0;
  const uint64_t one = kPowersOfTen[decimals];
  char whole[kNumberRoom], fraction[kNumberRoom];
  out = std::copy(whole, WriteLong(scaled / one, whole), out);
  if (decimals == 0) return out;
  // A leading 1 keeps the zeros of the fraction, and gives way to the point.
  char* end = WriteLong(one + scaled % one, fraction);
  fraction[0] = '.';
  return std::copy(fraction, end, out);
}

std::string FormatInteger(const FormatSpecifier& specifier, Value argument) {
  const bool is_big = argument.Is(kBigIntegerType);
  if (!is_big && !IsFixedInteger(argument)) specifier.RejectArgument(argument);
  const bool is_hex = specifier.conversion == 'x';
  const int radix = specifier.conversion == 'd' ? 10 : is_hex ? 16 : 8;
  const char* prefix = !specifier.Has('#') ? "" : is_hex ? "0x" : "0";
  if (radix != 10 && !is_big) {
    specifier.RejectFlags("( +");
    return Assemble(specifier, false, prefix, UnsignedText(UnsignedBits(argument), radix));
  }
  const Bignum number = WidenToBignum(argument);
  return Assemble(specifier, number.Sign() < 0, prefix, number.Abs().ToText(radix));
}

std::string FormatReal(const FormatSpecifier& specifier, Value argument) {
  if (argument.Is(kBigDecimalType) && specifier.conversion != 'a') {
    const Decimal number = WidenToDecimal(argument);
    return Assemble(specifier, number.Sign() < 0, "", DecimalDigits(specifier, number.Abs()));
  }
  if (!IsNumber(argument) || RankOf(argument) != Rank::kDouble) specifier.RejectArgument(argument);
  const double number = ToDouble(argument);
  const bool is_negative = std::signbit(number);
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return Signed(specifier, is_negative, "Infinity");
  if (specifier.conversion == 'a') {
    return Assemble(specifier, is_negative, "0x", HexDigits(specifier, std::abs(number)));
  }
  // The JVM rounds the digits that the double prints with, not its exact value as C does.
  return Assemble(specifier, is_negative, "",
                  DecimalDigits(specifier, Decimal::AsPrinted(std::abs(number))));
}

}  // namespace kiln
