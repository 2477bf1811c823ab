// Thunks come in blocks: a half of code, in which every thunk is the same, and a half of data. Each
// thunk finds its data at a fixed distance, so no memory is both writable and executable.
#include "runtime/interop/thunk.h"

#include <sys/mman.h>

#include <cstring>
#include <map>
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/core/sync.h"
#include "runtime/interop/handle.h"

namespace kiln::interop {
namespace {

constexpr size_t kThunkBytes = 32;
// The distance in the assembly below. No target has larger pages.
constexpr size_t kHalfBytes = 65536;

struct alignas(kThunkBytes) ThunkData {
  AnyFunction target;
  Handle function;
};

}  // namespace

// The model of a thunk. It leaves the address of its data in kiln_entered_thunk and jumps to the
// target, using only registers that the calling convention leaves to such code.
extern "C" const char kiln_thunk_model[kThunkBytes];
extern "C" {
[[gnu::used]] constinit thread_local const void* kiln_entered_thunk = nullptr;
}
asm(".pushsection .text.kiln_thunk_model, \"ax\"\n"
    ".balign 32\n"
    "kiln_thunk_model:\n"
#if defined(__x86_64__)
    "1: lea 1b+65536(%rip), %r11\n"
    "mov %r11, %fs:kiln_entered_thunk@tpoff\n"
    "jmp *(%r11)\n"
#elif defined(__aarch64__)
    "1: adr x16, 1b+65536\n"
    "mrs x17, tpidr_el0\n"
    "add x17, x17, #:tprel_hi12:kiln_entered_thunk, lsl #12\n"
    "add x17, x17, #:tprel_lo12_nc:kiln_entered_thunk\n"
    "str x16, [x17]\n"
    "ldr x17, [x16]\n"
    "br x17\n"
#else
#error "C callbacks need a thunk for this processor"
#endif
    ".balign 32\n"
    ".popsection");

namespace {

char* NewBlock() {
  void* memory =
      mmap(nullptr, 2 * kHalfBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) ThrowNew(kOutOfMemoryErrorType, "No memory for another C callback");
  auto* code = static_cast<char*>(memory);
  for (size_t at = 0; at < kHalfBytes; at += kThunkBytes) {
    std::memcpy(code + at, kiln_thunk_model, kThunkBytes);
  }
  __builtin___clear_cache(code, code + kHalfBytes);
  if (mprotect(code, kHalfBytes, PROT_READ | PROT_EXEC) != 0) {
    munmap(code, 2 * kHalfBytes);
    ThrowNew(kUnsupportedOperationExceptionType,
             "The system refused the executable memory that a C callback needs");
  }
  return code;
}

class Thunks {
 public:
  AnyFunction For(AnyFunction target, Value function) {
    const Locked locked(mutex_);
    AnyFunction& thunk = made_[{reinterpret_cast<uintptr_t>(target), function.bits}];
    if (thunk != nullptr) return thunk;
    if (next_ == end_) {
      char* block = NewBlock();
      // The first goes unused, since a caller built with UBSan reads the bytes before a function.
      next_ = block + kThunkBytes;
      end_ = block + kHalfBytes;
    }
    new (next_ + kHalfBytes) ThunkData{target, Handle(function)};
    thunk = reinterpret_cast<AnyFunction>(std::exchange(next_, next_ + kThunkBytes));
    return thunk;
  }

 private:
  Mutex mutex_;
  std::map<std::pair<uintptr_t, uint64_t>, AnyFunction> made_;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace

AnyFunction ThunkFor(AnyFunction target, Value function) {
  static auto& thunks = *new Thunks;
  return thunks.For(target, function);
}

Value FunctionOfThunk() {
  return static_cast<const ThunkData*>(kiln_entered_thunk)->function.value();
}

}  // namespace kiln::interop
