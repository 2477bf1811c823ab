// The four buffers that core.async comes with.
#pragma once

#include "runtime/core/type.h"

namespace kiln::async {

// clojure.core.async.impl.buffers passes these numbers.
enum class BufferKind : uint8_t { kFixed, kDropping, kSliding, kPromise };

// An instance of a class in Clojure, which declares only the first field and refuses to make one.
// It is a tracked cell. The channel's lock guards it, but a race does nothing worse than lose
// items.
struct Buffer : Object {
  Value limit;  // a Long

  // A fixed buffer outgrows its limit when a transducer gives several items for one.
  Value items;  // the only one, or nil, until it needs a Ring
  uint32_t count;
  BufferKind kind;

  bool IsFull() const { return kind == BufferKind::kFixed && count >= UnboxLong(limit); }
  void Add(Value item);
  // Throws NoSuchElementException.
  Value Remove();
  void Close();
  // The item that is this far from the oldest.
  Value& At(uint32_t index);
};

Buffer* NewBuffer(Value buffer_class, BufferKind kind, int64_t limit);

}  // namespace kiln::async
