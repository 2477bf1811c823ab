// java.lang.Long, and the functions of integer_box.h.
#include <bit>
#include <charconv>

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/hex_digits.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/short_text.h"
#include "runtime/java/lang/integer_box.h"
#include "runtime/java/lang/system.h"

namespace kiln {
namespace {

template <typename Integer>
Value DigitsToString(Integer number, int64_t radix) {
  char text[1 + 64];  // a sign and binary digits
  return CopyToString(std::string_view(
      text, std::to_chars(text, std::end(text), number, PrintingRadix(radix)).ptr));
}

Value HexString(uint64_t bits) {
  String* string = AllocateShortString<1>(0);
  string->length = WriteHex(bits, false, string + 1);
  return string;
}

Value BinaryString(uint64_t bits) {
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  const size_t length = std::bit_width(bits | 1);
  String* string = AllocateString(length, false);
  auto* text = reinterpret_cast<uint8_t*>(string + 1);
  bits <<= 64 - length;
  for (size_t i = 0; i < length; i += 8, bits <<= 8) {
    // The product has each bit of the top byte at the top of a byte of its own.
    const uint64_t spread = (bits >> 56) * 0x8040'2010'0804'0201 >> 7 & kEachByte;
    StoreBlock(spread | '0' * kEachByte, text + i);
  }
  return string;
}

}  // namespace

Value RangeOfText(Value sequence, int64_t start, int64_t end) {
  const Value text = CharSequenceToString(sequence);
  CheckTextRange(start, end, StringLength(text), kIndexOutOfBoundsExceptionType);
  return Substring(text, start, end);
}

uint64_t MoveBits(uint64_t bits, uint64_t mask, bool gathers) {
  uint64_t moved = 0;
  for (uint64_t low = 1; mask != 0; low <<= 1, mask &= mask - 1) {
    const uint64_t masked = mask & -mask;
    if ((bits & (gathers ? masked : low)) != 0) moved |= gathers ? low : masked;
  }
  return moved;
}

uint64_t ReverseBits(uint64_t bits) {
  // Swaps the neighbouring bits, then pairs, then nibbles.
  const auto swap = [&bits](int width, uint64_t lower) {
    bits = (bits & lower) << width | (bits >> width & lower);
  };
  swap(1, 0x5555'5555'5555'5555);
  swap(2, 0x3333'3333'3333'3333);
  swap(4, 0x0F0F'0F0F'0F0F'0F0F);
  return __builtin_bswap64(bits);
}

Value DecodeProperty(Value name, Value fallback, Value (*decode)(Value)) {
  const Value text = name.IsNil() || StringLength(name) == 0 ? kNil : SystemGetProperty(name);
  try {
    return text.IsNil() ? fallback : decode(text);
  } catch (const Thrown& thrown) {
    if (!thrown.value().Is(kNumberFormatExceptionType)) throw;
    return fallback;
  }
}

int64_t IntegerSignum(int64_t a) { return IntegersCompare(a, 0); }
Value IntegerToString(int64_t a) { return ToString(BoxLong(a)); }
Value IntegerToRadixString(int64_t a, int64_t radix) {
  return a >= 0 ? UnsignedToString(a, radix) : DigitsToString(a, radix);
}
Value UnsignedToString(uint64_t bits, int64_t radix) {
  return radix == 16  ? HexString(bits)
         : radix == 2 ? BinaryString(bits)
                      : DigitsToString(bits, radix);
}
int64_t IntegerLowestOneBit(int64_t a) { return a & WrappingNegateLong(a); }

KILN_DEFINE_BOX(Long, Long, 64)
KILN_DEFINE_WORD(Long, int64_t, 64)

Value LongProperty(Value name) { return DecodeProperty(name, kNil, LongDecode); }
Value LongPropertyOr(Value name, int64_t fallback) {
  return DecodeProperty(name, BoxLong(fallback), LongDecode);
}

namespace {

constexpr Member kLongMembers[] = {
    KILN_BOX_MEMBERS(Long, "long", "Long"),
    KILN_WORD_MEMBERS(Long, "long", "Long"),
    KILN_MEMBER("static int hashCode(long)", LongHashCode, kPure),
    KILN_MEMBER("static Long getLong(String)", LongProperty),
    KILN_MEMBER("static Long getLong(String, long)", LongPropertyOr),
    KILN_MEMBER("static long sum(long, long)", WrappingAddLong, kPure),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLongType, kLongMembers)};

}  // namespace

KILN_MODULE(Long, kClasses);

}  // namespace kiln
