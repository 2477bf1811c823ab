// The loops that a charset's decoder and encoder share with the others.
#pragma once

#include <cstring>

#include "runtime/java/nio/charset/charset.h"

namespace kiln::coding {

inline constexpr char32_t kNoCharacter = ~char32_t{0};

// A character and its length in bytes, or else a reason to stop.
struct Step {
  char32_t point;
  int64_t length;
};
constexpr Step Stop(int64_t reason) { return {kNoCharacter, reason}; }

// Copies ASCII, in blocks while it lasts.
template <typename In, typename Out>
KILN_INLINE void CopyAscii(CodingRun<In, Out>& run) {
  constexpr ptrdiff_t kBlock = 16;
  while (run.in_end - run.in >= kBlock && run.out_end - run.out >= kBlock) {
    In units[kBlock];
    std::memcpy(units, run.in, sizeof units);
    In all = 0;
    Out copied[kBlock];
    for (ptrdiff_t i = 0; i < kBlock; ++i) {
      all |= units[i];
      copied[i] = static_cast<Out>(units[i]);
    }
    if (all > kMaxAscii) break;
    std::memcpy(run.out, copied, sizeof copied);
    run.in += kBlock;
    run.out += kBlock;
  }
  while (run.in < run.in_end && run.out < run.out_end && *run.in <= kMaxAscii) {
    *run.out++ = static_cast<Out>(*run.in++);
  }
}

// `read` takes the bytes that are left, of which there is at least one.
template <bool kExtendsAscii, typename Read>
KILN_INLINE int64_t DecodeWith(Decoding& given, Read read) {
  Decoding run = given;
  int64_t reason = kUnderflow;
  while (run.in < run.in_end) {
    if (kExtendsAscii && *run.in <= kMaxAscii && run.out < run.out_end) {
      CopyAscii(run);
      continue;
    }
    const auto [point, length] = read(run.in, run.in_end - run.in);
    if (point == kNoCharacter || static_cast<size_t>(run.out_end - run.out) < UnitCount(point)) {
      reason = point == kNoCharacter ? length : kOverflow;
      break;
    }
    if (point >= kFirstSupplementary) *run.out++ = HighSurrogate(point);
    *run.out++ = point >= kFirstSupplementary ? LowSurrogate(point) : point;
    run.in += length;
  }
  given = run;
  return reason;
}

// `write` stores up to four bytes of a code point and gives their number, or 0 if it has none.
template <bool kExtendsAscii, typename Write>
KILN_INLINE int64_t EncodeWith(Encoding& given, Write write) {
  Encoding run = given;
  const auto stop = [&](int64_t reason) {
    given = run;
    return reason;
  };
  while (run.in < run.in_end) {
    char32_t point = *run.in;
    if (kExtendsAscii && point <= kMaxAscii && run.out < run.out_end) {
      CopyAscii(run);
      continue;
    }
    if (IsSurrogate(point)) {
      if (IsLowSurrogate(point)) return stop(1);
      if (run.in_end - run.in < 2) break;
      if (!IsLowSurrogate(run.in[1])) return stop(1);
      point = JoinSurrogates(point, run.in[1]);
    }
    uint8_t spare[4];
    const bool has_room = run.out_end - run.out >= 4;
    const ptrdiff_t count = write(point, has_room ? run.out : spare);
    if (count == 0) return stop(-static_cast<int64_t>(UnitCount(point)));
    if (count > run.out_end - run.out) return stop(kOverflow);
    if (!has_room) std::memcpy(run.out, spare, count);
    run.out += count;
    run.in += UnitCount(point);
  }
  return stop(kUnderflow);
}

}  // namespace kiln::coding
