// Integers of any size, as immutable C++ values. BigInt, BigInteger, Ratio and BigDecimal are all
// built from them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/core/value.h"

namespace kiln {

// A number that fits a long is held in line, so arithmetic on such numbers allocates nothing. The
// digits of a larger one are in a collected cell: keep a Bignum where the collector looks.
class Bignum {
 public:
  struct Digits;

  constexpr Bignum(int64_t number = 0) : small_(number) {}
  // `digits` must hold a number that does not fit a long.
  explicit Bignum(const Digits& digits) : digits_(&digits) {}
  // An optional sign and at least one digit. `radix` is from 2 to 36.
  static std::optional<Bignum> Parse(std::string_view text, int radix = 10);
  // Of a magnitude, from its most significant byte.
  static Bignum FromBytes(Span<uint8_t> bytes);

  bool FitsLong() const { return digits_ == nullptr; }
  const Digits* digits() const { return digits_; }
  // The low 64 bits, in two's complement.
  int64_t LowBits() const { return FitsLong() ? small_ : LowBitsOfDigits(); }
  // The same of the number shifted right by `index`, which is not negative.
  uint64_t BitsFrom(int64_t index) const;
  int Sign() const { return FitsLong() ? (small_ > 0) - (small_ < 0) : SignOfDigits(); }
  bool IsZero() const { return FitsLong() && small_ == 0; }
  bool IsOdd() const { return (LowBits() & 1) != 0; }
  // These four follow the methods of BigInteger.
  int64_t BitLength() const;
  int64_t BitCount() const;
  int64_t LowestSetBit() const;
  int32_t HashCode() const;

  double ToDouble() const;
  float ToFloat() const;
  std::string ToText(int radix = 10) const;

  Bignum Abs() const;
  Bignum Power(int64_t exponent) const;  // `exponent` is not negative
  Bignum SquareRoot() const;             // of a number that is not negative; rounds down
  bool IsProbablePrime() const;

 private:
  int64_t LowBitsOfDigits() const;
  int SignOfDigits() const;

  int64_t small_ = 0;
  const Digits* digits_ = nullptr;
};

inline bool BothFitLongs(Bignum a, Bignum b) { return a.FitsLong() && b.FitsLong(); }

// The general cases of the functions below.
int CompareDigits(Bignum a, Bignum b);
Bignum AddDigits(Bignum a, Bignum b);
Bignum SubtractDigits(Bignum a, Bignum b);
Bignum MultiplyDigits(Bignum a, Bignum b);

inline int CompareBignums(Bignum a, Bignum b) {
  if (BothFitLongs(a, b)) return (a.LowBits() > b.LowBits()) - (a.LowBits() < b.LowBits());
  return CompareDigits(a, b);
}
inline bool operator==(Bignum a, Bignum b) { return CompareBignums(a, b) == 0; }
inline bool operator<(Bignum a, Bignum b) { return CompareBignums(a, b) < 0; }

inline Bignum operator+(Bignum a, Bignum b) {
  int64_t sum;
  if (BothFitLongs(a, b) && !__builtin_add_overflow(a.LowBits(), b.LowBits(), &sum)) return sum;
  return AddDigits(a, b);
}
inline Bignum operator-(Bignum a, Bignum b) {
  int64_t difference;
  if (BothFitLongs(a, b) && !__builtin_sub_overflow(a.LowBits(), b.LowBits(), &difference))
    return difference;
  return SubtractDigits(a, b);
}
inline Bignum operator*(Bignum a, Bignum b) {
  int64_t product;
  if (BothFitLongs(a, b) && !__builtin_mul_overflow(a.LowBits(), b.LowBits(), &product))
    return product;
  return MultiplyDigits(a, b);
}
inline Bignum operator-(Bignum a) { return 0 - a; }

struct BignumDivision {
  Bignum quotient, remainder;
};
// Rounds toward zero. Throws ArithmeticException if `divisor` is zero.
BignumDivision DivideBignums(Bignum dividend, Bignum divisor);
inline Bignum operator/(Bignum a, Bignum b) { return DivideBignums(a, b).quotient; }
Bignum operator%(Bignum a, Bignum b);

// Bit operations see two's complement. A negative count shifts the other way.
Bignum operator&(Bignum a, Bignum b);
Bignum operator|(Bignum a, Bignum b);
Bignum operator^(Bignum a, Bignum b);
inline Bignum operator~(Bignum a) { return -1 - a; }
Bignum operator<<(Bignum a, int64_t count);
inline Bignum operator>>(Bignum a, int64_t count) { return a << -count; }

Bignum GreatestCommonDivisor(Bignum a, Bignum b);
// For both, `modulus` is above 1, and the other arguments are not negative.
Bignum ModularPower(Bignum base, Bignum exponent, Bignum modulus);
std::optional<Bignum> ModularInverse(Bignum number, Bignum modulus);

}  // namespace kiln
