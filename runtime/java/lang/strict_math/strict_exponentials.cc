// Exponentials, logarithms and the hyperbolic functions.
#include <cmath>

#include "runtime/java/lang/strict_math/strict_math.h"
#include "runtime/java/lang/strict_math/strict_support.h"

namespace kiln {
namespace {

using namespace strict;

// A whole multiple of the head is exact.
constexpr Sum kLn2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};
constexpr double kLargestExponent = 0x1.62e42fefa39efp9;
constexpr int32_t kHalfLn2Word = 0x3FD62E42;
// From here on, exp(-x) is lost beside exp(x).
constexpr double kOneSided = 22;

// Of 2 * atanh(s) / s - 2, by the even powers of s from the second on.
constexpr double kLogTerms[] = {0x1.5555555555593p-1, 0x1.999999997fa04p-2, 0x1.2492494229359p-2,
                                0x1.c71c51d8e78afp-3, 0x1.7466496cb03dep-3, 0x1.39a09d078c69fp-3,
                                0x1.2f112df3e5244p-3};

// x is twos * ln(2) + high - low.
struct Reduced {
  int twos;
  double high, low;
};

Reduced ReduceByLn2(double x) {
  constexpr int32_t kOneAndHalfLn2Word = 0x3FF0A2B2;
  constexpr double kInverseLn2 = 0x1.71547652b82fep0;
  const int32_t word = UpperWord(x);
  if (word <= kHalfLn2Word) return {0, x, 0};
  const int twos = static_cast<int>(
      word < kOneAndHalfLn2Word ? std::copysign(1.0, x) : kInverseLn2 * x + std::copysign(0.5, x));
  return {twos, x - twos * kLn2.head, twos * kLn2.tail};
}

// The upper 20 bits of the fraction of a positive number, which may be subnormal.
int32_t FractionWord(double x) { return UpperWord(std::scalbn(x, -std::ilogb(x))) & kFractionMask; }

// exp(x) / 2 for a large x, which may be finite where exp(x) is not.
double HalfExp(double x) {
  constexpr int32_t kLargestExponentWord = 0x40862E42;
  if (UpperWord(x) < kLargestExponentWord) return 0.5 * StrictExp(x);
  const double root = StrictExp(0.5 * x);
  return 0.5 * root * root;
}

}  // namespace

double StrictExp(double x) {
  constexpr double kSmallestExponent = -0x1.74910d52d3051p9;
  if (!(x <= kLargestExponent)) return x * INFINITY;
  if (x < kSmallestExponent) return 0;
  if (std::abs(x) < 0x1p-28) return 1 + x;
  const auto [twos, high, low] = ReduceByLn2(x);
  const double r = high - low;
  const double c = ExpCorrection(r);
  return std::scalbn(1 - ((low - r * c / (2 - c)) - high), twos);
}

double StrictExpm1(double x) {
  constexpr int32_t kSaturatedWord = 0x4043687A;  // 56 * ln(2)
  if (!(x <= kLargestExponent)) return x * INFINITY;
  if (x < 0 && UpperWord(x) >= kSaturatedWord) return -1;
  if (std::abs(x) < 0x1p-54) return x;
  const auto [twos, high, low] = ReduceByLn2(x);
  const double r = high - low;
  const double half_square = r * (0.5 * r);
  const double series =
      Polynomial(half_square, 1.0, -0x1.11111111110f4p-5, 0x1.a01a019fe5585p-10,
                 -0x1.4ce199eaadbb7p-14, 0x1.0cfca86e65239p-18, -0x1.afdb76e09c32dp-23);
  const double t = 3 - series * (0.5 * r);
  const double ratio = half_square * ((series - t) / (6 - r * t));
  if (twos == 0) return r - (r * ratio - half_square);

  // expm1(r) is r - excess. The forms below differ only in what they keep from cancelling.
  const double lost = (high - r) - low;
  const double excess = (r * (ratio - lost) - lost) - half_square;
  if (twos == -1) return 0.5 * (r - excess) - 0.5;
  if (twos == 1) return r < -0.25 ? -2 * (excess - (r + 0.5)) : 1 + 2 * (r - excess);
  if (twos < 0 || twos > 56) return std::scalbn(1 - (excess - r), twos) - 1;
  const double scaled_one = std::scalbn(1.0, -twos);
  return std::scalbn(twos < 20 ? (1 - scaled_one) - (excess - r) : (r - (excess + scaled_one)) + 1,
                     twos);
}

double StrictLog(double x) {
  if (!(x > 0) || std::isinf(x)) return std::log(x);
  constexpr int32_t kRootTwoFraction = 0x6A09C;
  const int32_t fraction = FractionWord(x);
  const int twos = std::ilogb(x) + (fraction >= kRootTwoFraction ? 1 : 0);
  const double f = std::scalbn(x, -twos) - 1;
  const double high = twos * kLn2.head;
  const double low = twos * kLn2.tail;
  if (f == 0) return high + low;
  if (fraction == 0 || fraction >= kFractionMask - 1) {
    return high - ((f * f * (0.5 - f * (1.0 / 3)) - low) - f);
  }
  const double s = f / (2 + f);
  const double s2 = s * s;
  const double s4 = s2 * s2;
  const auto& k = kLogTerms;
  const double series =
      s2 * Polynomial(s4, k[0], k[2], k[4], k[6]) + s4 * Polynomial(s4, k[1], k[3], k[5]);
  const bool is_near_root_two = fraction >= 0x6147A && fraction <= 0x6B851;
  if (!is_near_root_two) return high - ((s * (f - series) - low) - f);
  const double half_square = 0.5 * f * f;
  return high - ((half_square - (s * (half_square + series) + low)) - f);
}

double StrictLog10(double x) {
  if (!(x > 0) || std::isinf(x)) return std::log(x);
  constexpr Sum kLog10Of2{0x1.34413509f6p-2, 0x1.9fef311f12b36p-42};
  constexpr double kInverseLn10 = 0x1.bcb7b1526e50ep-2;
  const int twos = std::ilogb(x) + (x < 1 ? 1 : 0);
  return (twos * kLog10Of2.tail + kInverseLn10 * StrictLog(std::scalbn(x, -twos))) +
         twos * kLog10Of2.head;
}

double StrictLog1p(double x) {
  if (!(x > -1) || std::isinf(x)) return std::log1p(x);
  if (std::abs(x) < 0x1p-54) return x;
  if (std::abs(x) < 0x1p-29) return x - x * x * 0.5;
  // 1 + x is (1 + f) * 2^twos, with 1 + f within a factor of the root of two from 1.
  int twos = 0;
  double f = x;
  double lost = 0;
  bool is_tiny = false;
  if (UpperWord(x) >= (x > 0 ? 0x3FDA827A : 0x3FD2BEC4)) {
    constexpr int32_t kRootTwoFraction = 0x6A09E;
    const double whole = x < 0x1p53 ? 1 + x : x;
    if (x < 0x1p53) lost = (whole >= 2 ? 1 - (whole - x) : x - (whole - 1)) / whole;
    const int32_t fraction = FractionWord(whole);
    twos = std::ilogb(whole) + (fraction >= kRootTwoFraction ? 1 : 0);
    f = std::scalbn(whole, -twos) - 1;
    is_tiny = fraction == 0 || fraction >= kFractionMask - 2;
  }
  const double high = twos * kLn2.head;
  const double low = twos == 0 ? 0 : twos * kLn2.tail + lost;
  const double half_square = 0.5 * f * f;
  if (is_tiny) return high - ((half_square * (1 - f * (2.0 / 3)) - low) - f);
  const double s = f / (2 + f);
  const auto& k = kLogTerms;
  const double series = s * s * Polynomial(s * s, k[0], k[1], k[2], k[3], k[4], k[5], k[6]);
  return high - ((half_square - (s * (half_square + series) + low)) - f);
}

double StrictSinh(double x) {
  const double size = std::abs(x);
  if (size < 0x1p-28) return x;
  if (!(size < kOneSided)) return std::copysign(HalfExp(size), x);
  const double t = StrictExpm1(size);
  return std::copysign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
}

double StrictCosh(double x) {
  const double size = std::abs(x);
  if (!(size < kOneSided)) return HalfExp(size);
  if (UpperWord(x) > kHalfLn2Word) {
    const double t = StrictExp(size);
    return 0.5 * t + 0.5 / t;
  }
  const double t = StrictExpm1(size);
  return 1 + t * t / (2 * (1 + t));
}

double StrictTanh(double x) {
  const double size = std::abs(x);
  if (size < 0x1p-55) return x;
  if (size >= kOneSided) return std::copysign(1.0, x);
  const double t = StrictExpm1(size >= 1 ? 2 * size : -2 * size);
  return std::copysign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
}

}  // namespace kiln
