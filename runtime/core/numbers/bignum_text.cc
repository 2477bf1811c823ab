// Bignums to and from text. LibTomMath converts one digit at a time, with a pass over the whole
// number for each. Splitting the text keeps nearly all of that work in multiplications and
// divisions.
#include <algorithm>
#include <charconv>

#include "runtime/core/numbers/bignum.h"
#include "runtime/core/numbers/digits.h"
#include "runtime/core/numbers/number_text.h"

namespace kiln {
namespace {

// Splits text at a chunk, which is as many digits as always fit a long, or at 2, 4, 8... chunks. So
// each power of the radix is the square of the one before.
class Splitter {
 public:
  explicit Splitter(int radix) : radix_(radix) {
    int64_t power = 1;
    for (int64_t next; !__builtin_mul_overflow(power, radix, &next); power = next) ++chunk_;
    powers_[0] = power;
  }

  // Takes digits alone.
  Bignum Parse(std::string_view digits) {
    if (digits.size() <= chunk_) return *LongFromText(digits, radix_);
    int level = 0;
    while (2 * DigitsAt(level) < digits.size()) ++level;
    const size_t split = digits.size() - DigitsAt(level);
    return Parse(digits.substr(0, split)) * PowerAt(level) + Parse(digits.substr(split));
  }

  // Appends `number`, which is not negative, with zeros in front to fill `width`.
  void Append(std::string& text, Bignum number, size_t width) {
    if (number.FitsLong()) {
      char digits[64];
      char* end = radix_ == 10
                      ? WriteLong(number.LowBits(), digits)
                      : std::to_chars(digits, std::end(digits), number.LowBits(), radix_).ptr;
      const size_t count = end - digits;
      if (width > count) text.append(width - count, '0');
      text.append(digits, count);
      return;
    }
    // The power has from a third to two thirds of the number's bits, or is the first.
    int level = 0;
    while (3 * PowerAt(level).BitLength() <= number.BitLength()) ++level;
    const auto [high, low] = DivideBignums(number, PowerAt(level));
    Append(text, high, width - std::min(width, DigitsAt(level)));
    Append(text, low, DigitsAt(level));
  }

 private:
  size_t DigitsAt(int level) const { return chunk_ << level; }

  Bignum PowerAt(int level) {
    for (; known_ < level; ++known_) powers_[known_ + 1] = powers_[known_] * powers_[known_];
    return powers_[level];
  }

  int radix_;
  size_t chunk_ = 0;
  int known_ = 0;
  Bignum powers_[28];  // A Bignum has fewer than 2^31 bits.
};

bool IsDigitIn(int radix, char c) {
  const int letter = (c | 0x20) - 'a';
  return c >= '0' && c <= '9' ? c - '0' < radix : letter >= 0 && letter + 10 < radix;
}

}  // namespace

std::optional<Bignum> Bignum::Parse(std::string_view text, int radix) {
  if (const std::optional<int64_t> small = LongFromText(text, radix)) return *small;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !std::ranges::all_of(text, [=](char c) { return IsDigitIn(radix, c); })) {
    return std::nullopt;
  }
  const Bignum magnitude = Splitter(radix).Parse(text);
  return negative ? -magnitude : magnitude;
}

std::string Bignum::ToText(int radix) const {
  if (FitsLong()) return LongText(small_, radix);
  std::string text(Sign() < 0 ? "-" : "");
  text.reserve(BitLength() / 3);
  Splitter(radix).Append(text, Abs(), 0);
  return text;
}

}  // namespace kiln
