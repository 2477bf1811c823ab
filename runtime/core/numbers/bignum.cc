// Bignum on LibTomMath. The library reads operands in place from collected cells, and writes each
// result to its own memory, from which it is copied.
#include "runtime/core/numbers/bignum.h"

#include <tommath.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"

namespace kiln {

// The digits of the magnitude follow, least significant first.
struct Bignum::Digits {
  int count;
  mp_sign sign;

  mp_digit* data() const { return reinterpret_cast<mp_digit*>(const_cast<Digits*>(this + 1)); }
};

namespace {

static_assert(MP_DIGIT_BIT >= 32, "a long must fit in two digits");

// The JVM's limit, less room for LibTomMath to count bits in an int.
constexpr int64_t kMaxBits = INT32_MAX - 4 * MP_DIGIT_BIT;
// This many digits fit a long in any radix.
constexpr size_t kDigitsPerLong = 12;

uint64_t Magnitude(int64_t number) { return static_cast<uint64_t>(AbsLong(number)); }

void CheckBitLength(double bits) {
  if (bits > kMaxBits) {
    ThrowNew(kArithmeticExceptionType, "BigInteger would overflow supported range");
  }
}

void Check(mp_err status) {
  if (status == MP_OKAY) return;
  ThrowNew(status == MP_MEM ? kOutOfMemoryErrorType : kArithmeticExceptionType, "BigInteger: %s",
           mp_error_to_string(status));
}

// A Bignum as LibTomMath reads it.
class Operand {
 public:
  explicit Operand(Bignum number) {
    if (const Bignum::Digits* digits = number.digits()) {
      view_ = {digits->count, digits->count, digits->sign, digits->data()};
      return;
    }
    const uint64_t magnitude = Magnitude(number.LowBits());
    small_[0] = magnitude & MP_MASK;
    small_[1] = magnitude >> MP_DIGIT_BIT;
    const int used = small_[1] != 0 ? 2 : static_cast<int>(small_[0] != 0);
    view_ = {used, 2, number.LowBits() < 0 ? MP_NEG : MP_ZPOS, small_};
  }
  Operand(const Operand&) = delete;

  operator const mp_int*() const { return &view_; }

 private:
  mp_int view_;
  mp_digit small_[2];
};

// `count` may include leading zeros.
Bignum FromDigits(const mp_digit* data, int count, mp_sign sign) {
  while (count > 0 && data[count - 1] == 0) --count;
  if (count <= 2) {
    __int128_t number = count == 0 ? 0 : data[0];
    if (count == 2) number |= __int128_t{data[1]} << MP_DIGIT_BIT;
    if (sign == MP_NEG) number = -number;
    if (number == static_cast<int64_t>(number)) return static_cast<int64_t>(number);
  }
  const size_t bytes = count * sizeof(mp_digit);
  auto* digits = static_cast<Bignum::Digits*>(AllocatePointerFree(sizeof(Bignum::Digits) + bytes));
  *digits = {count, sign};
  std::memcpy(digits->data(), data, bytes);
  return Bignum(*digits);
}

// The memory of the thread's last Result, for the next one.
struct Spare {
  mp_int number{};
  ~Spare() { mp_clear(&number); }
};
thread_local Spare spare;

// Where LibTomMath writes a result.
class Result {
 public:
  Result() : number_(std::exchange(spare.number, {})) {
    if (number_.dp == nullptr) Check(mp_init(&number_));
  }
  Result(const Result&) = delete;
  ~Result() {
    constexpr int kMostSpareDigits = 4096;
    if (number_.alloc <= kMostSpareDigits) std::swap(number_, spare.number);
    mp_clear(&number_);
  }

  operator mp_int*() { return &number_; }

  Bignum ToBignum() const { return FromDigits(number_.dp, number_.used, number_.sign); }

 private:
  mp_int number_;
};

[[gnu::noinline]] Bignum Combine(mp_err (*operation)(const mp_int*, const mp_int*, mp_int*),
                                 Bignum a, Bignum b) {
  Result result;
  Check(operation(Operand(a), Operand(b), result));
  return result.ToBignum();
}

bool IsOneDigit(Bignum number) {
  return number.FitsLong() && static_cast<uint64_t>(number.LowBits()) <= MP_MASK;
}

// Subtracts `factor` times the `count` digits of `divisor` from one more of `rest`, and tells
// whether that borrowed.
bool SubtractMultiple(mp_digit* rest, const mp_digit* divisor, int count, mp_digit factor) {
  __int128_t carry = 0;
  for (int i = 0; i <= count; ++i) {
    carry += rest[i];
    if (i < count) carry -= static_cast<__int128_t>(__uint128_t{divisor[i]} * factor);
    rest[i] = static_cast<mp_digit>(carry) & MP_MASK;
    carry >>= MP_DIGIT_BIT;
  }
  return carry < 0;
}

// Knuth's algorithm D, for a divisor of two digits or more. LibTomMath's division makes five
// temporary numbers, and three passes over them for each digit of the quotient.
BignumDivision DivideByDigits(const mp_int* dividend, const mp_int* divisor) {
  const int count = divisor->used;
  const int shift = __builtin_clzll(divisor->dp[count - 1]) - (64 - MP_DIGIT_BIT);
  const int length = dividend->used + 1;
  auto* rest = static_cast<mp_digit*>(AllocatePointerFree((length + count) * sizeof(mp_digit)));
  mp_digit* scaled = rest + length;
  const auto shifted = [shift](const mp_int* number, int index) -> mp_digit {
    const mp_digit high = index < number->used ? number->dp[index] << shift : 0;
    return (high | (index > 0 ? number->dp[index - 1] >> (MP_DIGIT_BIT - shift) : 0)) & MP_MASK;
  };
  for (int i = 0; i < length; ++i) rest[i] = shifted(dividend, i);
  for (int i = 0; i < count; ++i) scaled[i] = shifted(divisor, i);

  // Each digit of the quotient takes the place of the leading digit that it cancels.
  for (mp_digit* window = rest + length - count; window-- != rest;) {
    const __uint128_t leading = __uint128_t{window[count]} << MP_DIGIT_BIT | window[count - 1];
    mp_digit guess = std::min<__uint128_t>(leading / scaled[count - 1], MP_MASK);
    // The guess is at most two too large. Adding the divisor back carries once the rest is
    // positive.
    for (bool is_negative = SubtractMultiple(window, scaled, count, guess); is_negative; --guess) {
      mp_digit carry = 0;
      for (int i = 0; i <= count; ++i) {
        carry += window[i] + (i < count ? scaled[i] : 0);
        window[i] = carry & MP_MASK;
        carry >>= MP_DIGIT_BIT;
      }
      is_negative = carry == 0;
    }
    window[count] = guess;
  }
  for (int i = 0; i < count; ++i) {
    const mp_digit high = i + 1 < count ? rest[i + 1] << (MP_DIGIT_BIT - shift) : 0;
    rest[i] = (high | rest[i] >> shift) & MP_MASK;
  }
  const mp_sign sign = dividend->sign == divisor->sign ? MP_ZPOS : MP_NEG;
  return {FromDigits(rest + count, length - count, sign), FromDigits(rest, count, dividend->sign)};
}

[[gnu::noinline]] BignumDivision DivideDigits(Bignum dividend, Bignum divisor) {
  const Operand top(dividend);
  const Operand bottom(divisor);
  if (mp_cmp_mag(top, bottom) == MP_LT) return {0, dividend};
  if (static_cast<const mp_int*>(bottom)->used > 1) return DivideByDigits(top, bottom);
  Result result;
  mp_digit remainder = 0;
  Check(mp_div_d(top, Magnitude(divisor.LowBits()), result, &remainder));
  const Bignum quotient = result.ToBignum();
  return {divisor.Sign() < 0 ? -quotient : quotient,
          static_cast<int64_t>(remainder) * dividend.Sign()};
}

// Lehmer's method: as many steps of Euclid's algorithm as the leading bits decide, and at least
// one. `a` is not below `b`, which does not fit a long.
void ReduceByLeadingBits(Bignum& a, Bignum& b) {
  const int64_t dropped = a.BitLength() - MP_DIGIT_BIT;
  int64_t x = (a >> dropped).LowBits();
  int64_t y = (b >> dropped).LowBits();
  // The numbers are now xa * a + xb * b and ya * a + yb * b.
  int64_t xa = 1, xb = 0, ya = 0, yb = 1;
  while (y + ya != 0 && y + yb != 0) {
    const int64_t quotient = (x + xa) / (y + ya);
    if (quotient != (x + xb) / (y + yb)) break;
    xa = std::exchange(ya, xa - quotient * ya);
    xb = std::exchange(yb, xb - quotient * yb);
    x = std::exchange(y, x - quotient * y);
  }
  if (xb == 0) {
    a = std::exchange(b, a % b);
    return;
  }
  // Of each pair of factors, one is negative.
  const auto combined = [a, b](int64_t of_a, int64_t of_b) {
    return (a * AbsLong(of_a) - b * AbsLong(of_b)).Abs();
  };
  a = combined(xa, xb);
  b = combined(ya, yb);
}

bool IsDigitIn(int radix, char c) {
  int digit = 0;
  return std::from_chars(&c, &c + 1, digit, radix).ec == std::errc();
}

// LibTomMath converts text one digit at a time, with a pass over the whole number for each.
// Halving the text keeps nearly all of that work in multiplications and divisions.
Bignum ParseDigits(std::string_view digits, int radix) {
  if (digits.size() <= kDigitsPerLong) {
    int64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, radix);
    return number;
  }
  const size_t half = digits.size() / 2;
  return ParseDigits(digits.substr(0, half), radix) * Bignum(radix).Power(digits.size() - half) +
         ParseDigits(digits.substr(half), radix);
}

// Appends `number`, with zeros in front to fill `width`. Only a long may be negative.
void AppendDigits(std::string& text, Bignum number, int radix, int64_t width) {
  if (number.FitsLong()) {
    char buffer[65];
    char* end = std::to_chars(buffer, std::end(buffer), number.LowBits(), radix).ptr;
    if (width > end - buffer) text.append(width - (end - buffer), '0');
    text.append(buffer, end);
    return;
  }
  const auto half = static_cast<int64_t>(number.BitLength() / std::log2(radix) / 2);
  const auto [high, low] = DivideBignums(number, Bignum(radix).Power(half));
  AppendDigits(text, high, radix, width - half);
  AppendDigits(text, low, radix, half);
}

// The leading 62 bits, with the last one set if any later bit is, round as the whole number does.
template <typename Real>
Real ToReal(Bignum number) {
  if (number.FitsLong()) return static_cast<Real>(number.LowBits());
  const Bignum magnitude = number.Abs();
  const int64_t dropped = magnitude.BitLength() - 62;
  const int64_t leading = (magnitude >> dropped).LowBits() | (magnitude.LowestSetBit() < dropped);
  return std::ldexp(static_cast<Real>(leading * number.Sign()), dropped);
}

}  // namespace

std::optional<Bignum> Bignum::Parse(std::string_view text, int radix) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  for (const char c : text) {
    if (!IsDigitIn(radix, c)) return std::nullopt;
  }
  const Bignum magnitude = ParseDigits(text, radix);
  return negative ? -magnitude : magnitude;
}

int64_t Bignum::LowBitsOfDigits() const { return mp_get_i64(Operand(*this)); }

int Bignum::SignOfDigits() const { return digits_->sign == MP_NEG ? -1 : 1; }

int64_t Bignum::BitLength() const {
  if (FitsLong()) return 63 - __builtin_clrsbll(small_);
  const int last = digits_->count - 1;
  const int64_t bits = int64_t{last} * MP_DIGIT_BIT + std::bit_width(digits_->data()[last]);
  return Sign() < 0 && LowestSetBit() == bits - 1 ? bits - 1 : bits;
}

int64_t Bignum::BitCount() const {
  if (Sign() < 0) return (~*this).BitCount();
  const Operand operand(*this);
  const mp_int* view = operand;
  int64_t count = 0;
  for (int i = 0; i < view->used; ++i) count += __builtin_popcountll(view->dp[i]);
  return count;
}

int64_t Bignum::LowestSetBit() const { return IsZero() ? -1 : mp_cnt_lsb(Operand(*this)); }

// The JVM folds the magnitude's 32-bit words, so word i from the low end weighs 31^i.
int32_t Bignum::HashCode() const {
  const Operand operand(*this);
  const mp_int* view = operand;
  uint32_t hash = 0;
  uint32_t weight = 1;
  __uint128_t pending = 0;
  int pending_bits = 0;
  for (int i = 0; i < view->used; ++i) {
    pending |= __uint128_t{view->dp[i]} << pending_bits;
    for (pending_bits += MP_DIGIT_BIT; pending_bits >= 32; pending_bits -= 32, pending >>= 32) {
      hash += weight * static_cast<uint32_t>(pending);
      weight *= 31;
    }
  }
  return static_cast<int32_t>((hash + weight * static_cast<uint32_t>(pending)) * Sign());
}

double Bignum::ToDouble() const { return ToReal<double>(*this); }
float Bignum::ToFloat() const { return ToReal<float>(*this); }

std::string Bignum::ToText(int radix) const {
  if (!FitsLong() && Sign() < 0) return '-' + Abs().ToText(radix);
  std::string text;
  AppendDigits(text, *this, radix, 0);
  return text;
}

Bignum Bignum::Abs() const { return Sign() < 0 ? -*this : *this; }

Bignum Bignum::Power(int64_t exponent) const {
  CheckBitLength(static_cast<double>(Abs().BitLength() - 1) * exponent);
  Bignum result = 1;
  for (Bignum square = *this; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = result * square;
    if (exponent > 1) square = square * square;
  }
  return result;
}

Bignum Bignum::SquareRoot() const {
  Result result;
  Check(mp_sqrt(Operand(*this), result));
  return result.ToBignum();
}

// With no further rounds this is the Baillie-PSW test, which needs no randomness.
bool Bignum::IsProbablePrime() const {
  mp_bool is_prime = MP_NO;
  Check(mp_prime_is_prime(Operand(Abs()), 0, &is_prime));
  return is_prime == MP_YES;
}

int CompareDigits(Bignum a, Bignum b) { return mp_cmp(Operand(a), Operand(b)); }
Bignum AddDigits(Bignum a, Bignum b) { return Combine(mp_add, a, b); }
Bignum SubtractDigits(Bignum a, Bignum b) { return Combine(mp_sub, a, b); }

Bignum MultiplyDigits(Bignum a, Bignum b) {
  if (IsOneDigit(a)) std::swap(a, b);
  CheckBitLength(a.BitLength() + b.BitLength());
  if (!IsOneDigit(b)) return Combine(mp_mul, a, b);
  Result product;
  Check(mp_mul_d(Operand(a), b.LowBits(), product));
  return product.ToBignum();
}

BignumDivision DivideBignums(Bignum dividend, Bignum divisor) {
  if (divisor.IsZero()) ThrowDivideByZero();
  if (divisor == -1) return {-dividend, 0};
  if (BothFitLongs(dividend, divisor)) {
    return {dividend.LowBits() / divisor.LowBits(), dividend.LowBits() % divisor.LowBits()};
  }
  return DivideDigits(dividend, divisor);
}

Bignum operator&(Bignum a, Bignum b) {
  return BothFitLongs(a, b) ? a.LowBits() & b.LowBits() : Combine(mp_and, a, b);
}
Bignum operator|(Bignum a, Bignum b) {
  return BothFitLongs(a, b) ? a.LowBits() | b.LowBits() : Combine(mp_or, a, b);
}
Bignum operator^(Bignum a, Bignum b) {
  return BothFitLongs(a, b) ? a.LowBits() ^ b.LowBits() : Combine(mp_xor, a, b);
}

Bignum operator<<(Bignum a, int64_t count) {
  if (a.IsZero() || count == 0) return a;
  const int64_t bits = a.BitLength() + count;
  if (bits <= 0) return a.Sign() < 0 ? -1 : 0;
  if (a.FitsLong() && bits < 64) return count < 0 ? a.LowBits() >> -count : a.LowBits() << count;
  CheckBitLength(bits);
  Result result;
  Check(count < 0 ? mp_signed_rsh(Operand(a), -count, result)
                  : mp_mul_2d(Operand(a), count, result));
  return result.ToBignum();
}

Bignum GreatestCommonDivisor(Bignum a, Bignum b) {
  if (!BothFitLongs(a, b)) {
    a = a.Abs();
    b = b.Abs();
    if (a < b) std::swap(a, b);
    while (!b.FitsLong()) ReduceByLeadingBits(a, b);
    if (b.IsZero()) return a;
    a = a % b;
  }
  const uint64_t divisor = std::gcd(Magnitude(a.LowBits()), Magnitude(b.LowBits()));
  return Bignum(static_cast<int64_t>(divisor)).Abs();
}

Bignum ModularPower(Bignum base, Bignum exponent, Bignum modulus) {
  // LibTomMath reduces by a modulus just below a power of two with the gap between them, which it
  // takes to fit one digit. It does not if the modulus ends in a zero digit.
  if (modulus.LowestSetBit() >= MP_DIGIT_BIT) {
    Bignum power = 1;
    for (int64_t bit = exponent.BitLength() - 1; bit >= 0; --bit) {
      power = power * power % modulus;
      if ((exponent >> bit).IsOdd()) power = power * base % modulus;
    }
    return power;
  }
  Result result;
  Check(mp_exptmod(Operand(base), Operand(exponent), Operand(modulus), result));
  return result.ToBignum();
}

std::optional<Bignum> ModularInverse(Bignum number, Bignum modulus) {
  if (GreatestCommonDivisor(number, modulus) != 1) return std::nullopt;
  return Combine(mp_invmod, number, modulus);
}

}  // namespace kiln
