// A block of the heap: 16 KB of cells of one size and kind, or the start of one large cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "runtime/core/heap/boehm.h"
#include "runtime/core/thread_context.h"

namespace kiln::heap {

inline constexpr size_t kBlockBytes = HBLKSIZE;
inline constexpr size_t kBlockGranules = kBlockBytes / kGranuleBytes;

// A bit for each granule of a block. That of a cell is the bit of its first granule.
using GranuleBits = std::array<uint64_t, kBlockGranules / 64>;

// The bits of the byte that a block's header has for each granule.
inline constexpr uint8_t kMarked = 1;
inline constexpr uint8_t kWriteRecorded = 2;

// Threads borrow blocks of these kinds. The collector's own kinds, for larger cells, come before.
inline int BoehmKindOf(CellKind kind) { return GC_N_KINDS_INITIAL_VALUE + static_cast<int>(kind); }

class Block {
 public:
  explicit Block(hdr* header) : header_(header) {}
  // The block at an address, which need not be in the heap.
  KILN_INLINE static Block Around(const void* address) {
    hdr* header = nullptr;
    GET_HDR(address, header);
    return Block(header);
  }

  hdr* header() const { return header_; }
  bool IsInUse() const { return !IS_FORWARDING_ADDR_OR_NIL(header_) && !HBLK_IS_FREE(header_); }

  // The rest are for a block that is in use.
  char* start() const { return header_->hb_block->hb_body; }
  size_t cell_bytes() const { return header_->hb_sz; }
  bool is_lent() const { return header_->hb_obj_kind >= GC_N_KINDS_INITIAL_VALUE; }
  CellKind lent_kind() const {
    return static_cast<CellKind>(header_->hb_obj_kind - GC_N_KINDS_INITIAL_VALUE);
  }
  bool is_tracked() const { return header_->hb_obj_kind == BoehmKindOf(CellKind::kTracked); }
  bool is_pointer_free() const { return header_->hb_descr == 0; }

  // The granule after the last cell. Its mark is always set.
  size_t end() const { return FINAL_MARK_BIT(header_->hb_sz); }
  // The first granule of the small cell that holds an address.
  size_t CellAround(const void* address) const {
    const size_t granule = HBLKDISPL(address) / kGranuleBytes;
    return granule - header_->hb_map[granule];
  }
  uint8_t& FlagsAt(size_t granule) const {
    return reinterpret_cast<uint8_t*>(header_->hb_marks)[granule];
  }

  bool has_marks() const { return header_->hb_n_marks != 0; }
  // It is only close, since parallel markers race to count.
  size_t marked_bytes() const { return header_->hb_n_marks * cell_bytes(); }
  // With the mark at end(), unless that lies beyond the block.
  GranuleBits Marks() const;
  void Mark(size_t granule) const;
  void Unmark(const GranuleBits& granules) const;

  // Calls `visit(first, end)` for each row of marked cells.
  void ForEachMarkedRow(auto visit) const {
    if (!has_marks()) return;
    const size_t step = cell_bytes() / kGranuleBytes;
    const size_t limit = cell_bytes() > MAXOBJBYTES ? step : end();
    for (size_t granule = 0; granule < limit; granule += step) {
      const size_t first = granule;
      while (granule < limit && (FlagsAt(granule) & kMarked) != 0) granule += step;
      if (granule > first) {
        visit(start() + first * kGranuleBytes, start() + granule * kGranuleBytes);
      }
    }
  }

  // Set from the end of a collection's marking until its sweep.
  void NoteSurvivors() const { header_->hb_flags |= kHasSurvivors; }
  bool TakeNoteOfSurvivors() const {
    const bool has_survivors = (header_->hb_flags & kHasSurvivors) != 0;
    header_->hb_flags &= ~kHasSurvivors;
    return has_survivors;
  }

  void NoteLoan() const {
    header_->hb_last_reclaimed = static_cast<uint16_t>(GC_gc_no);
    header_->hb_flags &= ~kIsTrimmed;
  }
  uint16_t CollectionsSinceLoan() const { return GC_gc_no - header_->hb_last_reclaimed; }
  // Whether its free pages have gone back to the system since it was last lent.
  bool is_trimmed() const { return (header_->hb_flags & kIsTrimmed) != 0; }
  void NoteTrimmed() const { header_->hb_flags |= kIsTrimmed; }

 private:
  // The collector does not use these flags.
  static constexpr uint8_t kHasSurvivors = 0x40;
  static constexpr uint8_t kIsTrimmed = 0x80;

  hdr* header_;
};

// Calls `visit(block)` for each block that a collection must look at, from the top of the heap
// down. These are all that have been allocated from or given to GC_visit_later. One for which it
// returns false is left out from then on.
void VisitActiveBlocks(auto visit) {
  for (bottom_index* index = GC_all_bottom_indices_end; index != nullptr;
       index = index->desc_link) {
    for (size_t group = BOTTOM_SZ / 64; group-- > 0;) {
      for (uint64_t left = index->to_visit[group]; left != 0;) {
        const uint64_t bit = std::bit_floor(left);
        const size_t place = 64 * group + std::countr_zero(bit);
        left ^= bit;
        constexpr size_t kAhead = 8;
        __builtin_prefetch(index->index[(place - kAhead) % BOTTOM_SZ], /*rw=*/1);
        const Block block(index->index[place]);
        if (!block.IsInUse() || !visit(block)) index->to_visit[group] &= ~bit;
      }
    }
  }
}

}  // namespace kiln::heap
