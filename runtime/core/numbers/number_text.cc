// The text of numbers: Java's forms, and Clojure's literals.
#include "runtime/core/numbers/number_text.h"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "runtime/core/numbers/digits.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/blocks.h"

namespace kiln {
namespace {

constexpr size_t kNotFound = std::string_view::npos;
constexpr std::string_view kDecimalDigits = "0123456789";

template <typename... Arguments>
std::string Chars(Arguments... arguments) {
  char buffer[72];
  return {buffer, std::to_chars(buffer, std::end(buffer), arguments...).ptr};
}

std::string_view WithoutSign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool HasHexPrefix(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X");
}

bool IsDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDecimalDigits) == kNotFound;
}

// The C library reads a little more than Java does, and no type suffix.
template <typename Real>
std::optional<Real> RealFromText(std::string_view text,
                                 Real (*convert)(const char*, char**, locale_t)) {
  // The quick way, for a plain decimal that is in range. It would also take words such as "inf".
  if (!text.empty() && text.back() >= '0' && text.back() <= '9') {
    Real plain = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
    if (error == std::errc() && stop == text.data() + text.size()) return plain;
  }
  const auto is_blank = [](char c) { return static_cast<uint8_t>(c) <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  const std::string_view body = WithoutSign(text);
  if (body == "NaN") return NAN;
  if (body != "Infinity") {
    if (body.find_first_of(".0123456789") != 0) return std::nullopt;
    if (HasHexPrefix(body) && body.find_first_of("pP") == kNotFound) return std::nullopt;
    if (text.find_last_of("dDfF") == text.size() - 1) text.remove_suffix(1);
  }
  const std::string terminated(text);
  char* end = nullptr;
  // Linked C code may have set a locale whose decimal point is a comma.
  static const locale_t plain_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  const Real number = convert(terminated.c_str(), &end, plain_locale);
  if (end != terminated.c_str() + terminated.size()) return std::nullopt;
  return number;
}

Value ReadInteger(std::string_view token) {
  std::string_view digits = WithoutSign(token);
  int radix = 10;
  bool is_big = false;
  if (const size_t mark = digits.find_first_of("rR"); mark != kNotFound) {
    if (mark > 2 || digits[0] == '0' || !IsDigits(digits.substr(0, mark))) return kAbsent;
    radix = *LongFromText(digits.substr(0, mark));
    if (radix < 2 || radix > 36) return kAbsent;
    digits.remove_prefix(mark + 1);
  } else {
    is_big = digits.ends_with('N');
    if (is_big) digits.remove_suffix(1);
    if (HasHexPrefix(digits)) {
      radix = 16;
      digits.remove_prefix(2);
    } else if (digits.starts_with('0')) {
      radix = 8;
    }
  }
  const std::optional<Bignum> magnitude = Bignum::Parse(digits, radix);
  if (!magnitude || digits != WithoutSign(digits)) return kAbsent;
  const Bignum number = token.starts_with('-') ? -*magnitude : *magnitude;
  return is_big ? BoxBigInt(number) : BoxLongOrBigInt(number);
}

Value ReadRatio(std::string_view numerator, std::string_view denominator) {
  if (!IsDigits(WithoutSign(numerator)) || !IsDigits(denominator)) return kAbsent;
  return Divide(BoxLongOrBigInt(*Bignum::Parse(numerator)),
                BoxLongOrBigInt(*Bignum::Parse(denominator)));
}

}  // namespace

std::string DoubleText(double number) {
  char text[kNumberRoom];
  return {text, WriteDouble(number, text)};
}

std::string DoubleHexText(double number) {
  if (!std::isfinite(number)) return DoubleText(number);
  constexpr uint64_t kImplicitBit = uint64_t{1} << 52;
  const auto bits = __builtin_bit_cast(uint64_t, std::abs(number));
  // The implicit bit keeps the fraction's leading zeros.
  std::string fraction = UnsignedText(bits % kImplicitBit + kImplicitBit, 16).substr(1);
  while (fraction.size() > 1 && fraction.back() == '0') fraction.pop_back();
  const int64_t exponent = bits == 0 ? 0 : MaxLong(bits / kImplicitBit, 1) - 1023;
  return std::string(std::signbit(number) ? "-" : "") + (bits < kImplicitBit ? "0x0." : "0x1.") +
         fraction + 'p' + LongText(exponent);
}

std::string LongText(int64_t number, int radix) {
  if (radix != 10) return Chars(number, radix);
  char text[kNumberRoom];
  return {text, WriteLong(number, text)};
}

std::string UnsignedText(uint64_t number, int radix) { return Chars(number, radix); }

namespace {

constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;

// From one to eight characters as a byte each, which for a digit is its value. The last is on top.
KILN_INLINE uint64_t ValuesOfDigits(std::string_view digits) {
  const auto block =
      LoadPartialBlock(reinterpret_cast<const uint8_t*>(digits.data()), digits.size());
  return (__builtin_bit_cast(Lanes<uint64_t>, block)[0] ^ '0' * kEachByte)
         << 8 * (sizeof(uint64_t) - digits.size());
}

// Reads from one to eight decimal digits at once. Gives -1 if there is anything else among them.
KILN_INLINE int64_t ReadFewDigits(std::string_view digits) {
  const uint64_t ones = ValuesOfDigits(digits);
  if (((ones | (ones + 6 * kEachByte)) & 0xF0 * kEachByte) != 0) return -1;
  const uint64_t twos = (10 * ones + (ones >> 8)) & 0x00FF'00FF'00FF'00FF;
  const uint64_t fours = (100 * twos + (twos >> 16)) & 0x0000'FFFF'0000'FFFF;
  return static_cast<uint32_t>(10'000 * fours + (fours >> 32));
}

// The same for up to 63 binary digits.
int64_t ReadBinaryDigits(std::string_view digits) {
  uint64_t number = 0;
  for (size_t i = 0; i < digits.size(); i += sizeof(uint64_t)) {
    const size_t count = std::min(digits.size() - i, sizeof(uint64_t));
    const uint64_t ones = ValuesOfDigits(digits.substr(i, count));
    if ((ones & ~kEachByte) != 0) return -1;
    number = number << count | ones * 0x8040'2010'0804'0201 >> 56;
  }
  return static_cast<int64_t>(number);
}

[[gnu::noinline]] std::optional<int64_t> LongFromAnyText(std::string_view text, int radix) {
  // So few decimal digits cannot overflow without a sign.
  if (const std::string_view digits = WithoutSign(text);
      radix == 10 && !digits.empty() && digits.size() <= std::numeric_limits<uint64_t>::digits10) {
    uint64_t magnitude = 0;
    for (const char digit : digits) {
      if (digit < '0' || digit > '9') return std::nullopt;
      magnitude = 10 * magnitude + (digit - '0');
    }
    if (magnitude <= INT64_MAX) return text[0] == '-' ? -magnitude : magnitude;
  }
  if (const std::string_view digits = WithoutSign(text);
      radix == 2 && !digits.empty() && digits.size() < 64) {
    const int64_t magnitude = ReadBinaryDigits(digits);
    if (magnitude < 0) return std::nullopt;
    return text[0] == '-' ? -magnitude : magnitude;
  }
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, radix);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

std::optional<int64_t> LongFromText(std::string_view text, int radix) {
  const std::string_view digits = WithoutSign(text);
  if (radix != 10 || digits.empty() || digits.size() > sizeof(uint64_t)) {
    return LongFromAnyText(text, radix);
  }
  const int64_t magnitude = ReadFewDigits(digits);
  if (magnitude < 0) return std::nullopt;
  return text[0] == '-' ? -magnitude : magnitude;
}

std::optional<double> DoubleFromText(std::string_view text) {
  return RealFromText<double>(text, strtod_l);
}
std::optional<float> FloatFromText(std::string_view text) {
  return RealFromText<float>(text, strtof_l);
}

Value ReadNumber(std::string_view token) {
  const std::string_view body = WithoutSign(token);
  if (body.empty() || body[0] < '0' || body[0] > '9') return kAbsent;
  // A zero in front may mean another radix.
  if (body[0] != '0' || body.size() == 1) {
    if (const std::optional<int64_t> plain = LongFromText(token)) return BoxLong(*plain);
  }
  if (const size_t slash = token.find('/'); slash != kNotFound) {
    return ReadRatio(token.substr(0, slash), token.substr(slash + 1));
  }
  const size_t after_digits = body.find_first_not_of(kDecimalDigits);
  if (after_digits == kNotFound || body.find_first_of(".eEM") != after_digits) {
    return ReadInteger(token);
  }
  if (token.ends_with('M')) {
    const std::optional<Decimal> number = Decimal::Parse(token.substr(0, token.size() - 1));
    return number ? BoxBigDecimal(*number) : kAbsent;
  }
  if (token.find_first_not_of("0123456789.eE+-") != kNotFound) return kAbsent;
  const std::optional<double> number = DoubleFromText(token);
  return number ? BoxDouble(*number) : kAbsent;
}

}  // namespace kiln
