// What the heap keeps for each thread that uses it.
#pragma once

#include <memory>

#include "runtime/core/heap/block.h"
#include "runtime/core/heap/size_class.h"

namespace kiln::heap {

// A collection may stop a thread anywhere, and then reads what the thread has stored so far.
KILN_INLINE void KeepOrderForCollector() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

// A block that the thread takes cells from. Positions count granules.
struct Loan {
  char* block;
  size_t cell_granules;
  size_t position;  // what lies before this has been given to the run
  size_t end;
  GranuleBits in_use;  // also has the bit of `end`
};

// The old cells that the thread has written to. Only it changes `count`.
struct WriteLog {
  static constexpr size_t kCapacity = 254;

  // The cell of the last write, which needs no further record until the collector next runs.
  uintptr_t latest_cell;
  size_t latest_cell_bytes;
  size_t count;
  size_t taken;  // how many of them the collector has
  char* cells[kCapacity];
};

// In malloc memory, where its pointers keep nothing alive.
struct AttachedThread {
  ThreadContext* context;
  CellRun* runs;
  AttachedThread* next;
  AttachedThread** link;  // what points to this one
  bool has_loans;
  std::unique_ptr<Loan> loans[SizeClass::kCount];
  WriteLog writes;
};

extern constinit thread_local AttachedThread* this_thread;
extern constinit AttachedThread* first_thread;

// A thread does these before it allocates, and while the collector still knows it.
void ListThisThread();
void UnlistThisThread();

}  // namespace kiln::heap
