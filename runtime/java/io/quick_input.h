// Reading what a stream has in memory without a call, for the streams that wrap it.
#pragma once

#include <algorithm>

#include "runtime/core/own_method.h"
#include "runtime/java/io/readers.h"

namespace kiln {

extern const Type kStringReaderType, kByteArrayInputStreamType;

// What a quick way to read gives when the slow way is needed.
inline constexpr int64_t kNotAtHand = -2;

inline size_t RemainingInMemory(Stream& stream) {
  const auto& self = static_cast<MemoryInput&>(stream);
  return self.units.size() - self.next;
}

KILN_INLINE size_t ReadFromMemory(Stream& stream, void* units, size_t capacity) {
  auto& self = static_cast<MemoryInput&>(stream);
  const size_t count = std::min(capacity, RemainingInMemory(self));
  self.units.Slice(self.next, self.next + count).CopyTo(units, self.is_text);
  self.next += count;
  return count;
}

inline TextView PeekInMemory(Stream& stream) {
  const auto& self = static_cast<MemoryInput&>(stream);
  return self.units.From(self.next);
}

inline void MarkInMemory(Stream& stream, size_t /*read_limit*/) {
  auto& self = static_cast<MemoryInput&>(stream);
  self.mark = self.next;
}

inline void ResetInMemory(Stream& stream) {
  auto& self = static_cast<MemoryInput&>(stream);
  self.next = self.mark;
}

inline Value NewMemoryInput(const Type& type, const StreamOperations& operations, Value owner,
                            TextView units) {
  auto* input = NewStream<MemoryInput>(type, operations);
  input->owner = owner;
  input->units = units;
  return input;
}

// The next unit if it is in memory, and this thread needs no mutex. Otherwise kNotAtHand.
KILN_INLINE int64_t TakeFromMemoryOrBuffer(Stream& stream) {
  if (stream.type == &kStringReaderType || stream.type == &kByteArrayInputStreamType) {
    return TryQuickly<MemoryInput>(stream, kNotAtHand, [](MemoryInput& self) {
      return self.next < self.units.size() ? self.units[self.next++] : kNotAtHand;
    });
  }
  if (stream.operations != &kBufferedInputOperations || IsSubclassInstance(&stream))
    return kNotAtHand;
  return TryQuickly<BufferedInput>(stream, kNotAtHand, [](BufferedInput& self) {
    if (self.next == self.end || self.follows_return) return kNotAtHand;
    return int64_t{TextView(self.buffer, self.end, self.is_text)[self.next++]};
  });
}

}  // namespace kiln
