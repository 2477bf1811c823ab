// Allocation: the only way to the collector.
//
// The collector scans stacks, registers, static data and scanned cells. It does not see malloc
// memory (so no std::vector<Value>: use GcVector), thread_local variables or C++ exception objects.
// A pointer in the heap or in static data keeps a cell alive only if it points at the cell's start.
// Destructors of collected objects never run.
//
// A cell is of one of three kinds:
// - A scanned cell may be written at any time. So each young collection scans all the old ones.
// - A tracked cell is scanned again only after ForWriting. The persistent collections are made of
//   these. KILN_GC_STRESS=1 finds a write that lacks the call.
// - A pointer-free cell is never scanned.
#pragma once

#include "runtime/core/sanitizers.h"
#include "runtime/core/thread_context.h"

namespace kiln {

// The slow path of Allocate: refills a run, or makes a large cell.
template <CellKind kKind>
void* AllocateSlowly(size_t bytes);
// A cell that is never scanned and is not cleared: for characters and numbers.
void* AllocatePointerFree(size_t bytes);
// A cleared, scanned cell that is never collected, though FreeRoot may release it.
void* AllocateRoot(size_t bytes);
void FreeRoot(void* cell);

inline constexpr size_t kCacheLineBytes = 64;
// The cells of a run are fetched this far ahead of the one that is taken.
inline constexpr size_t kPrefetchBytes = 512;

// The next cell of a run that has one. `bytes` is the size of its cells.
KILN_INLINE char* TakeCell(CellRun& run, size_t bytes) {
  char* cell = run.Next();
  intptr_t offset = run.offset + bytes;
  // A collection may stop the thread anywhere, and does not scan what is still in a run. So the
  // cell must be in a register before it leaves the run, and must leave before it is written.
  asm("" : "+r"(cell), "+r"(offset));
  run.offset = offset;
  asm("" : "+r"(cell) : "m"(run.offset));
  __builtin_prefetch(cell + kPrefetchBytes, /*rw=*/1);
  return cell;
}

// Quicker than a call of memset. For each further line that it clears, it fetches one ahead.
KILN_INLINE void* ClearCell(char* cell, size_t bytes) {
  if (bytes <= kCacheLineBytes) {
    const size_t last = bytes - kGranuleBytes;
    const size_t middle = bytes / 2 & -kGranuleBytes;
    __builtin_memset(cell, 0, kGranuleBytes);
    __builtin_memset(cell + last - middle, 0, kGranuleBytes);
    __builtin_memset(cell + middle, 0, kGranuleBytes);
    __builtin_memset(cell + last, 0, kGranuleBytes);
    return cell;
  }
  char* last = cell + bytes - kCacheLineBytes;
  char* line = cell;
  do {
    __builtin_memset(line, 0, kCacheLineBytes);
    line += kCacheLineBytes;
    asm("" : "+r"(line));  // or the loop becomes that call
    __builtin_prefetch(line + kPrefetchBytes, /*rw=*/1);
  } while (line < last);
  __builtin_memset(last, 0, kCacheLineBytes);
  return cell;
}

// A cleared cell. Throws OutOfMemoryError.
template <CellKind kKind = CellKind::kScanned>
KILN_INLINE void* Allocate(size_t bytes) {
  if (kSanitizesAddresses || bytes > kMaxInlineGranules * kGranuleBytes) {
    return AllocateSlowly<kKind>(bytes);
  }
  const size_t granules = (bytes + kGranuleBytes - 1) / kGranuleBytes;
  const size_t cell_bytes = granules * kGranuleBytes;
  CellRun& run = cell_runs[RunIndex(kKind, granules)];
  if (__builtin_constant_p(granules) && cell_bytes <= 2 * kCacheLineBytes) {
    // After the paths have joined, the compiler can leave out what the caller goes on to write.
    void* cell =
        KILN_LIKELY(run.offset != 0) ? TakeCell(run, cell_bytes) : AllocateSlowly<kKind>(bytes);
    return __builtin_memset(cell, 0, cell_bytes);
  }
  return KILN_LIKELY(run.offset != 0) ? ClearCell(TakeCell(run, cell_bytes), cell_bytes)
                                      : AllocateSlowly<kKind>(bytes);
}
KILN_INLINE void* AllocateTracked(size_t bytes) { return Allocate<CellKind::kTracked>(bytes); }

// A cleared Object of this type with `extra_bytes` after it. No constructor runs.
template <typename T, CellKind kKind = CellKind::kScanned>
KILN_INLINE T* New(const Type& type, size_t extra_bytes = 0) {
  T* object = static_cast<T*>(Allocate<kKind>(sizeof(T) + extra_bytes));
  object->type = &type;
  return object;
}
template <typename T>
KILN_INLINE T* NewTracked(const Type& type, size_t extra_bytes = 0) {
  return New<T, CellKind::kTracked>(type, extra_bytes);
}

// Whether New would make no call just now. Code that asks first keeps no value across one, and so
// leaves none in a register that the collector sees.
template <typename T, CellKind kKind>
KILN_INLINE bool HasCellFor(size_t extra_bytes = 0) {
  const size_t granules = (sizeof(T) + extra_bytes + kGranuleBytes - 1) / kGranuleBytes;
  return KILN_LIKELY(!kSanitizesAddresses && cell_runs[RunIndex(kKind, granules)].offset != 0);
}

// False while the heap is so small that every collection is a full one.
extern constinit bool records_writes;
KILN_KEEPS_REGISTERS void RecordWrite(const void* place);

// Returns a pointer into a cell, through which the caller may store pointers for as long as it
// keeps it in a local. So may the maker of a cell, with the pointer that it was given. Numbers, and
// nil, may be stored at any time.
template <typename T>
KILN_INLINE T* ForWriting(T* place) {
  // A collection that turns recording on must find the pointer in a register.
  asm volatile("" : "+r"(place));
  if (KILN_UNLIKELY(*static_cast<volatile bool*>(&records_writes))) RecordWrite(place);
  return place;
}
// The same for one store.
KILN_INLINE void StoreTracked(Value& place, Value value) {
  Value* pointer = &place;
  asm volatile("" : "+r"(pointer));
  if (KILN_UNLIKELY(*static_cast<volatile bool*>(&records_writes)) && value.IsObject())
    RecordWrite(pointer);
  *pointer = value;
}

// Wraps what is stored where another thread may read it without a lock: `place =
// Published(object)`. That thread then sees the object whole, and not the cell as it was before. It
// needs no fence of its own, since it reaches the object through the pointer that it has read.
// x86_64 keeps stores in order, so there this only restrains the compiler.
template <typename T>
KILN_INLINE T Published(T object) {
#ifdef __aarch64__
  asm volatile("dmb ishst" : : : "memory");
#else
  __atomic_thread_fence(__ATOMIC_RELEASE);
#endif
  return object;
}

#ifdef __aarch64__
// Most numbers are no objects, and a test costs less than the fence.
KILN_INLINE Value Published(Value value) {
  return value.IsObject() ? Published<Value>(value) : value;
}
#endif

}  // namespace kiln
