// Cuts free lists from the collector's empty blocks, a short piece at a time. Clearing a whole
// block at once would wait for memory, and would push the program's data out of the cache. This way
// each piece is fetched while the program uses the ones before it.
#include "runtime/core/cell_supply.h"

#include <gc.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "runtime/core/thread_context.h"

// From a patch in third_party/bdwgc.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// Stores a list of cells, or else the start and the end of an empty block that is not cleared.
void GC_malloc_many_or_block(size_t bytes, void** list, char** bounds);
void GC_mark_rest_of_block(char* next, const char* end);
}
// NOLINTEND(readability-identifier-naming)

namespace kiln {
namespace {

constexpr size_t kPieceBytes = 1024;
constexpr size_t kPrefetchDistance = 2 * kPieceBytes;
constexpr size_t kCacheLineBytes = 64;

// The cells of a block that are in no list yet.
struct Uncut {
  char* next;
  char* end;
};

// In malloc memory, where its pointers keep nothing alive.
struct Supply {
  Uncut by_granules[kMaxInlineGranules + 1];
  Supply* next;
};

constinit Supply* all_supplies = nullptr;  // guarded by the collector's lock
constinit thread_local Supply* own_supply = nullptr;

template <size_t kGranules>
void* CutPiece(Uncut& uncut) {
  constexpr size_t kBytes = kGranules * kGranuleBytes;
  constexpr size_t kMostBytes = (kPieceBytes + kBytes - 1) / kBytes * kBytes;
  using Granule [[gnu::vector_size(kGranuleBytes)]] = uintptr_t;
  char* first = uncut.next;
  char* end = first + std::min<size_t>(kMostBytes, uncut.end - first);
  for (size_t offset = 0; offset < kMostBytes; offset += kCacheLineBytes) {
    __builtin_prefetch(first + kPrefetchDistance + offset, /*rw=*/1);
  }
  for (char* cell = first; cell != end; cell += kBytes) {
    *reinterpret_cast<Granule*>(cell) = Granule{reinterpret_cast<uintptr_t>(cell + kBytes), 0};
    std::memset(cell + kGranuleBytes, 0, kBytes - kGranuleBytes);
  }
  *reinterpret_cast<void**>(end - kBytes) = nullptr;
  // A collection may stop the thread anywhere. It must find these cells uncut, or else linked.
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  uncut.next = end;
  return first;
}

// A copy for each size, in which clearing a cell is a few stores.
constexpr auto kCutters = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array{CutPiece<kIndex + 1>...};
}(std::make_index_sequence<kMaxInlineGranules>());

// The collector leaves the addresses of its blocks on the stack. If a block's first cell became
// part of a lazy seq, such a stale word would keep all the rest, so that cell goes unused.
void* WithoutFirstOfBlock(void* list) {
  constexpr uintptr_t kBlockAlignment = 4096;
  void** cell = static_cast<void**>(list);
  const bool is_first = cell != nullptr && reinterpret_cast<uintptr_t>(cell) % kBlockAlignment == 0;
  return is_first && *cell != nullptr ? std::exchange(*cell, nullptr) : list;
}

[[gnu::noinline]] void* AskCollector(Uncut& uncut, size_t granules) {
  void* list = nullptr;
  GC_malloc_many_or_block(granules * kGranuleBytes, &list, &uncut.next);
  return WithoutFirstOfBlock(uncut.next != uncut.end ? kCutters[granules - 1](uncut) : list);
}

void* AddSupply(void* supply) {
  static_cast<Supply*>(supply)->next = std::exchange(all_supplies, static_cast<Supply*>(supply));
  return nullptr;
}

void* RemoveSupply(void* supply) {
  Supply** place = &all_supplies;
  while (*place != supply) place = &(*place)->next;
  *place = (*place)->next;
  return nullptr;
}

}  // namespace

void OpenCellSupply() {
  own_supply = new Supply();
  GC_call_with_alloc_lock(AddSupply, own_supply);
}

void CloseCellSupply() {
  GC_call_with_alloc_lock(RemoveSupply, own_supply);
  delete std::exchange(own_supply, nullptr);
}

void* SupplyCells(size_t bytes) {
  const size_t granules = bytes / kGranuleBytes;
  Uncut& uncut = own_supply->by_granules[granules];
  return uncut.next != uncut.end ? kCutters[granules - 1](uncut) : AskCollector(uncut, granules);
}

// A marked cell is not scanned, so what these held in their earlier life stays dead.
void MarkCellSupplies() {
  for (const Supply* supply = all_supplies; supply != nullptr; supply = supply->next) {
    for (const Uncut& uncut : supply->by_granules) {
      if (uncut.next != uncut.end) GC_mark_rest_of_block(uncut.next, uncut.end);
    }
  }
}

}  // namespace kiln
