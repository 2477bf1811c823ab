#include "runtime/core/heap/generations.h"

#include <utility>

#include "runtime/core/heap/mapped_vector.h"
#include "runtime/core/heap/marking.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/heap/write_check.h"
#include "runtime/core/memory.h"

namespace kiln {

constinit bool records_writes = false;

namespace heap {
namespace {

struct YoungCells {
  Block block;
  GranuleBits granules;
};

// The time between two collections.
struct Epoch {
  MappedVector<YoungCells> allocated;
  MappedVector<char*> written;
};

// A cell that was written in the last epoch may point to one that has survived only once.
constinit Epoch this_epoch;
constinit Epoch last_epoch;

constinit bool records_all_writes = false;
// From GatherWrites to StartEpoch. The marker scans the stacks then if its own has overflowed.
constinit bool is_between_epochs = false;

uint8_t& FlagsOf(const char* cell) {
  return Block::Around(cell).FlagsAt(HBLKDISPL(cell) / kGranuleBytes);
}

void FlagRecordedCells() {
  for (const char* cell : this_epoch.written) FlagsOf(cell) |= kWriteRecorded;
}

size_t Unmark(const Epoch& epoch) {
  size_t bytes = 0;
  for (const auto& [block, granules] : epoch.allocated) {
    if (!block.has_marks()) continue;
    const size_t before = block.marked_bytes();
    block.Unmark(granules);
    bytes += before - std::min(before, block.marked_bytes());
  }
  return bytes;
}

size_t Rescan(const Epoch& epoch) {
  size_t bytes = 0;
  for (char* cell : epoch.written) {
    if ((FlagsOf(cell) & kMarked) == 0) continue;
    const size_t cell_bytes = Block::Around(cell).cell_bytes();
    PushForMarking(cell, cell + cell_bytes);
    bytes += cell_bytes;
  }
  return bytes;
}

[[gnu::noinline]] KILN_KEEPS_REGISTERS void EmptyOwnLog() {
  const HeapLock lock;
  TakeWrites(this_thread->writes);
  this_thread->writes.count = this_thread->writes.taken = 0;
}

}  // namespace

void NoteYoungCells(Block block, const GranuleBits& granules) {
  if (records_writes) this_epoch.allocated.Add({block, granules});
}

void TakeWrites(WriteLog& log) {
  for (; log.taken < log.count; ++log.taken) this_epoch.written.Add(log.cells[log.taken]);
}

void RecordAllWrites(bool records_all) {
  records_all_writes = records_all;
  for (AttachedThread* thread = first_thread; thread != nullptr; thread = thread->next) {
    thread->writes.latest_cell_bytes = 0;
  }
}

void GatherWrites() {
  is_between_epochs = true;
  for (AttachedThread* thread = first_thread; thread != nullptr; thread = thread->next) {
    TakeWrites(thread->writes);
  }
  if (options.is_stressed) {
    FlagRecordedCells();
    Unmark(this_epoch);  // A cell that was only lent has been copied too.
    CheckWritesWereRecorded();
  }
  for (const char* cell : this_epoch.written) FlagsOf(cell) &= ~kWriteRecorded;
}

// Of this epoch's cells, those that were lent at the last collection have marks, as have some after
// marking in slices.
size_t UnmarkYoungCells() { return Unmark(this_epoch) + Unmark(last_epoch); }

size_t RescanOldCells() {
  size_t bytes = Rescan(last_epoch) + Rescan(this_epoch);
  VisitActiveBlocks([&bytes](Block block) {
    if (block.is_tracked() || block.is_pointer_free()) return true;
    block.ForEachMarkedRow([&bytes](char* first, char* end) {
      PushForMarking(first, end);
      bytes += end - first;
    });
    return true;
  });
  return bytes;
}

void StartEpoch(bool records) {
  is_between_epochs = false;
  records_writes = records;
  std::swap(this_epoch, last_epoch);
  const auto clear = [](Epoch& epoch) {
    epoch.allocated.Clear();
    epoch.written.Clear();
  };
  clear(this_epoch);
  if (!records) clear(last_epoch);
}

void NoteStackPointer(char* pointer, hdr* header) {
  const Block block(header);
  if (!records_writes || is_between_epochs || !block.is_tracked()) return;
  const size_t cell = block.CellAround(pointer);
  if (cell == block.end() || (block.FlagsAt(cell) & kWriteRecorded) != 0) return;
  block.FlagsAt(cell) |= kWriteRecorded;
  this_epoch.written.Add(block.start() + cell * kGranuleBytes);
}

void FinishMarking() {
  FlagRecordedCells();  // The marker may have dropped the flags.
  if (options.is_stressed) CopyTrackedCells();
}

void PrepareSweep() {
  last_epoch.written.RemoveIf([](const char* cell) { return (FlagsOf(cell) & kMarked) == 0; });
  last_epoch.allocated.RemoveIf([](const YoungCells& cells) { return !cells.block.has_marks(); });
  for (const Epoch* epoch : {&last_epoch, &this_epoch}) {
    for (const YoungCells& cells : epoch->allocated) cells.block.NoteSurvivors();
  }
}

}  // namespace heap

// If a collection interrupts this, it finds the cell on the stack and records it itself.
[[gnu::noinline]] KILN_KEEPS_REGISTERS static void RecordWriteToAnyCell(const void* place) {
  using namespace heap;
  const Block block = Block::Around(place);
  if (IS_FORWARDING_ADDR_OR_NIL(block.header()) || !block.is_tracked()) return;
  const size_t cell = block.CellAround(place);
  char* const start = block.start() + cell * kGranuleBytes;
  WriteLog& log = this_thread->writes;
  log.latest_cell = reinterpret_cast<uintptr_t>(start);
  log.latest_cell_bytes = block.cell_bytes();
  KeepOrderForCollector();
  uint8_t& flags = block.FlagsAt(cell);
  const uint8_t seen = __atomic_load_n(&flags, __ATOMIC_RELAXED);
  if (KILN_LIKELY(seen != kMarked && (seen != 0 || !records_all_writes))) return;
  if (log.count == WriteLog::kCapacity) EmptyOwnLog();
  log.cells[log.count] = start;
  KeepOrderForCollector();
  ++log.count;
  KeepOrderForCollector();
  __atomic_fetch_or(&flags, kWriteRecorded, __ATOMIC_RELAXED);
}

void RecordWrite(const void* place) {
  const heap::WriteLog& log = heap::this_thread->writes;
  if (reinterpret_cast<uintptr_t>(place) - log.latest_cell >= log.latest_cell_bytes) {
    RecordWriteToAnyCell(place);
  }
}

}  // namespace kiln
