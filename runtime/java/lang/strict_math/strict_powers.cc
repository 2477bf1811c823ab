// Powers and roots.
#include <algorithm>
#include <cmath>

#include "runtime/core/numbers/math.h"
#include "runtime/java/lang/strict_math/strict_math.h"
#include "runtime/java/lang/strict_math/strict_support.h"

namespace kiln {
namespace {

using namespace strict;

// a + b, with a shortened head.
Sum Split(double a, double b) {
  const double head = Shortened(a + b);
  return {head, b - (head - a)};
}

// For an x within 2^-20 of 1.
Sum Log2NearOne(double x) {
  constexpr Sum kInverseLn2{0x1.715476p0, 0x1.4ae0bf85ddf44p-26};
  const double t = x - 1;
  const double shortfall = t * t * (0.5 - t * (1.0 / 3 - t * 0.25));
  return Split(kInverseLn2.head * t, t * kInverseLn2.tail - shortfall * 0x1.71547652b82fep0);
}

// It expands 2 * atanh(s) about 1 or 1.5, whichever is nearer to the significand.
Sum Log2(double x) {
  constexpr int32_t kRootOfOneAndHalfWord = 0x3FF3988E;
  constexpr int32_t kRootOfThreeWord = 0x3FFBB67A;
  int twos = std::ilogb(x);
  if (UpperWord(std::scalbn(x, -twos)) >= kRootOfThreeWord) ++twos;
  const double m = std::scalbn(x, -twos);
  const bool is_high = UpperWord(m) > kRootOfOneAndHalfWord;
  const double centre = is_high ? 1.5 : 1;
  const Sum log_of_centre = is_high ? Sum{0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27} : Sum{0, 0};

  // s is (m - centre) / (m + centre).
  const double inverse = 1 / (m + centre);
  const double s = (m - centre) * inverse;
  const double s_head = Shortened(s);
  const double divisor_head =
      OfUpperWord((UpperWord(m) >> 1 | 0x20000000) + (is_high ? 0xC0000 : 0x80000));
  const double divisor_tail = m - (divisor_head - centre);
  const double s_tail = inverse * (((m - centre) - s_head * divisor_head) - s_head * divisor_tail);

  // 3 * atanh(s) is s * (3 + s^2 + rest).
  const double s2 = s * s;
  const double rest =
      s2 * s2 *
          Polynomial(s2, 0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
                     0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3) +
      s_tail * (s_head + s);
  const double head_square = s_head * s_head;
  const double factor_head = Shortened(3 + head_square + rest);
  const double factor_tail = rest - ((factor_head - 3) - head_square);
  const Sum product = Split(s_head * factor_head, s_tail * factor_head + factor_tail * s);

  constexpr Sum kScale{0x1.ec709ep-1, -0x1.e2fe0145b01f5p-28};  // 2 / (3 * ln(2))
  const double high = kScale.head * product.head;
  const double low =
      kScale.tail * product.head + product.tail * 0x1.ec709dc3a03fdp-1 + log_of_centre.tail;
  const double head = Shortened(((high + low) + log_of_centre.head) + twos);
  return {head, low - (((head - twos) - log_of_centre.head) - high)};
}

double Exp2(Sum power) {
  constexpr double kOverflowMargin = 8.0085662595372944372e-17;
  const double rounded = power.tail + power.head;
  const double rounded_tail = rounded - power.head;
  if (rounded > 1024 || (rounded == 1024 && power.tail + kOverflowMargin > rounded_tail)) {
    return INFINITY;
  }
  if (rounded < -1075 || (rounded == -1075 && power.tail <= rounded_tail)) return 0;

  const double twos = UpperWord(rounded) > UpperWord(0.5) ? std::round(Shortened(rounded)) : 0;
  const Sum fraction = Split(power.head - twos, power.tail);
  constexpr Sum kLn2{0x1.62e43p-1, -0x1.05c610ca86c39p-29};
  const double high = fraction.head * kLn2.head;
  const double low = fraction.tail * 0x1.62e42fefa39efp-1 + fraction.head * kLn2.tail;
  const double r = high + low;
  const double lost = low - (r - high);
  const double c = ExpCorrection(r);
  return std::scalbn(1 - ((r * c / (c - 2) - (lost + r * lost)) - r), static_cast<int>(twos));
}

double PositivePower(double base, double exponent) {
  const bool is_vast = UpperWord(exponent) > UpperWord(0x1p31);
  if (is_vast && (UpperWord(base) < UpperWord(1) - 1 || UpperWord(base) > UpperWord(1))) {
    return (base > 1) == (exponent > 0) ? INFINITY : 0;
  }
  const Sum log = is_vast ? Log2NearOne(base) : Log2(base);
  const double head = Shortened(exponent);
  return Exp2({head * log.head, (exponent - head) * log.head + exponent * log.tail});
}

}  // namespace

double StrictPow(double base, double exponent) {
  const double size = std::abs(base);
  // These results are exact, so every library agrees on them.
  if (exponent == 0 || exponent == 1 || exponent == 2 || !std::isfinite(exponent) || size == 0 ||
      size == 1 || !std::isfinite(size) || (base < 0 && exponent != std::trunc(exponent))) {
    return MathPow(base, exponent);
  }
  if (exponent == -1) return 1 / base;
  if (exponent == 0.5) return std::sqrt(base);
  const double power = PositivePower(size, exponent);
  return base < 0 && std::fmod(exponent, 2) != 0 ? -power : power;
}

double StrictCbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const double size = std::abs(x);
  // A third of the exponent is good to 5 bits, the rational step to 23, and Newton's to them all.
  const double guess =
      std::isnormal(x)
          ? OfUpperWord(UpperWord(size) / 3 + 715'094'163)
          : std::bit_cast<double>(int64_t{UpperWord(size * 0x1p54) / 3 + 696'219'795} << 32 |
                                  (std::bit_cast<int64_t>(size * 0x1p54) & UINT32_MAX));
  const double s = 19.0 / 35 + guess * guess / size * guess;
  const double better = guess * (5.0 / 14 + 45.0 / 28 / (s + 99.0 / 70 + -864.0 / 1225 / s));
  const double root = OfUpperWord(UpperWord(better) + 1);
  const double quotient = size / (root * root);
  return std::copysign(root + root * ((quotient - root) / (2 * root + quotient)), x);
}

double StrictHypot(double x, double y) {
  if (!std::isfinite(x) || !std::isfinite(y)) return std::hypot(x, y);
  double a = std::max(std::abs(x), std::abs(y));
  double b = std::min(std::abs(x), std::abs(y));
  if (b == 0 || UpperWord(a) - UpperWord(b) > 60 << kExponentShift) return a + b;
  // Scaling keeps the squares in range. Beside a subnormal number, the heads are not scaled.
  const bool is_subnormal = !std::isnormal(b);
  const double scale = UpperWord(a) > UpperWord(0x1p500) ? 0x1p-600
                       : is_subnormal                    ? 0x1p1022
                       : b < 0x1p-500                    ? 0x1p600
                                                         : 1;
  const int32_t a_word = UpperWord(is_subnormal ? a : a * scale);
  const double b_head = Shortened(is_subnormal ? b : b * scale);
  a *= scale;
  b *= scale;
  const double gap = a - b;
  if (gap > b) {
    const double head = OfUpperWord(a_word);
    return std::sqrt(head * head + (b * b + (a - head) * (a + head))) / scale;
  }
  // a^2 + b^2 is 2ab + gap^2.
  const double head = OfUpperWord(a_word + (1 << kExponentShift));
  return std::sqrt(head * b_head + (gap * gap + (head * (b - b_head) + (2 * a - head) * b))) /
         scale;
}

}  // namespace kiln
