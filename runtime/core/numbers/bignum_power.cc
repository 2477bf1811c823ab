// Modular powers, by Montgomery's multiplication: a number x is kept as x * R modulo the modulus,
// where R is the radix to the power of the modulus's length, and so no product needs a division.
#include <algorithm>

#include "runtime/core/numbers/bignum_digits.h"

namespace kiln::bignum_detail {
namespace {

class Montgomery {
 public:
  explicit Montgomery(const mp_int* modulus) : modulus_(modulus->dp), count_(modulus->used) {
    // An odd number is its own inverse in three bits, and each of Newton's steps doubles them.
    mp_digit inverse = modulus_[0];
    for (int bits = 3; bits < MP_DIGIT_BIT; bits *= 2) inverse *= 2 - inverse * modulus_[0];
    negated_inverse_ = -inverse;
  }

  // Sets `out`, which may be an operand, to a * b / R. It goes column by column, and adds the
  // multiple of the modulus that clears each of the lower ones.
  template <bool kIsSquare>
  void Multiply(const mp_digit* a, const mp_digit* b, mp_digit* out) const {
    const ptrdiff_t count = count_;
    const mp_digit* modulus = modulus_;
    mp_digit factors[kMostMontgomeryDigits];
    __uint128_t sum = 0;
    for (ptrdiff_t column = 0; column < count; ++column) {
      sum += Column<kIsSquare>(a, b, factors, column, 0, column);
      factors[column] = static_cast<mp_digit>(sum) * negated_inverse_ & MP_MASK;
      sum = (sum + __uint128_t{factors[column]} * modulus[0]) >> MP_DIGIT_BIT;
    }
    for (ptrdiff_t column = count; column < 2 * count; ++column) {
      sum += Column<kIsSquare>(a, b, factors, column, column - count + 1, count);
      out[column - count] = static_cast<mp_digit>(sum) & MP_MASK;
      sum >>= MP_DIGIT_BIT;
    }
    if (sum != 0 || !IsBelowModulus(out)) SubtractModulus(out);
  }

 private:
  // The products of one column, from digit `first` of `a` on. The factors are known below `known`.
  template <bool kIsSquare>
  KILN_INLINE __uint128_t Column(const mp_digit* a, const mp_digit* b, const mp_digit* factors,
                                 ptrdiff_t column, ptrdiff_t first, ptrdiff_t known) const {
    __uint128_t own = 0;
    __uint128_t reducing = 0;
    ptrdiff_t i = first;
    if constexpr (kIsSquare) {
      // The products off the diagonal come in pairs, so one of them goes with two factors.
      ptrdiff_t j = first;
#pragma GCC unroll 1
      for (; i + 1 < known; i += 2, ++j) {
        own += __uint128_t{a[j]} * a[column - j];
        reducing += __uint128_t{factors[i]} * modulus_[column - i];
        reducing += __uint128_t{factors[i + 1]} * modulus_[column - i - 1];
      }
      if (i < known) reducing += __uint128_t{factors[i]} * modulus_[column - i];
      if (2 * j < column && j < count_) own += __uint128_t{a[j]} * a[column - j];
      own *= 2;
      if (column % 2 == 0) own += __uint128_t{a[column / 2]} * a[column / 2];
    } else {
#pragma GCC unroll 1
      for (; i < known; ++i) {
        own += __uint128_t{a[i]} * b[column - i];
        reducing += __uint128_t{factors[i]} * modulus_[column - i];
      }
      if (column < count_) own += __uint128_t{a[column]} * b[0];
    }
    return own + reducing;
  }

  bool IsBelowModulus(const mp_digit* number) const {
    ptrdiff_t i = count_ - 1;
    while (i > 0 && number[i] == modulus_[i]) --i;
    return number[i] < modulus_[i];
  }

  void SubtractModulus(mp_digit* number) const {
    mp_digit borrow = 0;
    for (ptrdiff_t i = 0; i < count_; ++i) {
      const mp_digit difference = number[i] - modulus_[i] - borrow;
      borrow = difference >> 63;
      number[i] = difference & MP_MASK;
    }
  }

  const mp_digit* modulus_;
  ptrdiff_t count_;
  mp_digit negated_inverse_;  // of the modulus's lowest digit
};

// How many bits of the exponent one multiplication takes at most.
int WindowFor(int64_t exponent_bits) {
  constexpr int64_t kLengths[] = {8, 24, 80, 240, 672};
  return 1 + std::ranges::count_if(kLengths, [=](int64_t bits) { return exponent_bits > bits; });
}

}  // namespace

Bignum MontgomeryPower(Bignum base, Bignum exponent, Bignum modulus) {
  const Operand divisor(modulus);
  const int count = divisor->used;
  const Montgomery ring(divisor);
  const int window = WindowFor(exponent.BitLength());
  const int odd_power_count = 1 << (window - 1);
  // The base to the powers 1, 3, 5 and so on.
  mp_digit* odd_powers = NewDigits(odd_power_count * count, MP_ZPOS).data();
  const Operand scaled((base << int64_t{count} * MP_DIGIT_BIT) % modulus);
  std::fill(std::copy_n(scaled->dp, scaled->used, odd_powers), odd_powers + count, 0);
  mp_digit power[kMostMontgomeryDigits];
  ring.Multiply<true>(odd_powers, odd_powers, power);
  for (int i = 1; i < odd_power_count; ++i) {
    ring.Multiply<false>(odd_powers + (i - 1) * count, power, odd_powers + i * count);
  }
  const Operand bits(exponent);
  const auto bit_at = [&](int64_t i) { return bits->dp[i / MP_DIGIT_BIT] >> i % MP_DIGIT_BIT & 1; };
  for (int64_t top = exponent.BitLength(), end = top; end > 0;) {
    // A window is a lone zero, or begins and ends with a one.
    int64_t start = bit_at(end - 1) == 0 ? end - 1 : std::max<int64_t>(end - window, 0);
    while (start < end - 1 && bit_at(start) == 0) ++start;
    const bool is_first = end == top;
    size_t taken = 0;
    for (; end > start; --end) {
      taken = 2 * taken + bit_at(end - 1);
      if (!is_first) ring.Multiply<true>(power, power, power);
    }
    if (is_first) {
      std::copy_n(odd_powers + taken / 2 * count, count, power);
    } else if (taken != 0) {
      ring.Multiply<false>(power, odd_powers + taken / 2 * count, power);
    }
  }
  const mp_digit one[kMostMontgomeryDigits] = {1};
  ring.Multiply<false>(power, one, power);
  return FromDigits(power, count, MP_ZPOS);
}

}  // namespace kiln::bignum_detail
