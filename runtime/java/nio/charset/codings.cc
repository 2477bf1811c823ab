// How each charset turns bytes into characters and back. The length of what is malformed is the
// JVM's, since it decides how many replacement characters appear.
#include <algorithm>
#include <cstring>
#include <memory>

#include "runtime/java/nio/charset/coding_loops.h"

namespace kiln {

using namespace coding;

namespace {

constexpr char32_t kByteOrderMark = 0xFEFF;

KILN_INLINE Step ReadUtf8(const uint8_t* bytes, int64_t left) {
  const uint8_t first = bytes[0];
  if (first <= kMaxAscii) return {first, 1};
  if (first < 0xC2 || first > 0xF4) return Stop(1);
  const int64_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  // The second byte shows a form that is too long, or a number that is too large.
  const uint8_t least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  const uint8_t most = first == 0xF4 ? 0x8F : 0xBF;
  if (left < 2) return Stop(kUnderflow);
  if (bytes[1] < least || bytes[1] > most) return Stop(1);
  char32_t point = (first & 0x7F >> length) << 6 | (bytes[1] & 0x3F);
  for (int64_t i = 2; i < length; ++i) {
    if (i == left) return Stop(kUnderflow);
    if (bytes[i] >> 6 != 0b10) return Stop(i);
    point = point << 6 | (bytes[i] & 0x3F);
  }
  return IsSurrogate(point) ? Stop(length) : Step{point, length};
}

int64_t DecodeUtf8(const Charset& /*self*/, Decoding& run) {
  return DecodeWith<true>(run,
                          [](const uint8_t* bytes, int64_t left) { return ReadUtf8(bytes, left); });
}
int64_t EncodeUtf8Run(const Charset& /*self*/, Encoding& run) {
  return EncodeWith<true>(run, [](char32_t point, uint8_t* bytes) {
    const int length = point <= kMaxAscii            ? 1
                       : point < 0x800               ? 2
                       : point < kFirstSupplementary ? 3
                                                     : 4;
    for (int i = length - 1; i > 0; --i, point >>= 6) bytes[i] = 0x80 | (point & 0x3F);
    bytes[0] = length == 1 ? point : (0xF00 >> length) | point;
    return length;
  });
}

template <char32_t kHighest>
int64_t DecodeUpTo(const Charset& /*self*/, Decoding& run) {
  return DecodeWith<true>(run, [](const uint8_t* bytes, int64_t /*left*/) {
    return char32_t{bytes[0]} <= kHighest ? Step{bytes[0], 1} : Stop(1);
  });
}
template <char32_t kHighest>
int64_t EncodeUpTo(const Charset& /*self*/, Encoding& run) {
  return EncodeWith<true>(run, [](char32_t point, uint8_t* bytes) {
    if (point <= kHighest) bytes[0] = point;
    return point <= kHighest ? 1 : 0;
  });
}

// UTF-16 and UTF-32, whose code units have `kWidth` bytes.

template <int kWidth>
KILN_INLINE char32_t UnitAt(const uint8_t* bytes, CoderState order) {
  uint32_t unit = 0;
  std::memcpy(&unit, bytes, kWidth);
  return order == CoderState::kLittleEndian ? unit : __builtin_bswap32(unit) >> (32 - 8 * kWidth);
}
template <int kWidth>
KILN_INLINE void PutUnit(uint32_t unit, CoderState order, uint8_t* bytes) {
  if (order != CoderState::kLittleEndian) unit = __builtin_bswap32(unit) >> (32 - 8 * kWidth);
  std::memcpy(bytes, &unit, kWidth);
}

// Which byte-order marks at the start are marks, and not characters.
enum class Marks : uint8_t { kNone, kOwn, kEither };

template <int kWidth, CoderState kOrder, Marks kMarks>
int64_t DecodeWide(const Charset& /*self*/, Decoding& run) {
  if (run.state == CoderState::kAtStart) {
    if (run.in_end - run.in < kWidth) return kUnderflow;
    run.state = kOrder;
    for (const CoderState order : {CoderState::kBigEndian, CoderState::kLittleEndian}) {
      const bool is_heeded = kMarks == Marks::kEither || (kMarks == Marks::kOwn && order == kOrder);
      if (!is_heeded || UnitAt<kWidth>(run.in, order) != kByteOrderMark) continue;
      run.state = order;
      run.in += kWidth;
      break;
    }
  }
  return DecodeWith<false>(run, [order = run.state](const uint8_t* bytes, int64_t left) {
    if (left < kWidth) return Stop(kUnderflow);
    const char32_t unit = UnitAt<kWidth>(bytes, order);
    if (kWidth == 4) return unit <= kMaxCodePoint ? Step{unit, 4} : Stop(4);
    if (!IsSurrogate(unit)) return Step{unit, 2};
    if (IsLowSurrogate(unit)) return Stop(2);
    if (left < 4) return Stop(kUnderflow);
    const char32_t low = UnitAt<2>(bytes + 2, order);
    return IsLowSurrogate(low) ? Step{JoinSurrogates(unit, low), 4} : Stop(4);
  });
}

template <int kWidth, CoderState kOrder, bool kWritesMark>
int64_t EncodeWide(const Charset& /*self*/, Encoding& run) {
  if (kWritesMark && run.state == CoderState::kAtStart && run.in < run.in_end) {
    if (run.out_end - run.out < kWidth) return kOverflow;
    PutUnit<kWidth>(kByteOrderMark, kOrder, run.out);
    run.out += kWidth;
    run.state = kOrder;
  }
  return EncodeWith<false>(run, [](char32_t point, uint8_t* bytes) {
    const bool is_pair = kWidth == 2 && point >= kFirstSupplementary;
    PutUnit<kWidth>(is_pair ? HighSurrogate(point) : point, kOrder, bytes);
    if (is_pair) PutUnit<2>(LowSurrogate(point), kOrder, bytes + 2);
    return is_pair ? 4 : kWidth;
  });
}

struct Coding {
  int64_t (*decode)(const Charset& self, Decoding& run);
  int64_t (*encode)(const Charset& self, Encoding& run);
  std::string_view replacement = "?";
};

template <int kWidth, CoderState kOrder, Marks kMarks, bool kWritesMark = false>
constexpr Coding kWide{DecodeWide<kWidth, kOrder, kMarks>, EncodeWide<kWidth, kOrder, kWritesMark>,
                       kOrder == CoderState::kBigEndian
                           ? std::string_view(&"\0\0\xFF\xFD"[4 - kWidth], kWidth)
                           : std::string_view("\xFD\xFF\0\0", kWidth)};

constexpr Coding kUtf8{DecodeUtf8, EncodeUtf8Run};
constexpr Coding kLatin1{DecodeUpTo<kMaxLatin1>, EncodeUpTo<kMaxLatin1>};
constexpr Coding kAscii{DecodeUpTo<kMaxAscii>, EncodeUpTo<kMaxAscii>};
constexpr Coding kUtf16 = kWide<2, CoderState::kBigEndian, Marks::kEither, true>;
constexpr Coding kUtf16Big = kWide<2, CoderState::kBigEndian, Marks::kNone>;
constexpr Coding kUtf16Little = kWide<2, CoderState::kLittleEndian, Marks::kNone>;
constexpr Coding kUtf16LittleMarked = kWide<2, CoderState::kLittleEndian, Marks::kEither, true>;
constexpr Coding kUtf32 = kWide<4, CoderState::kBigEndian, Marks::kEither>;
constexpr Coding kUtf32Big = kWide<4, CoderState::kBigEndian, Marks::kOwn>;
constexpr Coding kUtf32Little = kWide<4, CoderState::kLittleEndian, Marks::kOwn>;

// It lasts as long as the charset does. 0 stands for no byte.
const uint8_t* BytesOfUnits(const Charset& charset) {
  const uint8_t* known = charset.bytes_of_units.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  auto bytes = std::make_unique<uint8_t[]>(kFirstSupplementary);
  for (int byte = 0x80; byte <= 0xFF; ++byte) bytes[charset.upper_half[byte - 0x80]] = byte;
  bytes[kReplacementCharacter] = 0;
  return charset.bytes_of_units.compare_exchange_strong(known, bytes.get()) ? bytes.release()
                                                                            : known;
}

}  // namespace

int64_t DecodeByTable(const Charset& self, Decoding& run) {
  return DecodeWith<true>(run, [table = self.upper_half](const uint8_t* bytes, int64_t /*left*/) {
    const uint8_t byte = bytes[0];
    const char16_t unit = byte <= kMaxAscii ? byte : table[byte - 0x80];
    return unit == kReplacementCharacter ? Stop(-1) : Step{unit, 1};
  });
}
int64_t EncodeByTable(const Charset& self, Encoding& run) {
  return EncodeWith<true>(run, [table = BytesOfUnits(self)](char32_t point, uint8_t* bytes) {
    if (point > kMaxAscii && (point >= kFirstSupplementary || table[point] == 0)) return 0;
    bytes[0] = point <= kMaxAscii ? point : table[point];
    return 1;
  });
}

#define KILN_CODED_CHARSET(id, name, historical_name, aliases)                               \
  Value id##Charset() {                                                                      \
    static constinit const Charset kCharset{{&kCharsetType},  name,         historical_name, \
                                            aliases,          k##id.decode, k##id.encode,    \
                                            k##id.replacement};                              \
    return &kCharset;                                                                        \
  }
#define KILN_TABLE_CHARSET(...)
#include "runtime/java/nio/charset/charsets.def"
#undef KILN_CODED_CHARSET
#undef KILN_TABLE_CHARSET

}  // namespace kiln
