// A block's marks, eight at a time.
#include "runtime/core/heap/block.h"

#include <cstring>

namespace kiln::heap {
namespace {

constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;

uint8_t BitsOfBytes(uint64_t bytes) { return (bytes & kEachByte) * 0x0102'0408'1020'4080 >> 56; }

uint64_t BytesOfBits(uint8_t bits) {
  return ((bits * kEachByte & 0x8040'2010'0804'0201) + 0x7F * kEachByte) >> 7 & kEachByte;
}

}  // namespace

GranuleBits Block::Marks() const {
  GranuleBits marks;
  const auto* flags = reinterpret_cast<const uint64_t*>(header_->hb_marks);
  auto* eights = reinterpret_cast<uint8_t*>(marks.data());
  for (size_t i = 0; i < kBlockGranules / 8; ++i) eights[i] = BitsOfBytes(flags[i]);
  return marks;
}

void Block::Mark(size_t granule) const {
  header_->hb_n_marks = header_->hb_n_marks + ((FlagsAt(granule) & kMarked) == 0 ? 1 : 0);
  FlagsAt(granule) |= kMarked;
}

void Block::Unmark(const GranuleBits& granules) const {
  auto* flags = reinterpret_cast<uint64_t*>(header_->hb_marks);
  const auto* eights = reinterpret_cast<const uint8_t*>(granules.data());
  size_t left = 0;
  for (size_t i = 0; i < kBlockGranules / 8; ++i) {
    flags[i] &= ~BytesOfBits(eights[i]);
    left += (flags[i] & kEachByte) * kEachByte >> 56;
  }
  header_->hb_n_marks = left - (end() < kBlockGranules ? 1 : 0);
}

}  // namespace kiln::heap
