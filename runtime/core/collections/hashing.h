// Clojure's `hash` in line, for the loops that hash many keys and items.
#pragma once

#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/string.h"

namespace kiln {

// Gives the hash if that takes no call.
KILN_INLINE bool HasHashAtHand(Value value, uint32_t& hash) {
  if (value.IsFixnum() || value.IsSmall(SmallKind::kInteger)) {
    hash = murmur::HashLong(value.IsFixnum() ? value.AsFixnum() : value.AsSmallInteger());
  } else if (IsKeyword(value)) {
    hash = value.As<Keyword>()->hash;
  } else if (IsString(value)) {
    const int32_t code = __atomic_load_n(&value.As<String>()->cached_hash_code, __ATOMIC_RELAXED);
    hash = murmur::Finish(murmur::MixBlock(0, code), sizeof code);
    return code != 0;
  } else if (value.IsChar()) {
    hash = value.AsChar();
  } else {
    return false;
  }
  return true;
}

KILN_INLINE uint32_t HashInLine(Value value) {
  uint32_t hash = 0;
  return HasHashAtHand(value, hash) ? hash : Hash(value);
}

// The hash of the vector of a key and a value.
KILN_INLINE uint32_t HashOfEntry(uint32_t key_hash, Value value) {
  return murmur::HashCollection(31 * (31 + key_hash) + HashInLine(value), 2);
}

}  // namespace kiln
