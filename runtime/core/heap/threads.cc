// Starting the collector, and making threads and their stacks known to it.
#include <alloca.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "runtime/core/collector.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/heap/attached_thread.h"
#include "runtime/core/heap/cell_supply.h"
#include "runtime/core/heap/collection.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/heap/static_roots.h"
#include "runtime/core/machine.h"
#include "runtime/core/settings.h"

namespace kiln {

constinit thread_local ThreadContext thread_context{};
constinit bool may_have_threads = false;

namespace {

using namespace heap;

// Room below the limit to collect, to throw, and for native code that does not check the stack.
constexpr size_t kStackHeadroom = 256 * kKilobyte;
// With `ulimit -s unlimited`, runaway recursion must still end before memory does.
constexpr size_t kLargestMainStack = 512 * kMegabyte;

Options ReadOptions() {
  const auto bytes = [](const char* name) {
    constexpr size_t kMostMegabytes = kMegabyte;
    return kMegabyte * ReadSetting(name, 1, kMostMegabytes, 0);
  };
  const auto is_on = [](const char* name) { return ReadSetting(name, 0, 1, 0) != 0; };
  return {.max_heap_bytes = bytes("KILN_GC_MAX_HEAP_MB"),
          .min_interval_bytes = bytes("KILN_GC_MIN_INTERVAL_MB"),
          .prefers_short_pauses = is_on("KILN_GC_INCREMENTAL"),
          .is_stressed = is_on("KILN_GC_STRESS"),
          .logs = is_on("KILN_GC_LOG")};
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

void SetUpContext(const Stack& stack) {
  thread_context.stack_limit = stack.Limit();
  // A thread of C++'s may have blocked every signal, and a collection would wait for it for ever.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, GC_get_suspend_signal());
  sigaddset(&signals, GC_get_thr_restart_signal());
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

bool Membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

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
  options = ReadOptions();
  // This also drops the byte that would pad every cell for the sake of end pointers.
  GC_set_all_interior_pointers(0);
  GC_set_dont_precollect(1);
  GC_set_warn_proc(GC_ignore_warn_proc);
  GC_set_free_space_divisor(2);
  // Left to find the static data and the stack, the collector would touch every page of the
  // executable and read /proc.
  GC_set_no_dls(1);
  const Stack stack = CurrentStack();
  const GC_stack_base base = stack.Base();
  GC_set_stackbottom(nullptr, &base);
  GC_INIT();
  RegisterStaticData();
  SetUpCollections();
  SetUpContext(stack);
  ListThisThread();
}

void AllowThreads() {
  if (!__atomic_exchange_n(&may_have_threads, true, __ATOMIC_RELAXED)) {
    // This takes milliseconds once there is a second thread.
    Membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
    const HeapLock lock;
    GC_limit_markers(UsableProcessors());
  }
  GC_allow_register_threads();
  // A new thread inherits the registers, and pthread_create copies a half-written sigset_t from
  // this stack to the top of the new one. A cell of a lazy seq in either would last as long as the
  // thread.
  SweepStack();
}

void AttachThread(void* outermost_frame) {
  const Stack stack = CurrentStack();
  GC_stack_base base = stack.Base();
  if (outermost_frame != nullptr) base.mem_base = outermost_frame;
  SetUpContext(stack);
  GC_register_my_thread(&base);
  ListThisThread();
}

void DetachThread() {
  thread_context = {};
  UnlistThisThread();
  GC_unregister_my_thread();
}

void RestDuring(void* (*wait)(void* data), void* data) {
  ReturnLoans();
  GC_do_blocking(wait, data);
}

// A sandbox may forbid the system call.
void FenceAllThreads() {
  if (Membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED)) return;
  GC_stop_world_external();
  GC_start_world_external();
}

[[gnu::noinline]] void SweepStack(size_t bytes) {
  // Smaller sweeps are on paths too hot for it.
  constexpr size_t kLeastBytesToClearRegisters = 1024;
  if (bytes >= kLeastBytesToClearRegisters) ClearIdleRegisters();
  explicit_bzero(alloca(bytes), bytes);
}

}  // namespace kiln
