// Coding Strings as UTF-8.
#include "runtime/core/text/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "runtime/core/printer/printer.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {
namespace {

constexpr size_t kMaxSequenceBytes = 4;

// The units or bytes that one step takes, each in a lane of 16 bits.
constexpr size_t kStep = kBlockBytes / sizeof(uint16_t);
constexpr uint16_t kMaxOfTwoBytes = 0x7FF;
using Step = Lanes<uint16_t>;

KILN_INLINE Step LoadStep(const uint16_t* units) { return LoadBlock(units); }
KILN_INLINE Step LoadStep(const uint8_t* bytes) {
  Lanes<uint8_t, kStep> narrow;
  std::memcpy(&narrow, bytes, sizeof narrow);
  return __builtin_convertvector(narrow, Step);
}

constexpr bool IsContinuation(uint8_t byte) { return (byte & 0xC0) == 0x80; }

// The JVM gives one U+FFFD for a sequence that began well and was cut short, not one for each byte.
// So it does for an encoded surrogate.
size_t MalformedSize(std::string_view bytes) {
  if (bytes.size() > 1 && bytes[0] == '\xED' && IsContinuation(bytes[1])) {
    return bytes.size() > 2 && IsContinuation(bytes[2]) ? 3 : 2;
  }
  for (size_t size = std::min(bytes.size(), kMaxSequenceBytes - 1); size > 1; --size) {
    uint8_t completed[kMaxSequenceBytes] = {0x80, 0x80, 0x80, 0x80};
    std::copy_n(bytes.begin(), size, completed);
    int32_t point;
    if (utf8proc_iterate(completed, kMaxSequenceBytes, &point) > 0) return size;
  }
  return 1;
}

// Writes the first `sizes` bytes of each lane, from none to both, and returns how many that makes.
// It may write a whole block.
#ifdef __SSSE3__
KILN_INLINE size_t Pack(Step lanes, Step sizes, void* out) {
  // For each set of eight bytes, the places of those that are in it.
  static constexpr auto kPlaces = [] {
    std::array<uint64_t, 256> places{};
    for (size_t set = 1; set < places.size(); ++set) {
      places[set] = places[set & (set - 1)] << 8 | std::countr_zero(set);
    }
    return places;
  }();
  const auto as_bytes = [](auto block) { return __builtin_bit_cast(Lanes<char>, block); };
  // The top bit of each byte says whether it is kept.
  const unsigned kept =
      __builtin_ia32_pmovmskb128(as_bytes(sizes * 0x4000 + (sizes * 0x40 + 0x40)));
  const Lanes<uint64_t> places = {kPlaces[kept & 0xFF], kPlaces[kept >> 8] | 0x0808'0808'0808'0808};
  const auto halves = __builtin_bit_cast(
      Lanes<uint64_t>, __builtin_ia32_pshufb128(as_bytes(lanes), as_bytes(places)));
  StoreBlock(halves[0], out);
  StoreBlock(halves[1], static_cast<uint8_t*>(out) + std::popcount(kept & 0xFF));
  return std::popcount(kept);
}
#else
KILN_INLINE size_t Pack(Step lanes, Step sizes, void* out) {
  uint16_t pairs[kStep], counts[kStep];
  StoreBlock(lanes, pairs);
  StoreBlock(sizes, counts);
  // From memory each takes one instruction to read, and not two.
  asm("" : "+m"(pairs), "+m"(counts));
  size_t size = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < kStep; ++i) {
    StoreBlock(pairs[i], static_cast<uint8_t*>(out) + size);
    size += counts[i];
  }
  return size;
}
#endif

// Decodes the sequences that start in the kStep bytes at `bytes`, if all are well formed and have
// one or two bytes. Accents fall at random, so no branch depends on where they are. It reads one
// byte more, may write kStep units, and passes over a first byte that ends a sequence.
KILN_INLINE bool DecodeStep(const uint8_t* bytes, char16_t*& units) {
  const Step own = LoadStep(bytes);
  const Step next = LoadStep(bytes + 1);
  const auto is_lead = own - 0xC2 <= 0xDF - 0xC2;
  const auto is_start = is_lead | (own <= uint16_t{kMaxAscii});
  const auto is_known = is_start | ((own & 0xC0) == 0x80);
  if (HoldsInSomeLane(~is_known | (is_lead ^ ((next & 0xC0) == 0x80)))) return false;
  const Step points = is_lead ? (own & 0x1F) << 6 | (next & 0x3F) : own;
  units += Pack(points, __builtin_bit_cast(Step, is_start & 2), units) / sizeof(char16_t);
  return true;
}

// Takes steps for as long as it can, and `units` is below `full`.
KILN_INLINE void DecodeSteps(const uint8_t*& bytes, const uint8_t* end, char16_t*& units,
                             const char16_t* full) {
  if (IsContinuation(*bytes)) return;
  while (end - bytes > ptrdiff_t{kStep} && units < full && DecodeStep(bytes, units)) bytes += kStep;
  if (IsContinuation(*bytes)) ++bytes;
}

// Decodes one sequence, to one unit or two.
KILN_INLINE void DecodeSequence(const uint8_t*& bytes, const uint8_t* end, char16_t*& units) {
  if (*bytes <= kMaxAscii) {
    *units++ = *bytes++;
    return;
  }
  int32_t point;
  const auto size = utf8proc_iterate(bytes, end - bytes, &point);
  if (size <= 0) {
    *units++ = kReplacementCharacter;
    bytes +=
        MalformedSize({reinterpret_cast<const char*>(bytes), static_cast<size_t>(end - bytes)});
    return;
  }
  bytes += size;
  if (UnitCount(point) == 2) *units++ = HighSurrogate(point);
  *units++ = UnitCount(point) == 2 ? LowSurrogate(point) : point;
}

// Encodes kStep units if none needs more than two bytes, and as DecodeStep does, without a branch.
template <typename Unit>
KILN_INLINE bool EncodeStep(const Unit* units, uint8_t*& bytes) {
  const Step points = LoadStep(units);
  const auto needs_two = points > uint16_t{kMaxAscii};
  if (HoldsInSomeLane(points > kMaxOfTwoBytes)) return false;
  const Step pairs = needs_two ? (points >> 6 | 0xC0) | ((points & 0x3F) | 0x80) << 8 : points;
  bytes += Pack(pairs, __builtin_bit_cast(Step, 1 - needs_two), bytes);
  return true;
}

template <typename Unit>
uint8_t* EncodeUnits(TextView text, uint8_t* bytes) {
  const auto* units = reinterpret_cast<const Unit*>(text.narrow());
  for (size_t i = 0; i < text.size();) {
    if (text.size() - i >= kStep && EncodeStep(units + i, bytes)) {
      i += kStep;
      continue;
    }
    for (const size_t end = std::min(i + kStep, text.size()); i < end;) {
      const char32_t point = text.CodePointAt(i);
      i += UnitCount(point);
      if (point <= kMaxAscii) {
        *bytes++ = point;
      } else {
        bytes += utf8proc_encode_char(IsSurrogate(point) ? '?' : point, bytes);
      }
    }
  }
  return bytes;
}

// Decodes until the bytes end or `units` reaches `full`, beyond which it may write kSpareUnits.
// It never makes more units than it reads bytes.
constexpr size_t kSpareUnits = 3 * kStep;
char16_t* DecodeRun(std::string_view& utf8, char16_t* units, const char16_t* full) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(utf8.data());
  const uint8_t* const end = bytes + utf8.size();
  while (bytes < end && units < full) {
    DecodeSteps(bytes, end, units, full);
    const size_t left = end - bytes;
    for (const uint8_t* stop = bytes + std::min(left, kStep); bytes < stop;) {
      DecodeSequence(bytes, end, units);
    }
  }
  utf8.remove_prefix(utf8.size() - (end - bytes));
  return units;
}

[[gnu::noinline]] Value DecodeToString(std::string_view utf8) {
  char16_t few[256];
  const size_t room = utf8.size() + kSpareUnits;
  // The same memory comes back each time, and so is in the cache, as a new cell would not be.
  constexpr size_t kMostScratch = size_t{1} << 20;
  if (room > kMostScratch) {
    TextBuilder text;
    text.AppendUtf8(utf8);
    return text.Finish();
  }
  std::unique_ptr<char16_t[]> many;
  if (room > std::size(few)) many = std::make_unique_for_overwrite<char16_t[]>(room);
  char16_t* units = many != nullptr ? many.get() : few;
  const char16_t* end = DecodeRun(utf8, units, units + room - kSpareUnits);
  return CopyToString({units, static_cast<size_t>(end - units), true});
}

}  // namespace

bool IsAscii(std::string_view text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  Lanes<uint8_t> all_bits = {};
  size_t i = 0;
  constexpr size_t kStride = 8 * kBlockBytes;
  for (; text.size() - i > kStride; i += kStride) {
    for (size_t j = 0; j < kStride; j += kBlockBytes) all_bits |= LoadBlock(bytes + i + j);
    if (HoldsInSomeLane(all_bits > uint8_t{kMaxAscii})) return false;
  }
#pragma GCC unroll 1
  for (; text.size() - i > kBlockBytes; i += kBlockBytes) all_bits |= LoadBlock(bytes + i);
  all_bits |= LoadPartialBlock(bytes + i, text.size() - i);
  return !HoldsInSomeLane(all_bits > uint8_t{kMaxAscii});
}

void TextBuilder::AppendUtf8(std::string_view utf8) {
  if (IsAscii(utf8)) return AppendAscii(utf8);
  constexpr size_t kRun = 512;
  char16_t run[kRun + kSpareUnits];
  while (!utf8.empty()) {
    const TextView decoded(run, DecodeRun(utf8, run, run + kRun) - run, true);
    const size_t most = std::min(size_ + decoded.size() + utf8.size(), kMaxStringLength);
    Reserve(most, !is_wide_ && !decoded.FitsLatin1());
    AppendText(decoded);
  }
}

Value NewString(std::string_view utf8) {
  return IsAscii(utf8) ? CopyToString(utf8) : DecodeToString(utf8);
}

Value NewString(std::u16string_view units) { return CopyToString(units); }

size_t EncodeUtf8(TextView units, char* bytes) {
  auto* const first = reinterpret_cast<uint8_t*>(bytes);
  return (units.is_wide() ? EncodeUnits<uint16_t>(units, first)
                          : EncodeUnits<uint8_t>(units, first)) -
         first;
}

std::string ToUtf8(Value string) {
  const TextView text = ViewOf(string);
  if (!text.is_wide() && IsAscii(text.latin1())) return std::string(text.latin1());
  std::string utf8(3 * text.size(), 0);
  utf8.resize(EncodeUtf8(text, utf8.data()));
  return utf8;
}

std::u16string ToUtf16(Value string) {
  const TextView text = ViewOf(string);
  std::u16string units(text.size(), 0);
  text.CopyTo(units.data(), true);
  return units;
}

Value MakeSymbol(std::string_view text) { return SymbolFromText(NewString(text)); }
Value MakeKeyword(std::string_view text) { return KeywordFromText(NewString(text)); }

std::string StrText(Value value) { return ToUtf8(Str(value)); }
std::string PrText(Value value) { return ToUtf8(PrintToString(value)); }

}  // namespace kiln
