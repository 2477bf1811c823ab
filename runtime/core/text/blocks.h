// Text in blocks of 16 bytes, which are one vector register on both targets. Most text is short,
// and a loop over its units spends its time on a mispredicted exit. A block takes the same steps
// for any length.
#pragma once

#include <cstring>

#include "runtime/core/sanitizers.h"
#include "runtime/core/value.h"

namespace kiln {

inline constexpr size_t kBlockBytes = 16;

template <typename Lane, size_t N>
struct LanesOf {
  using Type [[gnu::vector_size(N * sizeof(Lane))]] = Lane;
};
template <typename Lane, size_t N = kBlockBytes / sizeof(Lane)>
using Lanes = typename LanesOf<Lane, N>::Type;

template <typename Lane>
KILN_INLINE Lanes<Lane> LoadBlock(const Lane* from) {
  Lanes<Lane> block;
  std::memcpy(&block, from, sizeof block);
  return block;
}

template <typename Block>
KILN_INLINE void StoreBlock(Block block, void* to) {
  std::memcpy(to, &block, sizeof block);
}

// The `count` lanes at `from`, which fit a block, and then zeros. It reads a whole block wherever
// that stays within the page, and so cannot fault.
template <typename Lane>
KILN_INLINE Lanes<Lane> LoadPartialBlock(const Lane* from, size_t count) {
  constexpr uintptr_t kLeastPageBytes = 4096;
  // Empty text may lie just beyond its page.
  const uintptr_t place_before = (reinterpret_cast<uintptr_t>(from) - 1) % kLeastPageBytes;
  if (kSanitizesAddresses || KILN_UNLIKELY(place_before >= kLeastPageBytes - kBlockBytes)) {
    Lanes<Lane> block = {};
    // A call of memcpy would cost every user a stack frame.
#pragma GCC unroll 1
    for (size_t i = 0; i < count; ++i) {
      Lane lane = from[i];
      asm("" : "+r"(lane));
      block[i] = lane;
    }
    return block;
  }
  static constexpr uint64_t kOnesThenZeros[] = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
  const auto* zeros = reinterpret_cast<const Lane*>(kOnesThenZeros + 2);
  asm("" : "+r"(from));  // Keeps the compiler from knowing where the text ends.
  return LoadBlock(from) & LoadBlock(zeros - count);
}

// The next block of text that has `count` lanes left.
template <typename Lane>
KILN_INLINE Lanes<Lane> LoadUpToBlock(const Lane* from, size_t count) {
  return count * sizeof(Lane) > kBlockBytes ? LoadBlock(from) : LoadPartialBlock(from, count);
}

// The lanes in which a comparison of blocks held.
template <typename Lane>
class LaneSet {
 public:
  template <typename Comparison>
  KILN_INLINE explicit LaneSet(Comparison held) {
#ifdef __x86_64__
    bits_ = __builtin_ia32_pmovmskb128(__builtin_bit_cast(Lanes<char>, held)) & kOnePerLane;
#else
    const auto nibbles =
        __builtin_convertvector(__builtin_bit_cast(Lanes<uint16_t>, held) >> 4, Lanes<uint8_t, 8>);
    bits_ = __builtin_bit_cast(uint64_t, nibbles) & kOnePerLane;
#endif
  }

  bool empty() const { return bits_ == 0; }
  size_t first() const { return __builtin_ctzll(bits_) / kLaneBits; }
  size_t last() const { return (63 - __builtin_clzll(bits_)) / kLaneBits; }
  void RemoveFirst() { bits_ &= bits_ - 1; }
  void RemoveLast() { bits_ ^= uint64_t{1} << (63 - __builtin_clzll(bits_)); }
  // Leaves the lanes below `count`, which is at least 1 and fits a block.
  void KeepFirst(size_t count) { bits_ &= ~uint64_t{0} >> (64 - count * kLaneBits); }

 private:
#ifdef __x86_64__
  static constexpr size_t kLaneBits = sizeof(Lane);
#else
  static constexpr size_t kLaneBits = 4 * sizeof(Lane);
#endif
  static constexpr uint64_t kOnePerLane = ~uint64_t{0} / ((uint64_t{1} << kLaneBits) - 1);

  uint64_t bits_;
};

template <typename Comparison>
KILN_INLINE bool HoldsInSomeLane(Comparison held) {
  return !LaneSet<uint8_t>(held).empty();
}

// How many of the first `count` bytes agree, once `map` has been applied to their blocks.
template <typename Map>
KILN_INLINE size_t CommonPrefix(const uint8_t* a, const uint8_t* b, size_t count, Map map) {
  size_t i = 0;
  for (; count - i > kBlockBytes; i += kBlockBytes) {
    const LaneSet<uint8_t> differing(map(LoadBlock(a + i)) != map(LoadBlock(b + i)));
    if (!differing.empty()) return i + differing.first();
  }
  const LaneSet<uint8_t> differing(map(LoadPartialBlock(a + i, count - i)) !=
                                   map(LoadPartialBlock(b + i, count - i)));
  return differing.empty() ? count : i + differing.first();
}

KILN_INLINE size_t CommonPrefix(const uint8_t* a, const uint8_t* b, size_t count) {
  return CommonPrefix(a, b, count, [](Lanes<uint8_t> block) { return block; });
}

}  // namespace kiln
