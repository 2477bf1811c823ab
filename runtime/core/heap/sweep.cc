#include "runtime/core/heap/sweep.h"

#include <algorithm>
#include <utility>

#include "runtime/core/heap/generations.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/heap/page_release.h"

namespace kiln::heap {
namespace {

// The gaps in a fuller block are too short to be worth finding.
constexpr size_t kNearlyFull = kBlockBytes / 8 * 7;

// It links headers, since the address of a block in static data would keep its first cell alive.
class BlockList {
 public:
  void Push(Block block) {
    block.header()->hb_next = reinterpret_cast<hblk*>(std::exchange(first_, block.header()));
  }
  hdr* Pop() {
    if (first_ == nullptr) return nullptr;
    return std::exchange(first_, reinterpret_cast<hdr*>(first_->hb_next));
  }

 private:
  hdr* first_ = nullptr;
};

// Each sweep lists the active blocks anew. A settled block waits until it is lent.
constinit BlockList active_with_room[SizeClass::kCount];
constinit BlockList settled_with_room[SizeClass::kCount];

constinit Census settled{};
constinit Census active{};
constinit Census last_census{};

// How many more blocks this sweep may trim. Each takes system calls, and splits a huge page.
constinit int trims_left = 0;

bool IsHeapSparse() {
  constexpr size_t kTolerated = 32 * kMegabyte;
  return BytesInBlocks() > 4 * last_census.total() + GC_bytes_allocd + kTolerated;
}

size_t& ShareOf(Census& census, Block block) {
  return block.is_pointer_free() ? census.pointer_free : census.with_pointers;
}

// Returns whether it stays active.
bool Sweep(Block block) {
  if (!block.is_lent()) {
    GC_reclaim_block(block.header()->hb_block, FALSE);
    return true;
  }
  if (!block.has_marks()) {
    GC_freehblk(block.header()->hb_block);
    return false;
  }
  const bool stays = block.TakeNoteOfSurvivors() || block.lent_kind() == CellKind::kScanned;
  ShareOf(stays ? active : settled, block) += block.marked_bytes();
  if (block.marked_bytes() < kNearlyFull) {
    if (trims_left > 0 && TrimIfSparse(block)) --trims_left;
    const SizeClass size_class(block.lent_kind(), block.cell_bytes());
    (stays ? active_with_room : settled_with_room)[size_class.index()].Push(block);
  }
  return stays;
}

}  // namespace

void SweepActiveBlocks() {
  PrepareSweep();
  std::ranges::fill(active_with_room, BlockList());
  active = {};
  constexpr int kMostTrims = 2000;
  trims_left = IsHeapSparse() ? kMostTrims : 0;
  VisitActiveBlocks([](Block block) { return Sweep(block); });
  last_census = {settled.with_pointers + active.with_pointers + GC_composite_in_use,
                 settled.pointer_free + active.pointer_free + GC_atomic_in_use};
}

Census LastCensus() { return last_census; }

hdr* TakeBlockWithRoom(SizeClass size_class) {
  if (hdr* header = active_with_room[size_class.index()].Pop()) return header;
  hdr* header = settled_with_room[size_class.index()].Pop();
  if (header == nullptr) return nullptr;
  size_t& share = ShareOf(settled, Block(header));
  share -= std::min(share, Block(header).marked_bytes());
  GC_visit_later(header->hb_block);
  return header;
}

void ForgetBlocksWithRoom() {
  std::ranges::fill(active_with_room, BlockList());
  std::ranges::fill(settled_with_room, BlockList());
  settled = {};
  for (const int kind : {PTRFREE, NORMAL}) {
    if (hblk** lists = GC_obj_kinds[kind].ok_reclaim_list) {
      std::fill_n(lists, MAXOBJGRANULES + 1, nullptr);
    }
  }
}

}  // namespace kiln::heap
