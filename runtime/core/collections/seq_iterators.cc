// The bridges between seqs and iterators.
#include <algorithm>
#include <new>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/polling_lock.h"

namespace kiln {
namespace {

[[noreturn, gnu::cold]] void ThrowNoMoreItems() {
  ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
}

// A cursor would crash if threads raced on it. So it is moved only under a lock, to fill `items`,
// where no index that a race can produce is out of bounds.
struct SeqIterator : Object {
  static constexpr uint32_t kBatch = 16;

  uint32_t taken;
  uint32_t count;
  uint32_t batch;  // 1 for an array, which may change while it is read
  PollingLock lock;
  Values unread;  // of the cursor's run
  Cursor cursor;
  Value items[kBatch];
};

[[gnu::noinline]] bool FetchItems(SeqIterator* iterator) {
  const PollingLock::Held held(iterator->lock);
  if (iterator->taken < iterator->count) return true;
  if (iterator->unread.empty()) iterator->unread = iterator->cursor.NextRun();
  const size_t count = std::min<size_t>(iterator->unread.size, iterator->batch);
  CopyWords(Published(iterator->unread.data), count, iterator->items);
  iterator->unread = iterator->unread.From(count);
  iterator->taken = 0;
  iterator->count = count;
  return count > 0;
}

bool HasNextItem(Value self) {
  auto* iterator = self.As<SeqIterator>();
  return iterator->taken < iterator->count || FetchItems(iterator);
}

// kAbsent if it must first fetch more.
KILN_INLINE Value TakeFetched(SeqIterator* iterator) {
  const uint32_t index = __atomic_load_n(&iterator->taken, __ATOMIC_RELAXED);
  if (KILN_UNLIKELY(index >= iterator->count)) return kAbsent;
  iterator->taken = index + 1;
  return iterator->items[index];
}

Value TakeNextItem(Value self) {
  for (;;) {
    if (const Value item = TakeFetched(self.As<SeqIterator>()); item != kAbsent) return item;
    if (!FetchItems(self.As<SeqIterator>())) ThrowNoMoreItems();
  }
}

[[gnu::noinline]] Value NextBySlots(Value iterator) {
  const Slots& slots = *iterator.object->type->slots;
  return slots.has_next(iterator) ? slots.next(iterator) : kAbsent;
}

constexpr Slots kSeqIteratorSlots{.next = TakeNextItem, .has_next = HasNextItem};

// A short vector is not worth a cursor.
struct FlatIterator : Object {
  FlatVector* vector;
  int64_t index;
};

constexpr Slots kFlatIteratorSlots{
    .next =
        [](Value self) {
          auto* iterator = self.As<FlatIterator>();
          const int64_t index = __atomic_load_n(&iterator->index, __ATOMIC_RELAXED);
          if (index >= iterator->vector->count) ThrowNoMoreItems();
          iterator->index = index + 1;
          return iterator->vector->items()[index];
        },
    .has_next =
        [](Value self) {
          return self.As<FlatIterator>()->index < self.As<FlatIterator>()->vector->count;
        }};
constinit const Type kFlatIteratorType{.name = "clojure.lang.SeqIterator",
                                       .interfaces = kIterator,
                                       .slots = &kFlatIteratorSlots,
                                       .public_class = &kSeqIteratorType};

// The thunk of the lazy seq over an iterator that has an item.
struct IteratorThunk : Object {
  Value iterator;
};

Value ReadChunk(Value self) {
  const Value iterator = self.As<IteratorThunk>()->iterator;
  const Slots& slots = SlotsOf(iterator);
  Value items[kChunkSize];
  size_t count = 0;
  while (slots.has_next(iterator) && count < kChunkSize) items[count++] = slots.next(iterator);
  const Value more = slots.has_next(iterator) ? NewLazySeq(self) : kNil;
  if (count == 0) return more;
  const Value chunk = NewVector({items, count});
  return NewChunkedCons(chunk, VectorRun(chunk, 0), more);
}

constinit const Type kIteratorThunkType{
    .name = "kiln.lang.IteratorThunk", .interfaces = kIFn, .calls = {.invoke0 = ReadChunk}};

}  // namespace

constinit const Type kSeqIteratorType{
    .name = "clojure.lang.SeqIterator", .interfaces = kIterator, .slots = &kSeqIteratorSlots};

Value NewSeqIterator(Value collection) {
  if (IsFlatVector(collection)) {
    auto* iterator = New<FlatIterator>(kFlatIteratorType);
    iterator->vector = collection.As<FlatVector>();
    return iterator;
  }
  auto* iterator = New<SeqIterator>(kSeqIteratorType);
  iterator->batch = IsArray(collection) || collection.Is(kArraySeqType) ? 1 : SeqIterator::kBatch;
  new (&iterator->cursor) Cursor(collection);
  return iterator;
}

Value NextOrAbsent(Value iterator) {
  if (iterator.object->type == &kSeqIteratorType) {
    if (const Value item = TakeFetched(iterator.As<SeqIterator>()); item != kAbsent) return item;
  }
  KILN_TAIL_CALL return NextBySlots(iterator);
}

Value IteratorSeq(Value iterator) {
  if (!SlotsAs(iterator, kIteratorType).has_next(iterator)) return kNil;
  auto* thunk = New<IteratorThunk>(kIteratorThunkType);
  thunk->iterator = iterator;
  return NewLazySeq(thunk);
}

}  // namespace kiln
