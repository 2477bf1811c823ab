// MurmurHash3 (32 bits, seed 0), in the arrangements that give Clojure's hashes.
#pragma once

#include <cstdint>

namespace kiln::murmur {

// Folds one 32-bit block into `state`, without the step that ends a full block.
constexpr uint32_t MixTail(uint32_t state, uint32_t block) {
  block *= 0xcc9e2d51;
  return state ^ (block << 15 | block >> 17) * 0x1b873593;
}

constexpr uint32_t MixBlock(uint32_t state, uint32_t block) {
  state = MixTail(state, block);
  return (state << 13 | state >> 19) * 5 + 0xe6546b64;
}

constexpr int32_t Finish(uint32_t state, uint32_t length) {
  state ^= length;
  state = (state ^ state >> 16) * 0x85ebca6b;
  state = (state ^ state >> 13) * 0xc2b2ae35;
  return static_cast<int32_t>(state ^ state >> 16);
}

constexpr int32_t HashInt(int32_t number) {
  return number == 0 ? 0 : Finish(MixBlock(0, number), 4);
}

constexpr int32_t HashLong(int64_t number) {
  const auto bits = static_cast<uint64_t>(number);
  return number == 0 ? 0 : Finish(MixBlock(MixBlock(0, bits), bits >> 32), 8);
}

// Ends the hash of a collection, from the combined hashes of its elements.
constexpr int32_t HashCollection(uint32_t combined, uint32_t count) {
  return Finish(MixBlock(0, combined), count);
}

}  // namespace kiln::murmur
