// Raffaello Giulietti's Schubfach algorithm. It scales a number by the power of ten that makes the
// gap between neighbours at least 1 and less than 10. What rounds to the number then includes an
// integer, and at most one multiple of ten.
#include "runtime/core/numbers/shortest_decimal.h"

#include <limits>

namespace kiln {
namespace {

constexpr int kMinPower = -292;
constexpr int kMaxPower = 324;

// Wide enough for 5^kMaxPower, and to leave 128 exact bits when divided by 5^-kMinPower.
struct WideNumber {
  std::array<uint64_t, 14> words{};  // from the lowest

  constexpr void MultiplyByFive() {
    __uint128_t carry = 0;
    for (uint64_t& word : words) {
      carry += __uint128_t{word} * 5;
      word = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
  }

  constexpr void DivideByFive() {
    __uint128_t rest = 0;
    for (size_t i = words.size(); i-- > 0;) {
      rest = rest << 64 | words[i];
      words[i] = static_cast<uint64_t>(rest / 5);
      rest %= 5;
    }
  }

  // The 128 bits from the highest one down. It must have three words at least.
  constexpr __uint128_t LeadingBits() const {
    size_t top = words.size() - 1;
    while (words[top] == 0) --top;
    const int zeros = std::countl_zero(words[top]);
    return (__uint128_t{words[top]} << 64 | words[top - 1]) << zeros |
           __uint128_t{words[top - 2]} >> (64 - zeros);
  }
};

// The leading bits of each power of ten, which are those of the power of five, plus one.
constexpr auto kLeadingBits = [] {
  std::array<__uint128_t, kMaxPower - kMinPower + 1> table{};
  WideNumber rising;
  rising.words[2] = 1;
  for (int power = 0; power <= kMaxPower; ++power, rising.MultiplyByFive()) {
    table[power - kMinPower] = rising.LeadingBits() + 1;
  }
  WideNumber falling;
  falling.words.back() = 1;
  for (int power = -1; power >= kMinPower; --power) {
    falling.DivideByFive();
    table[power - kMinPower] = falling.LeadingBits() + 1;
  }
  return table;
}();

// Multiplies by 2^twos * 10^tens. The product is rounded to an odd number unless it is exact, so it
// compares with any even number as the exact one does.
uint64_t Scale(uint64_t number, int twos, int tens) {
  const __uint128_t factor = kLeadingBits[tens - kMinPower];
  // 1741647 / 2^19 is the binary logarithm of 10.
  number <<= twos + (tens * 1'741'647 >> 19) + 1;
  const __uint128_t product =
      (factor >> 64) * number + (__uint128_t{static_cast<uint64_t>(factor)} * number >> 64);
  return static_cast<uint64_t>(product >> 64) | (static_cast<uint64_t>(product) > 1 ? 1 : 0);
}

// Of significand * 2^twos. The neighbour below a power of two is nearer than the one above.
ShortDecimal Shortest(uint64_t significand, int twos, bool is_power_of_two) {
  // Over 2^22, these are the decimal logarithms of 2 and of 4/3.
  const int exponent = (twos * 1'262'611 - (is_power_of_two ? 524'031 : 0)) >> 22;
  // These count quarters. The ends round to this number only if its significand is even.
  const uint64_t scaled = Scale(4 * significand, twos, -exponent);
  const uint64_t lowest =
      Scale(4 * significand - (is_power_of_two ? 1 : 2), twos, -exponent) + significand % 2;
  const uint64_t highest = Scale(4 * significand + 2, twos, -exponent) - significand % 2;

  const uint64_t whole = scaled / 4;
  if (whole < 10) {
    const uint64_t hundredths = Scale(400 * significand, twos, -exponent) / 4;
    return {(hundredths + 5) / 10, exponent - 1};
  }
  if (const uint64_t tens = whole / 10; tens >= 10) {
    if (lowest <= 40 * tens) return {tens, exponent + 1};
    if (40 * (tens + 1) <= highest) return {tens + 1, exponent + 1};
  }
  const bool is_nearer_above = scaled % 4 + whole % 2 > 2;  // or as near, and even
  const bool rounds_up = lowest > 4 * whole || (is_nearer_above && 4 * (whole + 1) <= highest);
  return {whole + (rounds_up ? 1 : 0), exponent};
}

template <typename Real>
ShortDecimal ShortestOfBits(uint64_t bits) {
  constexpr int kFractionBits = std::numeric_limits<Real>::digits - 1;
  constexpr int kMinTwos = std::numeric_limits<Real>::min_exponent - 1 - kFractionBits;
  constexpr uint64_t kImplicitBit = uint64_t{1} << kFractionBits;
  const uint64_t fraction = bits % kImplicitBit;
  const auto biased = static_cast<int>(bits >> kFractionBits);
  if (biased == 0) return Shortest(fraction, kMinTwos, /*is_power_of_two=*/false);
  return Shortest(fraction + kImplicitBit, kMinTwos + biased - 1, fraction == 0 && biased > 1);
}

}  // namespace

ShortDecimal FindShortestDecimal(double magnitude) {
  return ShortestOfBits<double>(std::bit_cast<uint64_t>(magnitude));
}

ShortDecimal FindShortestDecimal(float magnitude) {
  return ShortestOfBits<float>(std::bit_cast<uint32_t>(magnitude));
}

}  // namespace kiln
