// Helpers for the runtime's shortest and most frequent paths.
#pragma once

#include <cstring>

#include "runtime/core/value.h"

// `KILN_TAIL_CALL return f(x);` jumps to a function with the caller's own signature. Everywhere
// else calls stay calls, so that endless recursion overflows the stack. Use it only where none can
// arise.
#if __has_cpp_attribute(clang::musttail)
#define KILN_TAIL_CALL [[clang::musttail]]
#else
#define KILN_TAIL_CALL
#endif

namespace kiln {

// Copies between cells that do not overlap, and returns the end of the copy. A few words go one by
// one: they were often stored just before, and a wider load would have to wait for those stores.
template <typename Word>
KILN_INLINE Word* CopyWords(const Word* from, size_t count, Word* to) {
  static_assert(sizeof(Word) == sizeof(uint64_t));
  constexpr size_t kFewWords = 8;
  if (count > kFewWords) {
    std::memcpy(to, from, count * sizeof(Word));
    return to + count;
  }
  for (size_t i = 0; i < count; ++i) {
    auto bits = __builtin_bit_cast(uint64_t, from[i]);
    asm("" : "+r"(bits));  // Keeps the compiler from widening the copy.
    to[i] = __builtin_bit_cast(Word, bits);
  }
  return to + count;
}

// Clears the stack that the frames of a tail call will take. They have slots that nothing writes,
// in which a cell left by an earlier call would keep a seq alive for as long as the call walks it.
KILN_INLINE void ClearStackForTailCall() {
  constexpr size_t kWords = 40;
  const Value words[kWords] = {};
  asm volatile("" : : "m"(words));
}

// Set by AllowThreads, before a second thread can touch a Value.
extern constinit bool may_have_threads;

// Stores `desired` if `place` holds `expected`. A program with one thread needs no bus lock for it.
template <typename Word>
KILN_INLINE bool CompareAndSwap(Word& place, Word expected, Word desired) {
  if (__atomic_load_n(&may_have_threads, __ATOMIC_RELAXED)) {
    return __atomic_compare_exchange_n(&place, &expected, desired, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
  }
  if (place != expected) return false;
  place = desired;
  return true;
}

}  // namespace kiln
