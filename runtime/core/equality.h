// Equality, hashing and order for any value.
#pragma once

#include "runtime/core/site.h"
#include "runtime/core/type.h"

namespace kiln {

bool EquivSlowly(Value a, Value b);
KILN_INLINE bool EquivCalling(Value a, Value b, auto call) {
  if (a == b && !a.IsDouble()) return true;
  if (a.IsFixnum() && b.IsFixnum()) return false;
  return call(EquivSlowly, a, b);
}
// Clojure's `=`.
inline bool Equiv(Value a, Value b) { return EquivCalling(a, b, CallPlainly()); }
// Object.equals, and true for two nils.
bool Equals(Value a, Value b);

// Hashes are 32-bit values, widened as every JVM `int` is here.
int64_t Hash(Value value);      // Clojure's `hash`
int64_t HashCode(Value value);  // Object.hashCode; 0 for nil
int64_t IdentityHash(Value value);

// Clojure's `compare`.
int64_t Compare(Value a, Value b);

}  // namespace kiln
