// The digits of a Bignum, for the files that implement it.
#pragma once

#include <tommath.h>

#include <algorithm>

#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/bignum.h"

namespace kiln {

// The digits of the magnitude follow, least significant first.
struct Bignum::Digits {
  int count;
  mp_sign sign;

  mp_digit* data() const { return reinterpret_cast<mp_digit*>(const_cast<Digits*>(this + 1)); }
};

namespace bignum_detail {

static_assert(MP_DIGIT_BIT >= 32, "a long must fit in two digits");

inline uint64_t Magnitude(int64_t number) { return static_cast<uint64_t>(AbsLong(number)); }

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
  const mp_int* operator->() const { return &view_; }

 private:
  mp_int view_;
  mp_digit small_[2];
};

// The caller fills them in, and passes them to Trimmed.
inline Bignum::Digits& NewDigits(int count, mp_sign sign) {
  void* cell = AllocatePointerFree(sizeof(Bignum::Digits) + count * sizeof(mp_digit));
  return *static_cast<Bignum::Digits*>(cell) = {count, sign};
}

// Lowers `count` past leading zeros, and gives the number if it fits a long.
inline std::optional<int64_t> TrimToLong(const mp_digit* data, int& count, mp_sign sign) {
  while (count > 0 && data[count - 1] == 0) --count;
  if (count > 2) return std::nullopt;
  __int128_t number = count == 0 ? 0 : data[0];
  if (count == 2) number |= __int128_t{data[1]} << MP_DIGIT_BIT;
  if (sign == MP_NEG) number = -number;
  if (number != static_cast<int64_t>(number)) return std::nullopt;
  return static_cast<int64_t>(number);
}

// Both take digits that may have leading zeros.
inline Bignum Trimmed(Bignum::Digits& digits) {
  const std::optional<int64_t> small = TrimToLong(digits.data(), digits.count, digits.sign);
  return small ? Bignum(*small) : Bignum(digits);
}
inline Bignum FromDigits(const mp_digit* data, int count, mp_sign sign) {
  if (const std::optional<int64_t> small = TrimToLong(data, count, sign)) return *small;
  const Bignum::Digits& digits = NewDigits(count, sign);
  std::copy_n(data, count, digits.data());
  return Bignum(digits);
}

struct DigitProduct {
  mp_digit low, high;
};
// The factor is scaled so that the product falls apart between two words. A loop then waits for
// nothing but its short carry.
KILN_INLINE DigitProduct MultiplyTwoDigits(mp_digit digit, mp_digit factor) {
  constexpr int kSpareBits = 64 - MP_DIGIT_BIT;
  const __uint128_t product = __uint128_t{digit} * (factor << kSpareBits);
  return {static_cast<mp_digit>(product) >> kSpareBits, static_cast<mp_digit>(product >> 64)};
}

}  // namespace bignum_detail
}  // namespace kiln
