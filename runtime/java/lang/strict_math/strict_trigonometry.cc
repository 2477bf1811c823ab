// The circular functions and their inverses.
#include <algorithm>
#include <cmath>

#include "runtime/core/numbers/bignum.h"
#include "runtime/java/lang/strict_math/strict_math.h"
#include "runtime/java/lang/strict_math/strict_support.h"

namespace kiln {
namespace {

using namespace strict;

constexpr Sum kPi{0x1.921fb54442d18p1, 0x1.1a62633145c07p-53};
constexpr Sum kHalfPi{kPi.head / 2, kPi.tail / 2};
constexpr Sum kQuarterPi{kPi.head / 4, kPi.tail / 4};

// An angle as a number of right angles, and a rest of at most about half of one.
struct Angle {
  int64_t quadrant;
  Sum rest;
};

// A vast angle is reduced in digits of this many bits. Where they are cut shows in the result.
constexpr int kDigitBits = 24;
constexpr int kDigitsWanted = 5;

int64_t DigitOfTwoOverPi(int index) {
  constexpr std::string_view kTwoOverPi =
      "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e0"
      "06492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f4"
      "9c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d"
      "7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6babf0cfbc209af4361d";
  constexpr size_t kWidth = kDigitBits / 4;
  return index < 0 ? 0 : Bignum::Parse(kTwoOverPi.substr(index * kWidth, kWidth), 16)->LowBits();
}

int64_t DigitOf(Bignum number, int64_t index) {
  return (number >> index * kDigitBits).LowBits() & ((1 << kDigitBits) - 1);
}

// fraction / 2^point * pi / 2, for a positive fraction.
Sum InRadians(Bignum fraction, int point) {
  constexpr double kPiecesOfHalfPi[kDigitsWanted] = {0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48,
                                                     0x1.8cc516p-72, 0x1.01b838p-96};
  const int top = (fraction.BitLength() - 1) / kDigitBits;
  const auto column = [&](int index) {
    double sum = 0;
    for (int piece = 0; piece < kDigitsWanted; ++piece) {
      sum += kPiecesOfHalfPi[piece] *
             std::scalbn(DigitOf(fraction, index + piece), (index + piece) * kDigitBits - point);
    }
    return sum;
  };
  double head = 0;
  for (int index = 0; index <= top; ++index) head += column(index);
  double tail = -head;
  for (int index = top; index >= 0; --index) tail += column(index);
  return {head, tail};
}

// It multiplies by 2 / pi column by column, from the first that is no multiple of a full turn,
// until enough digits of the fraction are left.
Angle ReduceVastAngle(double x) {
  const int exponent = std::ilogb(x) - (kDigitBits - 1);
  const Bignum digits = Bignum(static_cast<int64_t>(std::scalbn(x, 52 - std::ilogb(x))))
                        << (3 * kDigitBits - 53);
  int column = std::max((exponent - 3) / kDigitBits, 0);
  Bignum turns;
  for (int64_t missing = kDigitsWanted;;) {
    for (; missing > 0; --missing, ++column) {
      turns = turns << kDigitBits;
      for (int i = 0; i < 3; ++i)
        turns = turns + DigitOf(digits, 2 - i) * DigitOfTwoOverPi(column - i);
    }
    const int point = column * kDigitBits - exponent;
    const Bignum quadrant = ((turns >> (point - 1)) + 1) >> 1;
    const Bignum fraction = turns - (quadrant << point);
    missing = kDigitsWanted - (fraction.Abs().BitLength() + kDigitBits - 1) / kDigitBits;
    if (missing > 0) continue;
    const Sum rest = InRadians(fraction.Abs(), point);
    return {quadrant.LowBits() & 3, {fraction.Sign() * rest.head, fraction.Sign() * rest.tail}};
  }
}

// It takes pi / 2 off in pieces of 33 bits, and goes on to the next if many bits have cancelled.
Angle ReduceModestAngle(double x) {
  constexpr Sum kFirstPiece{0x1.921fb544p0, 0x1.0b4611a626331p-34};
  constexpr Sum kSecondPiece{0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  constexpr Sum kThirdPiece{0x1.3198a2ep-69, 0x1.b839a252049c1p-104};
  const double count = std::floor(x * 0x1.45f306dc9c883p-1 + 0.5);
  const auto quadrant = static_cast<int64_t>(count);
  double left = x - count * kFirstPiece.head;
  double owed = count * kFirstPiece.tail;
  const auto has_cancelled = [&](int bits) {
    return (UpperWord(x) >> kExponentShift) - (UpperWord(left - owed) >> kExponentShift) > bits;
  };
  const auto take_off = [&](Sum piece) {
    const double before = left;
    left -= count * piece.head;
    owed = count * piece.tail - ((before - left) - count * piece.head);
  };
  const bool may_cancel = quadrant >= 32 || UpperWord(x) == UpperWord(count * kHalfPi.head);
  if (may_cancel && has_cancelled(16)) {
    take_off(kSecondPiece);
    if (quadrant > 1 && has_cancelled(49)) take_off(kThirdPiece);
  }
  const double head = left - owed;
  return {quadrant, {head, (left - head) - owed}};
}

bool NeedsReducing(double x) { return UpperWord(x) > UpperWord(kQuarterPi.head); }

// `x` is finite.
Angle Reduce(double x) {
  if (!NeedsReducing(x)) return {0, {x, 0}};
  const Angle angle = UpperWord(x) <= UpperWord(0x1p19 * kPi.head) ? ReduceModestAngle(std::abs(x))
                                                                   : ReduceVastAngle(std::abs(x));
  return x > 0 ? angle : Angle{-angle.quadrant, {-angle.rest.head, -angle.rest.tail}};
}

double SmallSine(Sum angle, bool has_tail) {
  constexpr double kCubic = -0x1.5555555555549p-3;
  const auto [x, tail] = angle;
  if (std::abs(x) < 0x1p-27) return x;
  const double square = x * x;
  const double cube = square * x;
  const double series =
      Polynomial(square, 0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
                 -0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33);
  if (!has_tail) return x + cube * (kCubic + square * series);
  return x - ((square * (0.5 * tail - cube * series) - tail) - cube * kCubic);
}

double SmallCosine(Sum angle) {
  const auto [x, tail] = angle;
  if (std::abs(x) < 0x1p-27) return 1;
  const double square = x * x;
  const double series = square * Polynomial(square, 0x1.555555555554cp-5, -0x1.6c16c16c15177p-10,
                                            0x1.a01a019cb159p-16, -0x1.27e4f809c52adp-22,
                                            0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37);
  // Taking this from both 1 and x^2 / 2 is exact, and leaves less to round.
  const double shared = UpperWord(x) < UpperWord(0.3)       ? 0
                        : UpperWord(x) > UpperWord(0.78125) ? 0.28125
                                                            : Shortened(std::abs(x)) / 4;
  return (1 - shared) - ((0.5 * square - shared) - (square * series - x * tail));
}

// The sine of x and so many more right angles.
double ShiftedSine(double x, int64_t shift) {
  if (!std::isfinite(x)) return NAN;
  const Angle angle = Reduce(x);
  const int64_t quadrant = angle.quadrant + shift;
  const double value =
      (quadrant & 1) != 0 ? SmallCosine(angle.rest) : SmallSine(angle.rest, NeedsReducing(x));
  return (quadrant & 2) != 0 ? -value : value;
}

double NegatedInverse(Sum number) {
  const double whole = number.head + number.tail;
  const double head = Shortened(whole);
  const double inverse = -1 / whole;
  const double guess = Shortened(inverse);
  return guess + inverse * ((1 + guess * head) + guess * (number.tail - (head - number.head)));
}

// tan(angle) - angle.head
double TangentExcess(Sum angle) {
  const auto [x, tail] = angle;
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double series =
      Polynomial(x4, 0x1.111111110fe7ap-3, 0x1.664f48406d637p-6, 0x1.d6d22c9560328p-9,
                 0x1.344d8f2f26501p-11, 0x1.47e88a03792a6p-14, -0x1.375cbdb605373p-16) +
      x2 * Polynomial(x4, 0x1.ba1ba1bb341fep-5, 0x1.226e3e96e8493p-7, 0x1.7dbc8fee08315p-10,
                      0x1.026f71a8d1068p-12, 0x1.2b80f32f0a7e9p-14, 0x1.b2a7074bf7ad4p-16);
  const double x3 = x2 * x;
  return (tail + x2 * (x3 * series + tail)) + 0x1.5555555555563p-2 * x3;
}

// asin(x) / x - 1, from the square of an x up to a half.
double ArcsineExcess(double square) {
  return square *
         Polynomial(square, 0x1.5555555555555p-3, -0x1.4d61203eb6f7dp-2, 0x1.9c1550e884455p-3,
                    -0x1.48228b5688f3bp-5, 0x1.9efe07501b288p-11, 0x1.23de10dfdf709p-15) /
         Polynomial(square, 1.0, -0x1.33a271c8a2d4bp1, 0x1.02ae59c598ac8p1, -0x1.6066c1b8d0159p-1,
                    0x1.3b8c5b12e9282p-4);
}

Sum SplitRoot(double square, double root) {
  const double head = Shortened(root);
  return {head, (square - head * head) / (root + head)};
}

// x - atan(x), for |x| up to 7/16.
double ArctangentShortfall(double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  return x * (x2 * Polynomial(x4, 0x1.555555555550dp-2, 0x1.24924920083ffp-3, 0x1.745cdc54c206ep-4,
                              0x1.10d66a0d03d51p-4, 0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6) +
              x4 * Polynomial(x4, -0x1.999999998ebc4p-3, -0x1.c71c6fe231671p-4,
                              -0x1.3b0f2af749a6dp-4, -0x1.dde2d52defd9ap-5, -0x1.2b4442c6a6c2fp-5));
}

double PlusArctangent(Sum angle, double x) {
  return angle.head - ((ArctangentShortfall(x) - angle.tail) - x);
}

}  // namespace

double StrictSin(double x) { return ShiftedSine(x, 0); }
double StrictCos(double x) { return ShiftedSine(x, 1); }

double StrictTan(double x) {
  if (!std::isfinite(x)) return NAN;
  const auto [quadrant, rest] = Reduce(x);
  const bool is_inverted = (quadrant & 1) != 0;
  if (std::abs(rest.head) < 0x1p-28) return is_inverted ? NegatedInverse(rest) : rest.head;
  constexpr int32_t kSteepWord = 0x3FE59428;
  if (UpperWord(rest.head) < kSteepWord) {
    const double excess = TangentExcess(rest);
    return is_inverted ? NegatedInverse({rest.head, excess}) : rest.head + excess;
  }
  // From the tangent of what is missing to pi / 4.
  const double sign = std::copysign(1.0, rest.head);
  const double gap = (kQuarterPi.head - sign * rest.head) + (kQuarterPi.tail - sign * rest.tail);
  const double excess = TangentExcess({gap, 0});
  const double tangent = gap + excess;
  const double unit = is_inverted ? -1 : 1;
  return sign * (unit - 2 * (gap - (tangent * tangent / (tangent + unit) - excess)));
}

double StrictAsin(double x) {
  const double size = std::abs(x);
  if (size < 0x1p-27) return x;
  if (size < 0.5) return x + x * ArcsineExcess(x * x);
  // asin(x) is pi / 2 - 2 * asin(root).
  const double square = (1 - size) * 0.5;
  const double root = std::sqrt(square);
  const double excess = ArcsineExcess(square);
  if (UpperWord(x) >= UpperWord(0.975)) {
    return std::copysign(kHalfPi.head - (2 * (root + root * excess) - kHalfPi.tail), x);
  }
  const auto [head, tail] = SplitRoot(square, root);
  const double small = 2 * root * excess - (kHalfPi.tail - 2 * tail);
  return std::copysign(kQuarterPi.head - (small - (kQuarterPi.head - 2 * head)), x);
}

double StrictAcos(double x) {
  if (x == 1) return 0;
  if (std::abs(x) < 0.5) return kHalfPi.head - (x - (kHalfPi.tail - x * ArcsineExcess(x * x)));
  const double square = (1 - std::abs(x)) * 0.5;
  const double root = std::sqrt(square);
  const double excess = ArcsineExcess(square) * root;
  if (x < 0) return kPi.head - 2 * (root + (excess - kHalfPi.tail));
  const auto [head, tail] = SplitRoot(square, root);
  return 2 * (head + (excess + tail));
}

double StrictAtan(double x) {
  constexpr Sum kOfHalf{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56};
  constexpr Sum kOfOneAndHalf{0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56};
  const double t = std::abs(x);
  if (t < 0x1p-29) return x;
  if (t < 7.0 / 16) return x - ArctangentShortfall(x);
  return std::copysign(t < 11.0 / 16   ? PlusArctangent(kOfHalf, (2 * t - 1) / (2 + t))
                       : t < 19.0 / 16 ? PlusArctangent(kQuarterPi, (t - 1) / (t + 1))
                       : t < 39.0 / 16 ? PlusArctangent(kOfOneAndHalf, (t - 1.5) / (1 + 1.5 * t))
                                       : PlusArctangent(kHalfPi, -1 / t),
                       x);
}

double StrictAtan2(double y, double x) {
  // Every library gives the nearest double to a multiple of pi / 4.
  if (x == 0 || y == 0 || !std::isfinite(x) || !std::isfinite(y)) return std::atan2(y, x);
  const double acute = StrictAtan(std::abs(y / x));
  return std::copysign(x > 0 ? acute : kPi.head - (acute - kPi.tail), y);
}

}  // namespace kiln
