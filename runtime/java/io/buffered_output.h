// Filling and emptying the buffer of a BufferedOutput.
#pragma once

#include <algorithm>
#include <utility>

#include "runtime/java/io/writers.h"

namespace kiln {

// `units` must fit.
KILN_INLINE void Collect(BufferedOutput& self, TextView units) {
  if (self.buffer == nullptr) {
    self.buffer = static_cast<uint8_t*>(AllocatePointerFree(self.capacity * self.unit_bytes()));
  }
  units.CopyTo(self.buffer + self.size * self.unit_bytes(), self.is_text);
  self.size += units.size();
}

template <void (*Drain)(Stream&)>
void WriteBuffered(Stream& stream, TextView units) {
  auto& self = static_cast<BufferedOutput&>(stream);
  while (!units.empty()) {
    const size_t count = std::min(units.size(), self.capacity - self.size);
    Collect(self, units.Slice(0, count));
    units = units.From(count);
    if (self.size == self.capacity) Drain(self);
  }
}

// Empties the buffer, so that units whose write fails are not written twice.
inline TextView TakeBuffered(BufferedOutput& self) {
  return {self.buffer, std::exchange(self.size, 0), self.is_text};
}

inline BufferedOutput* NewBufferedOutput(const Type& type, const StreamOperations& operations,
                                         Value inner, int64_t size) {
  auto* output = NewStream<BufferedOutput>(type, operations, inner);
  output->capacity = CheckBufferSize(size);
  return output;
}

}  // namespace kiln
