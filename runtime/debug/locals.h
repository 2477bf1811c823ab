// What code for a debugger includes in place of kiln.h.
//
// A local must be released at its last use, or it would keep the head of a lazy seq, and yet a user
// wants to print it after that. So releasing one leaves its address behind in a form that the
// collector does not know. That address is good until the next collection. kiln_gdb.py reads these
// structures, and transpiler/emit/local_views.h has the other half.
#pragma once

// The runtime's inline functions count as part of the line that uses them, so `step` stays out.
#ifdef __clang__
#define KILN_UNSHOWN [[gnu::nodebug]]
#define KILN_ONE_COPY [[clang::noduplicate, clang::nomerge]]
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#else
#define KILN_UNSHOWN
#define KILN_ONE_COPY
#endif

#include "runtime/kiln.h"

namespace kiln::debug {

struct Local {
  Value value;
  uint64_t hidden;       // once released: the complement of its bits
  uint64_t collections;  // how many there had been by then
};

// A view is a Value that points at a Local, under a tag that no Clojure value has.
inline constexpr uint64_t kViewTag = uint64_t{0xFFFB} << 48;
inline constexpr Value kOutOfScope = Value::FromBits(kViewTag);

KILN_INLINE Value ViewOf(const Local& local) {
  return Value::FromBits(kViewTag | reinterpret_cast<uintptr_t>(&local));
}

// Set by KILN_KEEP_LOCALS=1: only a local that may itself be a lazy seq is released.
extern bool keeps_locals;
extern const volatile uintptr_t* const kCollectionCount;

// It makes no call, during which other released values would wait in saved registers.
KILN_INLINE Value Release(Local& local) {
  if (!local.value.IsObject()) return local.value;
  const Type& type = *local.value.object->type;
  const bool may_be_lazy =
      type.Implements(Interface::kISeq) && !type.Implements(Interface::kCounted);
  if (keeps_locals && !may_be_lazy) return local.value;
  local.collections = *kCollectionCount;
  local.hidden = ~local.value.bits;
  return kiln::Release(local.value);
}

// Makes a variable live in memory, and up to date at every call.
KILN_INLINE void KeepInMemory(const void* variable) { asm volatile("" : : "r"(variable)); }

// Does nothing. A call of it gives a line code that no optimisation moves or copies; gdb would set
// a breakpoint on only one of two copies.
KILN_ONE_COPY void Stop();

}  // namespace kiln::debug

#ifdef __clang__
#pragma clang attribute pop
#endif
