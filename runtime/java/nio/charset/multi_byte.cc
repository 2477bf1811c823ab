// The charsets of China, Japan and Korea. A code is a byte, or two as one number. EUC-JP's codes of
// three bytes lose the first, which is always the same, and the top bit of the last.
#include <algorithm>
#include <bitset>
#include <memory>

#include "runtime/java/nio/charset/coding_loops.h"

namespace kiln {
namespace {

using namespace coding;

// Codes that follow one another, and where their characters are in kCharacters.
struct CodeRun {
  uint16_t first_code, length;
  uint32_t offset;
};
// For a character that is not encoded as its first code. 0 stands for no code.
struct OneWayCode {
  char16_t unit;
  uint16_t code;
};
struct Names {
  std::string_view name, historical_name, aliases;
};

#include "runtime/java/nio/charset/multi_byte.def"

// In both arrays, 0 stands for none.
struct Lookup {
  char16_t unit_of_code[0x10000];
  uint16_t code_of_unit[0x10000];
  std::bitset<0x100> leads;
};

}  // namespace

struct CodeTable {
  Span<CodeRun> runs;
  Span<OneWayCode> exceptions;
  mutable std::atomic<const Lookup*> lookup = nullptr;  // made on first use, and kept
};

namespace {

const Lookup& LookupOf(const Charset& charset) {
  const CodeTable& table = *charset.codes;
  const Lookup* known = table.lookup.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  auto made = std::make_unique<Lookup>();
  for (const CodeRun& run : table.runs) {
    made->leads.set(run.first_code >> 8);
    for (uint16_t i = 0; i < run.length; ++i) {
      const char16_t unit = kCharacters[run.offset + i];
      made->unit_of_code[run.first_code + i] = unit;
      if (made->code_of_unit[unit] == 0) made->code_of_unit[unit] = run.first_code + i;
    }
  }
  for (const auto& [unit, code] : table.exceptions) made->code_of_unit[unit] = code;
  return table.lookup.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

Step Mapped(char16_t unit, int64_t length) {
  return unit != 0 ? Step{unit, length} : Stop(-length);
}

uint16_t CodeOf(const Lookup& lookup, char32_t point) {
  return point < kFirstSupplementary ? lookup.code_of_unit[point] : 0;
}

int WriteCode(uint16_t code, uint8_t* bytes) {
  if (code > 0xFF) *bytes++ = code >> 8;
  *bytes = code & 0xFF;
  return code > 0xFF ? 2 : code != 0 ? 1 : 0;
}

int64_t DecodeDoubleByte(const Charset& self, Decoding& run) {
  return DecodeWith<true>(run, [&lookup = LookupOf(self)](const uint8_t* bytes, int64_t left) {
    const auto is_single = [&](uint8_t byte) {
      return byte <= kMaxAscii || lookup.unit_of_code[byte] != 0;
    };
    if (bytes[0] <= kMaxAscii) return Step{bytes[0], 1};
    if (is_single(bytes[0])) return Step{lookup.unit_of_code[bytes[0]], 1};
    if (left < 2) return Stop(kUnderflow);
    const char16_t unit = lookup.unit_of_code[bytes[0] << 8 | bytes[1]];
    // A second byte that could begin a character is read again.
    const bool spares_second =
        !lookup.leads[bytes[0]] || lookup.leads[bytes[1]] || is_single(bytes[1]);
    return unit == 0 && spares_second ? Stop(1) : Mapped(unit, 2);
  });
}

// The loop itself copies ASCII, unless the output is full.
int64_t EncodeDoubleByte(const Charset& self, Encoding& run) {
  return EncodeWith<true>(run, [&lookup = LookupOf(self)](char32_t point, uint8_t* bytes) {
    return point <= kMaxAscii ? 1 : WriteCode(CodeOf(lookup, point), bytes);
  });
}

constexpr uint8_t kThreeByteLead = 0x8F;

int64_t DecodeEucJp(const Charset& self, Decoding& run) {
  return DecodeWith<true>(run, [&lookup = LookupOf(self)](const uint8_t* bytes, int64_t left) {
    if (bytes[0] <= kMaxAscii) return Step{bytes[0], 1};
    const int64_t length = bytes[0] == kThreeByteLead ? 3 : 2;
    if (left < length) return Stop(kUnderflow);
    const uint8_t lead = bytes[length - 2];
    const uint8_t trail = bytes[length - 1];
    if (lead <= kMaxAscii || trail <= kMaxAscii) return Stop(-length);
    return Mapped(lookup.unit_of_code[lead << 8 | (length == 3 ? trail & kMaxAscii : trail)],
                  length);
  });
}

bool HasThreeBytes(uint16_t code) { return code > 0xFF && (code & 0x80) == 0; }

int64_t EncodeEucJp(const Charset& self, Encoding& run) {
  return EncodeWith<true>(run, [&lookup = LookupOf(self)](char32_t point, uint8_t* bytes) {
    if (point <= kMaxAscii) return 1;
    const uint16_t code = CodeOf(lookup, point);
    if (!HasThreeBytes(code)) return WriteCode(code, bytes);
    bytes[0] = kThreeByteLead;
    return 1 + WriteCode(code | 0x80, bytes + 1);
  });
}

// ISO-2022-JP has seven bits, and shifts between sets. Its kanji are those of EUC-JP.

constexpr uint8_t kEscape = 0x1B;
constexpr uint16_t kTopBits = 0x8080;
constexpr char16_t kKanaOffset = 0xFF40;
constexpr char16_t kYen = 0xA5;
constexpr char16_t kOverline = 0x203E;

// An encoder writes the first for a set.
constexpr struct Shift {
  std::string_view bytes;
  CoderState state;
} kShifts[] = {{"\x1B(B", CoderState::kAtStart}, {"\x1B(J", CoderState::kRoman},
               {"\x1B(I", CoderState::kKana},    {"\x1B$B", CoderState::kKanji},
               {"\x1B$@", CoderState::kKanji},   {"\x0E", CoderState::kKana},
               {"\x0F", CoderState::kAtStart}};

Step ReadShifted(const Lookup& lookup, CoderState state, const uint8_t* bytes, int64_t left) {
  const uint8_t byte = bytes[0];
  if (byte > kMaxAscii) return Stop(1);
  switch (state) {
    case CoderState::kRoman:
      return {byte == '\\' ? kYen : byte == '~' ? kOverline : char16_t{byte}, 1};
    case CoderState::kKana: return byte > '_' ? Stop(1) : Step{char32_t{kKanaOffset} + byte, 1};
    case CoderState::kKanji:
      if (left < 2) return Stop(kUnderflow);
      if (byte <= ' ' || bytes[1] > kMaxAscii) return Stop(-2);
      return Mapped(lookup.unit_of_code[byte << 8 | bytes[1] | kTopBits], 2);
    default: return {byte, 1};
  }
}

int64_t DecodeIso2022(const Charset& self, Decoding& run) {
  const Lookup& lookup = LookupOf(self);
  while (run.in < run.in_end) {
    const std::string_view left(reinterpret_cast<const char*>(run.in), run.in_end - run.in);
    const Shift* shift = std::ranges::find_if(kShifts, [&](const Shift& each) {
      return left.starts_with(each.bytes) || each.bytes.starts_with(left);
    });
    if (shift != std::end(kShifts)) {
      if (left.size() < shift->bytes.size()) return kUnderflow;
      run.state = shift->state;
      run.in += shift->bytes.size();
      continue;
    }
    if (left[0] == kEscape) return left[1] == '(' || left[1] == '$' ? 3 : 2;
    const auto [point, length] = ReadShifted(lookup, run.state, run.in, std::ssize(left));
    if (point == kNoCharacter) return length;
    if (run.out == run.out_end) return kOverflow;
    *run.out++ = point;
    run.in += length;
  }
  return kUnderflow;
}

// What has no code counts as a kanji, since its replacement is one.
std::pair<CoderState, uint16_t> SetAndCode(const Lookup& lookup, char16_t unit) {
  if (unit <= kMaxAscii) return {CoderState::kAtStart, unit};
  if (unit == kYen || unit == kOverline) return {CoderState::kRoman, unit == kYen ? '\\' : '~'};
  if (unit >= u'\uFF61' && unit <= u'\uFF9F') return {CoderState::kKana, unit - kKanaOffset};
  const uint16_t code = lookup.code_of_unit[unit];
  return {CoderState::kKanji, (code & kTopBits) == kTopBits ? code & ~kTopBits : 0};
}

int64_t EncodeIso2022(const Charset& self, Encoding& run) {
  const Lookup& lookup = LookupOf(self);
  for (; run.in < run.in_end; ++run.in) {
    const auto [state, code] = SetAndCode(lookup, *run.in);
    const bool is_kanji = state == CoderState::kKanji;
    const std::string_view shift =
        state == run.state ? "" : std::ranges::find(kShifts, state, &Shift::state)->bytes;
    if (run.out_end - run.out < std::ssize(shift) + (is_kanji ? 2 : 1)) return kOverflow;
    run.out = std::ranges::copy(shift, run.out).out;
    run.state = state;
    // The shared loop tells half a pair from a character that has no code.
    if (is_kanji && code == 0) return EncodeWith<false>(run, [](char32_t, uint8_t*) { return 0; });
    if (is_kanji) *run.out++ = code >> 8;
    *run.out++ = code & 0xFF;
  }
  return kUnderflow;
}

template <const auto& kRuns, const auto& kExceptions>
constinit const CodeTable kTable{kRuns, kExceptions};

}  // namespace

#define KILN_CHARSET(id, codes, coding, replacement)                                        \
  Charset {                                                                                 \
    {&kCharsetType}, k##id##Names.name, k##id##Names.historical_name, k##id##Names.aliases, \
        Decode##coding, Encode##coding, replacement, nullptr, nullptr,                      \
        &kTable<k##codes##Runs, k##codes##Exceptions>                                       \
  }
constinit const std::array<Charset, 8> kMultiByteCharsets = {
    KILN_CHARSET(Big5, Big5, DoubleByte, "?"),
    KILN_CHARSET(EucJp, EucJp, EucJp, "?"),
    KILN_CHARSET(EucKr, EucKr, DoubleByte, "?"),
    KILN_CHARSET(Gb2312, Gb2312, DoubleByte, "?"),
    KILN_CHARSET(Gbk, Gbk, DoubleByte, "?"),
    KILN_CHARSET(Iso2022Jp, EucJp, Iso2022, "!)"),
    KILN_CHARSET(ShiftJis, ShiftJis, DoubleByte, "?"),
    KILN_CHARSET(Windows31j, Windows31j, DoubleByte, "?")};
#undef KILN_CHARSET

}  // namespace kiln
