// What only generated code needs.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/thread_context.h"
#include "runtime/core/type.h"

namespace kiln {

// `Items({a, b})`: an array that lasts until the end of the statement.
template <size_t N>
KILN_INLINE Values Items(const Value (&items)[N]) {
  return items;
}

// Stands for the frame of a self call that became a jump. The limit is well beyond the JVM's.
KILN_INLINE int64_t CountTailCall(int64_t calls) {
  constexpr int64_t kMaxCalls = 1 << 20;
  if (KILN_UNLIKELY(calls == kMaxCalls)) ThrowStackOverflow();
  return calls + 1;
}

// Makes a local live in memory across calls, and not in a register that nothing could clear.
KILN_INLINE void Hold(Value& local) {
#ifdef __x86_64__
  asm volatile("" : : "p"(&local));  // As an address operand, it takes no instruction.
#else
  asm volatile("" : : "r"(&local));
#endif
}

// Makes the answer of a test exist from here on, so that the tested value need not.
KILN_INLINE void Hold(bool& answer) { asm volatile("" : "+r"(answer)); }

// The last use of a local. Afterwards this frame no longer keeps its value alive.
KILN_INLINE Value Release(Value& local) {
  const Value value = local;
  local = kNil;
#ifdef __x86_64__
  // The value may still be in rax, which a callee pushes when it aligns its frame.
  asm volatile("xor %%eax, %%eax" : : : "rax", "cc");
#else
  // Or a loop of these would become a call of memset, across which values stay in registers.
  asm volatile("");
#endif
  return value;
}

// Clears an array of arguments once they have been copied.
template <size_t N>
KILN_INLINE void Release(Value (&items)[N]) {
  for (Value& item : items) item = kNil;
  asm volatile("" : : "m"(items));
}

// CheckCast, in line for an object of exactly that class.
KILN_INLINE Value CastTo(Value value, const Type& type) {
  return KILN_LIKELY(value.Is(type)) ? value : CheckCast(value, type);
}

// CheckCast or CheckReceiver, where the caller has tested `value` in line.
KILN_INLINE Value CastIf(Value value, bool is_accepted, const Type& type) {
  if (KILN_UNLIKELY(!is_accepted)) ThrowWrongType(value, type);
  return value;
}

KILN_INLINE Value& FieldOf(Value instance, size_t index) {
  return instance.As<Instance>()->fields()[index];
}
KILN_INLINE Value LoadVolatile(Value& field) {
  return Value::FromBits(__atomic_load_n(&field.bits, __ATOMIC_SEQ_CST));
}
KILN_INLINE void StoreVolatile(Value& field, Value value) {
  __atomic_store_n(&field.bits, value.bits, __ATOMIC_SEQ_CST);
}

}  // namespace kiln
