// Clojure's `hash` in line, for the loops that hash many keys and items.
#pragma once

#include <iterator>

#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/string.h"
#include "runtime/core/thread_context.h"

namespace kiln {

// The commonest integer keys are looked up, since a search waits for each multiplication of a hash.
struct SmallIntegerHashes {
  static constexpr int64_t kLeast = -128;
  static constexpr int64_t kEnd = 1024;

  int32_t hashes[kEnd - kLeast];
};
extern const SmallIntegerHashes kSmallIntegerHashes;

KILN_INLINE int32_t HashOfInteger(int64_t number) {
  const auto index = static_cast<uint64_t>(number) - SmallIntegerHashes::kLeast;
  return index < std::size(kSmallIntegerHashes.hashes) ? kSmallIntegerHashes.hashes[index]
                                                       : murmur::HashLong(number);
}

// Gives the hash if that takes no call.
KILN_INLINE bool HasHashAtHand(Value value, uint32_t& hash) {
  if (value.IsFixnum() || value.IsSmall(SmallKind::kInteger)) {
    hash = HashOfInteger(value.IsFixnum() ? value.AsFixnum() : value.AsSmallInteger());
  } else if (IsKeyword(value) || IsSymbol(value)) {
    hash = value.As<Name>()->hash;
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

// The hash of any sequential collection of these items.
KILN_INLINE int32_t HashOfItems(Values items) {
  CheckStack();
  uint32_t combined = 1;
  for (const Value item : items) combined = 31 * combined + HashInLine(item);
  return murmur::HashCollection(combined, items.size);
}

// The hash of the vector of a key and a value.
KILN_INLINE uint32_t HashOfEntry(uint32_t key_hash, Value value) {
  return murmur::HashCollection(31 * (31 + key_hash) + HashInLine(value), 2);
}

}  // namespace kiln
