// Clojure's `hash` in line, for the loops that hash many keys and items.
#pragma once

#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/names.h"

namespace kiln {

KILN_INLINE uint32_t HashInLine(Value value) {
  if (value.IsFixnum()) return murmur::HashLong(value.AsFixnum());
  if (IsKeyword(value)) return value.As<Keyword>()->hash;
  return value.IsChar() ? value.AsChar() : Hash(value);
}

// The hash of the vector of a key and a value.
KILN_INLINE uint32_t HashOfEntry(uint32_t key_hash, Value value) {
  return murmur::HashCollection(31 * (31 + key_hash) + HashInLine(value), 2);
}

}  // namespace kiln
