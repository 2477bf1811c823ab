// What the functions of strict_math.h share. They choose among their ranges by the upper 32 bits of
// a double, and keep extra precision in sums of two doubles.
#pragma once

#include <bit>
#include <cstdint>

namespace kiln::strict {

inline constexpr int kExponentShift = 20;  // within the upper word
inline constexpr int32_t kFractionMask = (1 << kExponentShift) - 1;

// The number head + tail, where the tail is much the smaller.
struct Sum {
  double head, tail;
};

// Without the sign.
constexpr int32_t UpperWord(double x) { return std::bit_cast<uint64_t>(x) >> 32 & INT32_MAX; }
constexpr double OfUpperWord(int32_t word) { return std::bit_cast<double>(int64_t{word} << 32); }

// The leading 21 bits, whose products with one another are exact.
constexpr double Shortened(double x) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(x) >> 32 << 32);
}

// By Horner's rule, from the constant term on.
constexpr double Polynomial(double /*x*/, double last) { return last; }
template <typename... Rest>
constexpr double Polynomial(double x, double first, Rest... rest) {
  return first + x * Polynomial(x, rest...);
}

// The c for which exp(r) is 1 + r + r * c / (2 - c), if |r| is at most ln(2) / 2.
constexpr double ExpCorrection(double r) {
  const double square = r * r;
  return r - square * Polynomial(square, 0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9,
                                 0x1.1566aaf25de2cp-14, -0x1.bbd41c5d26bf1p-20,
                                 0x1.6376972bea4d0p-25);
}

}  // namespace kiln::strict
