// What threads share: locks that are static data or part of a collected object, and atomic access
// to a Value.
#pragma once

#include <pthread.h>

#include "runtime/core/fast_paths.h"
#include "runtime/core/value.h"

namespace kiln {

// Cleared memory is an unlocked Mutex, and it needs no destructor.
struct Mutex {
  pthread_mutex_t native = PTHREAD_MUTEX_INITIALIZER;
};

class Locked {
 public:
  explicit Locked(Mutex& mutex) : mutex_(mutex) { pthread_mutex_lock(&mutex_.native); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() { pthread_mutex_unlock(&mutex_.native); }

 private:
  Mutex& mutex_;
};

KILN_INLINE Value LoadShared(const Value& place) {
  return Value::FromBits(__atomic_load_n(&place.bits, __ATOMIC_SEQ_CST));
}
KILN_INLINE void StoreShared(Value& place, Value value) {
  if (__atomic_load_n(&may_have_threads, __ATOMIC_RELAXED)) {
    __atomic_store_n(&place.bits, value.bits, __ATOMIC_SEQ_CST);
  } else {
    place = value;
  }
}
KILN_INLINE Value ExchangeShared(Value& place, Value value) {
  return Value::FromBits(__atomic_exchange_n(&place.bits, value.bits, __ATOMIC_SEQ_CST));
}
// Stores `value` if `place` holds the very word `expected`, and tells whether it did.
KILN_INLINE bool ReplaceShared(Value& place, Value expected, Value value) {
  return CompareAndSwap(place.bits, expected.bits, value.bits);
}
// The same for anything Identical to `expected`.
inline bool ReplaceIdentical(Value& place, Value expected, Value value) {
  for (Value seen = LoadShared(place); Identical(seen, expected); seen = LoadShared(place)) {
    if (ReplaceShared(place, seen, value)) return true;
  }
  return false;
}

}  // namespace kiln
