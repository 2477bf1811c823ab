#include "runtime/core/heap/write_check.h"

#include "runtime/core/heap/block.h"
#include "runtime/core/heap/mapped_vector.h"
#include "runtime/core/memory.h"

namespace kiln::heap {
namespace {

struct Row {
  void** first;
  void** end;
};

constinit MappedVector<Row> rows;
constinit MappedVector<void*> copied_words;

void CheckChangedWord(void** place) {
  const Block block = Block::Around(place);
  const size_t cell = block.CellAround(place);
  if (GC_base(*place) == nullptr || block.FlagsAt(cell) != kMarked) return;
  const char* start = block.start() + cell * kGranuleBytes;
  std::fprintf(stderr,
               "A write to a tracked cell was not recorded. It is at offset %td of %zu bytes, and "
               "the first word is %p.\n",
               reinterpret_cast<char*>(place) - start, block.cell_bytes(),
               *reinterpret_cast<void* const*>(start));
  std::abort();
}

void Copy(hblk* address, word /*unused*/) {
  const Block block = Block::Around(address);
  if (!block.is_tracked()) return;
  block.ForEachMarkedRow([](char* first, char* end) {
    const Row row{reinterpret_cast<void**>(first), reinterpret_cast<void**>(end)};
    rows.Add(row);
    for (void** place = row.first; place != row.end; ++place) copied_words.Add(*place);
  });
}

}  // namespace

void CopyTrackedCells() { GC_apply_to_all_blocks(Copy, 0); }

void CheckWritesWereRecorded() {
  void* const* copy = copied_words.begin();
  for (const Row& row : rows) {
    for (void** place = row.first; place != row.end; ++place) {
      if (*place != *copy++) CheckChangedWord(place);
    }
  }
  rows.Clear();
  copied_words.Clear();
}

}  // namespace kiln::heap
