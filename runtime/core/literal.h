// Constants that cannot be static data, such as a hash map or a regex. Generated code holds a
// static recipe, and the value is made once, on first use, so that start-up does nothing.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kLiteralType;

struct Literal : Object {
  Value (*build)(Values items);
  Values items;  // an item that is a Literal stands for its value
  Value meta;    // likewise
  Value made;

  constexpr Literal(Value (*builder)(Values), Values parts, Value metadata = kNil)
      : Object{&kLiteralType}, build(builder), items(parts), meta(metadata) {}
};

// Builds and publishes the value. Threads that race all get the same one.
Value MakeLiteral(Literal& literal);

KILN_INLINE Value ValueOf(Literal& literal) {
  const Value made = Value::FromBits(__atomic_load_n(&literal.made.bits, __ATOMIC_ACQUIRE));
  return KILN_LIKELY(!made.IsNil()) ? made : MakeLiteral(literal);
}

// Static data holds either a value or the Literal that makes it.
inline Value ValueOfStatic(Value stored) {
  return stored.Is(kLiteralType) ? ValueOf(*stored.As<Literal>()) : stored;
}

}  // namespace kiln
