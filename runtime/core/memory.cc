// The Boehm collector behind memory.h and collector.h: its settings, the slow paths of
// allocation, and the stack limit of each thread.
#include "runtime/core/memory.h"

#include <alloca.h>
#include <gc.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runtime/core/cell_supply.h"
#include "runtime/core/collector.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/memory_pressure.h"
#include "runtime/core/sanitizers.h"
#include "runtime/core/settings.h"
#include "runtime/core/throwable.h"
#include "runtime/core/weak_table.h"

namespace kiln {

constinit thread_local ThreadContext thread_context{};
constinit bool may_have_threads = false;

namespace {

constexpr size_t kKilobyte = 1024;
constexpr size_t kMegabyte = kKilobyte * kKilobyte;
constexpr size_t kLargestSettingMegabytes = kMegabyte;
// Marking on several threads pays only for a heap of this size.
constexpr size_t kParallelHeap = 48 * kMegabyte;
// From this much in use on, memory matters more than the time spent marking.
constexpr size_t kLargeHeap = 256 * kMegabyte;
// Room below the limit to collect, to throw, and for native code that does not check the stack.
constexpr size_t kStackHeadroom = 256 * kKilobyte;
// More than the frames of a collection take, up to where it scans the stack.
constexpr size_t kCollectorStack = 16 * kKilobyte;
// With `ulimit -s unlimited`, runaway recursion must still end before memory does.
constexpr size_t kLargestMainStack = 512 * kMegabyte;

struct Settings {
  size_t min_interval_bytes;  // 0 leaves it to IntervalFor
  size_t max_heap_bytes;      // 0 for no limit
  bool incremental;
  bool stress;
};
constinit Settings settings{};

Settings ReadSettings() {
  return {.min_interval_bytes =
              kMegabyte * ReadSetting("KILN_GC_MIN_INTERVAL_MB", 1, kLargestSettingMegabytes, 0),
          .max_heap_bytes =
              kMegabyte * ReadSetting("KILN_GC_MAX_HEAP_MB", 1, kLargestSettingMegabytes, 0),
          .incremental = ReadSetting("KILN_GC_INCREMENTAL", 0, 1, 0) != 0,
          .stress = ReadSetting("KILN_GC_STRESS", 0, 1, 0) != 0};
}

size_t BytesInUse() { return GC_get_heap_size() - GC_get_free_bytes(); }

// How much to allocate, at least, before the next collection. A small heap stays in the cache and
// is quick to map, which is all that counts while little is live. After that each collection has to
// mark what is live, so they become rarer. New pages are dear, so only a program that has run for a
// while gets up to twice as much, or four times if there is much to mark.
size_t IntervalFor(size_t bytes_in_use) {
  constexpr size_t kLongInterval = 64 * kMegabyte;
  const size_t interval = std::min(4 * kMegabyte + 4 * bytes_in_use, kLongInterval);
  const size_t longest = (interval == kLongInterval ? 4 : 2) * interval;
  return std::clamp(GC_get_total_bytes() / 16, interval, longest);
}

// The collector's own rule takes over where it gives more: twice the live data over the divisor.
// Only it knows what is live, since a block with one live cell counts as in use.
void AdaptInterval() {
  const size_t in_use = BytesInUse();
  GC_set_min_bytes_allocd(IntervalFor(in_use));
  GC_set_free_space_divisor(in_use < kLargeHeap ? 1 : 2);
}

// This runs under the collector's lock, so it can use only the functions that do not take it.
void OnCollectionEvent(GC_EventType event) {
  if (event == GC_EVENT_MARK_START) {
    MarkCellSupplies();
    WeakTable::HideFromMarker();
  }
  if (event == GC_EVENT_MARK_END) WeakTable::RemoveUnmarked();
  if (event == GC_EVENT_RECLAIM_END && settings.min_interval_bytes == 0) AdaptInterval();
}

// Stress mode collects every few kilobytes at first. The interval grows with the live data and with
// the work done so far, so that a program that allocates gigabytes still ends.
void CollectUnderStress() {
  const size_t fresh = GC_get_bytes_since_gc();
  if (fresh >= 8 * kKilobyte && fresh >= BytesInUse() / 8 && fresh >= GC_get_total_bytes() / 256) {
    GC_gcollect();
  }
}

void MarkInParallelIfLarge() {
  static constinit bool started = false;
  if (__atomic_load_n(&started, __ATOMIC_RELAXED) || GC_get_heap_size() < kParallelHeap) return;
  if (!__atomic_exchange_n(&started, true, __ATOMIC_RELAXED)) GC_start_mark_threads();
}

int AddStaticData(dl_phdr_info* image, size_t /*size*/, void* /*unused*/) {
  for (const auto& segment : Span(image->dlpi_phdr, image->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    char* start = reinterpret_cast<char*>(image->dlpi_addr + segment.p_vaddr);
    GC_add_roots(start, start + segment.p_memsz);
  }
  return 0;
}

// At the heap limit the collector gives up without collecting, unless a collection was due.
template <typename Attempt>
[[gnu::cold, gnu::noinline]] auto RetryAfterCollecting(Attempt attempt) {
  SweepStack(kCollectorStack);
  GC_gcollect();
  auto result = attempt();
  if (const auto relieve = __atomic_load_n(&relieve_memory_pressure, __ATOMIC_ACQUIRE);
      !result && relieve != nullptr) {
    relieve();
    result = attempt();
  }
  if (!result) ThrowOutOfMemory();
  return result;
}

KILN_INLINE void* AllocateBy(void* (*allocate)(size_t), size_t bytes) {
  const auto attempt = [=] { return allocate(bytes + kRedZoneBytes); };
  void* cell = attempt();
  if (KILN_UNLIKELY(cell == nullptr)) cell = RetryAfterCollecting(attempt);
  if constexpr (kSanitizesAddresses) FenceCell(cell, bytes, GC_size(cell));
  return cell;
}

// Under the sanitizer each cell comes from the collector, with a red zone.
bool ComesFromRun(size_t bytes) {
  return !kSanitizesAddresses && bytes != 0 && bytes <= kMaxRunCellBytes;
}

[[gnu::noinline]] void* AllocateAlone(void* (*allocate)(size_t), size_t bytes) {
  if (KILN_UNLIKELY(settings.stress)) CollectUnderStress();
  return AllocateBy(allocate, bytes);
}

[[gnu::noinline]] char* RefillAndTakeCell(SizeClass size_class) {
  if (KILN_UNLIKELY(settings.stress)) CollectUnderStress();
  MarkInParallelIfLarge();
  const auto attempt = [=] { return RefillRun(size_class); };
  if (KILN_UNLIKELY(!attempt())) RetryAfterCollecting(attempt);
  return TakeCell(cell_runs[size_class.index()], size_class.bytes());
}

KILN_INLINE char* NextCell(SizeClass size_class) {
  CellRun& run = cell_runs[size_class.index()];
  return KILN_LIKELY(run.offset != 0) ? TakeCell(run, size_class.bytes())
                                      : RefillAndTakeCell(size_class);
}

struct Stack {
  uintptr_t top;
  size_t size;

  GC_stack_base Base() const {
    GC_stack_base base{};
    base.mem_base = reinterpret_cast<void*>(top);
    return base;
  }

  uintptr_t Limit() const { return top - size + std::min(size / 2, kStackHeadroom); }
};

bool IsMainThread() { return gettid() == getpid(); }

Stack CurrentStack() {
  // For the main thread, pthread_getattr_np would read /proc. The kernel puts the program's name at
  // the very top of that stack.
  if (IsMainThread()) {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    return {getauxval(AT_EXECFN) & -sizeof(uintptr_t),
            std::min<size_t>(limit.rlim_cur, kLargestMainStack)};
  }
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<uintptr_t>(bottom) + size, size};
}

// The local storage of any other thread lies at the top of its stack, and is scanned with that.
void SetUpContext(const Stack& stack) {
  if (IsMainThread()) GC_add_roots(&thread_context, &thread_context + 1);
  thread_context.stack_limit = stack.Limit();
  // A thread of C++'s may have blocked every signal, and a collection would wait for it for ever.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, GC_get_suspend_signal());
  sigaddset(&signals, GC_get_thr_restart_signal());
  if (settings.incremental) sigaddset(&signals, SIGSEGV);  // by which it learns of writes
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

[[gnu::noinline, gnu::zero_call_used_regs("all")]] void ClearBasicRegisters() { asm volatile(""); }

#ifdef __x86_64__
// The C library's memcpy uses the sixteen more that AVX-512 has.
[[gnu::noinline, gnu::target("avx512vl")]] void ClearExtendedRegisters() {
  asm volatile(
      ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
      "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n"
      ".endr");
}
#endif

// The collector scans every register of a thread that it has stopped. A vector register that once
// copied a cell of a lazy seq may never be used again, and would keep the rest of the seq alive.
void ClearIdleRegisters() {
  ClearBasicRegisters();
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) ClearExtendedRegisters();
#endif
}

}  // namespace

void StartRuntime() {
  if (GC_is_init_called()) return;
  settings = ReadSettings();
  // This also drops the byte that would pad every cell for the sake of end pointers.
  GC_set_all_interior_pointers(0);
  GC_set_dont_precollect(1);
  GC_set_warn_proc(GC_ignore_warn_proc);
  const bool adapts = settings.min_interval_bytes == 0;
  GC_set_min_bytes_allocd(adapts ? IntervalFor(0) : settings.min_interval_bytes);
  GC_set_on_collection_event(OnCollectionEvent);
  GC_set_free_space_divisor(2);
  // Left to find the static data and the stack, the collector would touch every page of the
  // executable and read /proc.
  GC_set_no_dls(1);
  const Stack stack = CurrentStack();
  const GC_stack_base base = stack.Base();
  GC_set_stackbottom(nullptr, &base);
  GC_INIT();
  dl_iterate_phdr(AddStaticData, nullptr);
  if (settings.max_heap_bytes != 0) GC_set_max_heap_size(settings.max_heap_bytes);
  // Where a page is larger than a block it would protect byte arrays too, and `read` would fail.
  if (settings.incremental && (GC_incremental_protection_needs() & GC_PROTECTS_PTRFREE_HEAP) == 0) {
    GC_enable_incremental();
  }
  SetUpContext(stack);
  OpenCellSupply();
}

void AllowThreads() {
  __atomic_store_n(&may_have_threads, true, __ATOMIC_RELAXED);
  GC_allow_register_threads();
  // A new thread inherits the registers, and pthread_create copies a half-written sigset_t from
  // this stack to the top of the new one. A cell of a lazy seq in either would last as long as the
  // thread.
  SweepStack();
}

void AttachThread() {
  const Stack stack = CurrentStack();
  const GC_stack_base base = stack.Base();
  SetUpContext(stack);
  GC_register_my_thread(&base);
  OpenCellSupply();
}

void DetachThread() {
  thread_context = {};
  CloseCellSupply();
  GC_unregister_my_thread();
}

void FenceAllThreads() {
  GC_stop_world_external();
  GC_start_world_external();
}

void CollectGarbage() { GC_gcollect(); }

uint32_t CollectionNumber() { return static_cast<uint32_t>(GC_get_gc_no()); }

[[gnu::noinline]] void SweepStack(size_t bytes) {
  // Smaller sweeps are on paths too hot for it.
  constexpr size_t kLeastBytesToClearRegisters = 1024;
  if (bytes >= kLeastBytesToClearRegisters) ClearIdleRegisters();
  explicit_bzero(alloca(bytes), bytes);
}

void ReleaseWhenCollected(void* cell, void (*release)(void* cell)) {
  const auto call = [](void* dead, void* function) {
    reinterpret_cast<void (*)(void*)>(function)(dead);
  };
  const auto attempt = [=] {
    GC_finalization_proc earlier = call;  // stays so only if the heap is full
    GC_register_finalizer_no_order(cell, call, reinterpret_cast<void*>(release), &earlier, nullptr);
    return earlier == nullptr;
  };
  if (!attempt()) RetryAfterCollecting(attempt);
}

struct WeakLink {
  void* object;
};

WeakLink* NewWeakLink(Value value) {
  void* object = const_cast<Object*>(value.object);
  if (!value.IsObject() || GC_base(object) != object) return nullptr;
  auto* link = static_cast<WeakLink*>(AllocatePointerFree(sizeof(WeakLink)));
  link->object = object;
  const auto attempt = [=] {
    return GC_general_register_disappearing_link(&link->object, object) != GC_NO_MEMORY;
  };
  if (!attempt()) RetryAfterCollecting(attempt);
  return link;
}

// The collector clears links after it has let threads go on, but while it holds its lock.
Value ReadWeakLink(WeakLink* link) {
  void* object = GC_call_with_alloc_lock(
      [](void* held) { return static_cast<WeakLink*>(held)->object; }, link);
  return object == nullptr ? kNil : Value(static_cast<Object*>(object));
}

void ClearWeakLink(WeakLink* link) { __atomic_store_n(&link->object, nullptr, __ATOMIC_RELAXED); }

HeapUsage CurrentHeapUsage() {
  GC_word total = 0;
  GC_word unused = 0;
  GC_get_heap_usage_safe(&total, &unused, nullptr, nullptr, nullptr);
  return {.total_bytes = static_cast<int64_t>(total),
          .free_bytes = static_cast<int64_t>(unused),
          .limit_bytes = static_cast<int64_t>(settings.max_heap_bytes),
          .collections = static_cast<int64_t>(GC_get_gc_no())};
}

void* AllocateSlowly(size_t bytes) {
  if (!ComesFromRun(bytes)) return AllocateAlone(GC_malloc, bytes);
  const SizeClass size_class(CellKind::kScanned, bytes);
  return ClearCell(NextCell(size_class), size_class.bytes());
}

void* AllocatePointerFree(size_t bytes) {
  if (KILN_UNLIKELY(!ComesFromRun(bytes))) return AllocateAlone(GC_malloc_atomic, bytes);
  return NextCell(SizeClass(CellKind::kPointerFree, bytes));
}

void* AllocateRoot(size_t bytes) { return AllocateBy(GC_malloc_uncollectable, bytes); }

void FreeRoot(void* cell) { GC_free(cell); }

}  // namespace kiln

// Only AddressSanitizer calls this. The collector does not see the stack to which it would move
// locals, and its leak check does not see the collector's heap.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:detect_leaks=0:allow_addr2line=1:allocator_may_return_"
         "null=1";
}
