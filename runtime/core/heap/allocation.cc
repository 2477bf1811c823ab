// The slow paths of memory.h.
#include "runtime/core/heap/cell_supply.h"
#include "runtime/core/heap/collection.h"
#include "runtime/core/heap/limit.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/heap/page_release.h"
#include "runtime/core/heap/retry.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

using namespace heap;

// Null if it does not fit.
void* TryToAllocateAlone(void* (*allocate)(size_t), size_t bytes) {
  size_t heap_before = 0;
  {
    const HeapLock lock;
    if (!CollectIfDue() || !FitsInLimit(bytes)) return nullptr;
    heap_before = GC_heapsize;
  }
  void* cell = allocate(bytes);
  constexpr size_t kHugeCell = 8 * kMegabyte;
  if (bytes >= kHugeCell) {
    const HeapLock lock;
    ReleaseShortRows(GC_heapsize > heap_before, PlannedInterval());
  }
  return cell;
}

[[gnu::noinline]] void* AllocateAlone(void* (*allocate)(size_t), size_t bytes) {
  const auto attempt = [=] { return TryToAllocateAlone(allocate, bytes + kRedZoneBytes); };
  void* cell = attempt();
  if (KILN_UNLIKELY(cell == nullptr)) cell = RetryAfterCollecting(attempt);
  if constexpr (kSanitizesAddresses) FenceCell(cell, bytes, GC_size(cell));
  return cell;
}

// Under the sanitizer each cell comes from the collector, with a red zone.
bool ComesFromRun(size_t bytes) {
  return !kSanitizesAddresses && bytes != 0 && bytes <= kMaxRunCellBytes;
}

[[gnu::noinline]] char* RefillAndTakeCell(SizeClass size_class) {
  const auto attempt = [=] { return RefillRun(size_class); };
  if (KILN_UNLIKELY(!attempt())) RetryAfterCollecting(attempt);
  return TakeCell(cell_runs[size_class.index()], size_class.bytes());
}

KILN_INLINE char* NextCell(SizeClass size_class) {
  CellRun& run = cell_runs[size_class.index()];
  return KILN_LIKELY(run.offset != 0) ? TakeCell(run, size_class.bytes())
                                      : RefillAndTakeCell(size_class);
}

}  // namespace

// The functions that "ignore" pointers into a large cell still honour those on a stack. They only
// take blocks that a stray word has pointed into, without which little of a heap could be reused.
template <CellKind kKind>
void* AllocateSlowly(size_t bytes) {
  if (!ComesFromRun(bytes)) return AllocateAlone(GC_malloc_ignore_off_page, bytes);
  const SizeClass size_class(kKind, bytes);
  return ClearCell(NextCell(size_class), size_class.bytes());
}
template void* AllocateSlowly<CellKind::kScanned>(size_t bytes);
template void* AllocateSlowly<CellKind::kTracked>(size_t bytes);
template void* AllocateSlowly<CellKind::kPointerFree>(size_t bytes);

void* AllocatePointerFree(size_t bytes) {
  if (KILN_UNLIKELY(!ComesFromRun(bytes))) {
    return AllocateAlone(GC_malloc_atomic_ignore_off_page, bytes);
  }
  return NextCell(SizeClass(CellKind::kPointerFree, bytes));
}

void* AllocateRoot(size_t bytes) { return AllocateAlone(GC_malloc_uncollectable, bytes); }

void FreeRoot(void* cell) { GC_free(cell); }

}  // namespace kiln

// Only AddressSanitizer calls this. The collector does not see the stack to which it would move
// locals, and its leak check does not see the collector's heap.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:detect_leaks=0:allow_addr2line=1:allocator_may_return_"
         "null=1";
}
