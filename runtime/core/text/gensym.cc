// The counter of generated names.
#include "runtime/core/text/gensym.h"

namespace kiln {
namespace {

constinit int64_t next_gensym_id = 1;

}  // namespace

int64_t NextGensymId() { return __atomic_fetch_add(&next_gensym_id, 1, __ATOMIC_RELAXED); }

int64_t ResetGensymIds(int64_t next) {
  return __atomic_exchange_n(&next_gensym_id, next, __ATOMIC_RELAXED);
}

}  // namespace kiln
