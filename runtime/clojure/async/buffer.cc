#include "runtime/clojure/async/buffer.h"

#include <algorithm>
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"

namespace kiln::async {
namespace {

constexpr uint32_t kSmallestRing = 4;
constexpr uint32_t kLargestRing = 1 << 30;

struct Ring : Object {
  uint32_t capacity;  // a power of two
  uint32_t first;

  Value& At(uint32_t index) {
    return reinterpret_cast<Value*>(this + 1)[(first + index) & (capacity - 1)];
  }
};
constinit const Type kRingType{.name = "kiln.lang.Ring"};

Ring* RingOf(Value items) { return items.Is(kRingType) ? items.As<Ring>() : nullptr; }

void Grow(Buffer& buffer, uint32_t old_capacity) {
  if (old_capacity == kLargestRing) ThrowNew(kOutOfMemoryErrorType, "A buffer is too large");
  const uint32_t capacity = std::max(2 * old_capacity, kSmallestRing);
  auto* ring = NewTracked<Ring>(kRingType, capacity * sizeof(Value));
  ring->capacity = capacity;
  for (uint32_t i = 0; i < old_capacity; ++i) ring->At(i) = buffer.At(i);
  StoreTracked(buffer.items, Published(ring));
}

}  // namespace

Buffer* NewBuffer(Value buffer_class, BufferKind kind, int64_t limit) {
  auto* buffer = NewTracked<Buffer>(*AsClass(buffer_class));
  buffer->limit = BoxLong(limit);
  buffer->kind = kind;
  return buffer;
}

Value& Buffer::At(uint32_t index) {
  Ring* ring = RingOf(items);
  return ring == nullptr ? items : ring->At(index);
}

void Buffer::Add(Value item) {
  if (kind != BufferKind::kFixed && count >= UnboxLong(limit)) {
    if (kind != BufferKind::kSliding) return;
    Remove();
  }
  const Ring* ring = RingOf(items);
  const uint32_t capacity = ring == nullptr ? 1 : ring->capacity;
  if (count >= capacity) Grow(*this, capacity);
  StoreTracked(At(count++), Published(item));
}

Value Buffer::Remove() {
  if (kind == BufferKind::kPromise) return items;
  const uint32_t before = count;
  if (before == 0) Throw(NewThrowable(kNoSuchElementExceptionType, kNil));
  count = before - 1;
  const Value item = std::exchange(At(0), kNil);
  if (Ring* ring = RingOf(items)) ++ring->first;
  return item;
}

// A promise that was not kept gives nil from now on.
void Buffer::Close() {
  if (kind == BufferKind::kPromise) count = 1;
}

}  // namespace kiln::async
