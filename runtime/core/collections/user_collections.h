// Reading a collection that a program has defined. The runtime walks its own by a Cursor, but a
// deftype sees which of its methods are called and may lack the others, so it is read through
// those that the JVM calls.
#pragma once

#include "runtime/core/collections/seq.h"

namespace kiln {

// Made by deftype, reify or proxy. A record's collection methods are the runtime's.
KILN_INLINE bool IsUserDefined(Value value) {
  return value.IsObject() && value.object->type->kind == TypeKind::kUser;
}

// A Cursor's Advance and item, over the iterator of an Iterable.
class IteratorCursor {
 public:
  explicit IteratorCursor(Value iterable)
      : iterator_(SlotsAs(iterable, kIterableType).iterator(iterable)),
        slots_(SlotsAs(iterator_, kIteratorType)) {}

  bool Advance() {
    if (!slots_.has_next(iterator_)) return false;
    item_ = slots_.next(iterator_);
    return true;
  }
  Value item() const { return item_; }

 private:
  Value iterator_;
  const Slots& slots_;
  Value item_;
};

}  // namespace kiln
