// Bignum on LibTomMath. The library reads operands in place from collected cells. It writes most
// results to its own memory, from which they are copied.
#include "runtime/core/numbers/bignum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/core/numbers/bignum_digits.h"

namespace kiln {
namespace {

using namespace bignum_detail;

// The JVM's limit, less room for LibTomMath to count bits in an int.
constexpr int64_t kMaxBits = INT32_MAX - 4 * MP_DIGIT_BIT;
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

// For a sum or a difference. LibTomMath finds room enough in the cell, and so leaves it in place.
KILN_INLINE Bignum CombineInCell(mp_err (*operation)(const mp_int*, const mp_int*, mp_int*),
                                 Bignum a, Bignum b) {
  const Operand left(a);
  const Operand right(b);
  Bignum::Digits& digits = NewDigits(std::max(left->used, right->used) + 1, MP_ZPOS);
  mp_int result{0, digits.count, MP_ZPOS, digits.data()};
  Check(operation(left, right, &result));
  digits = {result.used, result.sign};
  return Trimmed(digits);
}

bool IsOneDigit(Bignum number) {
  return number.FitsLong() && Magnitude(number.LowBits()) <= MP_MASK;
}

Bignum MultiplyByDigit(const mp_int* number, int64_t factor) {
  const int count = number->used;
  const mp_digit* from = number->dp;
  Bignum::Digits& product =
      NewDigits(count + 1, (number->sign == MP_NEG) != (factor < 0) ? MP_NEG : MP_ZPOS);
  mp_digit carry = 0;
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) {
    const auto [low, high] = MultiplyTwoDigits(from[i], Magnitude(factor));
    const mp_digit sum = low + carry;
    product.data()[i] = sum & MP_MASK;
    carry = high + (sum >> MP_DIGIT_BIT);
  }
  product.data()[count] = carry;
  return Trimmed(product);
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

Bignum Bignum::FromBytes(Span<uint8_t> bytes) {
  CheckBitLength(8.0 * static_cast<double>(bytes.size));
  Digits& digits = NewDigits(static_cast<int>(8 * bytes.size / MP_DIGIT_BIT + 1), MP_ZPOS);
  mp_digit* next = digits.data();
  mp_digit pending = 0;
  int pending_bits = 0;
  for (size_t i = bytes.size; i-- > 0;) {
    const mp_digit byte = bytes[i];
    pending |= byte << pending_bits;
    pending_bits += 8;
    if (pending_bits < MP_DIGIT_BIT) continue;
    *next++ = pending & MP_MASK;
    pending_bits -= MP_DIGIT_BIT;
    pending = byte >> (8 - pending_bits);
  }
  *next = pending;
  return Trimmed(digits);
}

int64_t Bignum::LowBitsOfDigits() const { return static_cast<int64_t>(BitsFrom(0)); }

uint64_t Bignum::BitsFrom(int64_t index) const {
  if (FitsLong()) return small_ >> MinLong(index, 63);
  uint64_t bits = 0;
  int64_t place = index / MP_DIGIT_BIT;
  for (int64_t shift = -(index % MP_DIGIT_BIT); shift < 64 && place < digits_->count;
       shift += MP_DIGIT_BIT) {
    const mp_digit digit = digits_->data()[place++];
    bits |= shift < 0 ? digit >> -shift : digit << shift;
  }
  // Negating carries into these bits only if all below them are zero.
  return Sign() > 0 ? bits : ~bits + (LowestSetBit() >= index ? 1 : 0);
}

int Bignum::SignOfDigits() const { return digits_->sign == MP_NEG ? -1 : 1; }

int64_t Bignum::BitLength() const {
  if (FitsLong()) return 63 - __builtin_clrsbll(small_);
  const int last = digits_->count - 1;
  const int64_t bits = int64_t{last} * MP_DIGIT_BIT + std::bit_width(digits_->data()[last]);
  return Sign() < 0 && LowestSetBit() == bits - 1 ? bits - 1 : bits;
}

int64_t Bignum::BitCount() const {
  if (Sign() < 0) return (~*this).BitCount();
  const Operand view(*this);
  int64_t count = 0;
  for (int i = 0; i < view->used; ++i) count += __builtin_popcountll(view->dp[i]);
  return count;
}

int64_t Bignum::LowestSetBit() const { return IsZero() ? -1 : mp_cnt_lsb(Operand(*this)); }

// The JVM folds the magnitude's 32-bit words, so word i from the low end weighs 31^i.
int32_t Bignum::HashCode() const {
  const Operand view(*this);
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
  if (FitsLong()) {
    // The conversion may round up past a square, but never down past one by enough to show.
    const auto root = static_cast<uint64_t>(std::sqrt(static_cast<double>(small_)));
    return static_cast<int64_t>(root * root > static_cast<uint64_t>(small_) ? root - 1 : root);
  }
  // The upper half of the bits gives the upper half of the root's. From just above the root, one
  // step of Newton's method doubles them, and stays at or above it.
  const int64_t quarter = BitLength() / 4;
  const Bignum above = ((*this >> 2 * quarter).SquareRoot() + 1) << quarter;
  Bignum root = (above + *this / above) >> 1;
  while (*this < root * root) root = root - 1;
  return root;
}

// With no further rounds this is the Baillie-PSW test, which needs no randomness.
bool Bignum::IsProbablePrime() const {
  mp_bool is_prime = MP_NO;
  Check(mp_prime_is_prime(Operand(Abs()), 0, &is_prime));
  return is_prime == MP_YES;
}

int CompareDigits(Bignum a, Bignum b) { return mp_cmp(Operand(a), Operand(b)); }
Bignum AddDigits(Bignum a, Bignum b) { return CombineInCell(mp_add, a, b); }
Bignum SubtractDigits(Bignum a, Bignum b) { return CombineInCell(mp_sub, a, b); }

Bignum MultiplyDigits(Bignum a, Bignum b) {
  if (IsOneDigit(a)) std::swap(a, b);
  CheckBitLength(a.BitLength() + b.BitLength());
  if (IsOneDigit(b)) return MultiplyByDigit(Operand(a), b.LowBits());
  if (a.FitsLong() || a.digits() != b.digits()) return Combine(mp_mul, a, b);
  Result square;
  Check(mp_sqr(Operand(a), square));
  return square.ToBignum();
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
