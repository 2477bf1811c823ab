// Cursors, and the bridges between seqs and iterators.
#include "runtime/core/collections/cursor.h"

#include <algorithm>
#include <new>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/memory.h"
#include "runtime/core/polling_lock.h"
#include "runtime/core/text/string.h"

namespace kiln {

bool Cursor::Refill() {
  index_ = 0;
  switch (step_) {
    case Step::kStart:
      if (IsPlainVector(source_)) return ReadVector();
      if (source_.Is(kSubVectorType) && IsPlainVector(source_.As<SubVector>()->whole)) {
        return ReadSubVector();
      }
      return source_.Is(kStageType) ? ReadStage() : Enter(Seq(source_));
    case Step::kNext: return Enter(Next(source_));
    case Step::kChunkedNext: return Enter(SlotsOf(source_).chunked_next(source_));
    case Step::kVector: return ReadVector();
    case Step::kSubVector: return ReadSubVector();
    case Step::kRange: return ReadRange();
    case Step::kStage: return ReadStage();
    case Step::kDone: break;
  }
  return Enter(kNil);
}

bool Cursor::Enter(Value seq) {
  source_ = seq;
  if (seq.IsNil()) {
    step_ = Step::kDone;
    run_ = {};
    return false;
  }
  const Type* type = seq.object->type;
  if (type == &kConsType || type == &kPersistentListType) {
    step_ = Step::kNext;
    run_ = {&seq.As<ConsCell>()->first, 1};
  } else if (type == &kChunkedConsType) {
    step_ = Step::kChunkedNext;
    run_ = seq.As<ChunkedCons>()->items();
  } else if (type == &kArraySeqType) {
    step_ = Step::kDone;
    run_ = seq.As<ArraySeq>()->items;
  } else if (type == &kVectorSeqType) {
    source_ = seq.As<IndexedSeq>()->source;
    position_ = seq.As<IndexedSeq>()->index;
    return ReadVector();
  } else if (type == &kLongRangeType) {
    return ReadRange();
  } else if (type == &kStringSeqType && IsString(seq.As<IndexedSeq>()->source)) {
    const auto* text = seq.As<IndexedSeq>()->source.As<String>();
    const int64_t start = seq.As<IndexedSeq>()->index;
    const size_t left = StringLength(text) - start;
    run_ = {buffer_, left < kBufferSize ? left : kBufferSize};
    for (size_t i = 0; i < run_.size; ++i) buffer_[i] = BoxChar(text->At(start + i));
    step_ = left > kBufferSize ? Step::kStart : Step::kDone;
    if (left > kBufferSize) source_ = NewIndexedSeq(*type, text, start + kBufferSize);
  } else {
    buffer_[0] = type->slots->first(seq);
    step_ = Step::kNext;
    run_ = {buffer_, 1};
  }
  return true;
}

bool Cursor::ReadVector() {
  if (position_ == source_.As<Vector>()->count) return Enter(kNil);
  step_ = Step::kVector;
  run_ = VectorRun(source_, position_);
  position_ += static_cast<int64_t>(run_.size);
  return true;
}

bool Cursor::ReadSubVector() {
  const auto* part = source_.As<SubVector>();
  if (position_ == part->count) return Enter(kNil);
  step_ = Step::kSubVector;
  run_ = VectorRun(part->whole, part->start + position_);
  if (const size_t left = part->count - position_; left < run_.size) run_.size = left;
  position_ += static_cast<int64_t>(run_.size);
  return true;
}

bool Cursor::ReadRange() {
  const Progression& numbers = source_.As<LongRange>()->numbers;
  size_t size = 0;
  while (size < kBufferSize && position_ < numbers.count) {
    buffer_[size++] = BoxLong(numbers.At(position_++));
  }
  step_ = Step::kRange;
  run_ = {buffer_, size};
  return size > 0;
}

bool Cursor::ReadStage() {
  if (!source_.As<RunSource>()->Pull()) return Enter(kNil);
  step_ = Step::kStage;
  // Word by word, since the stage has just stored them.
  CopyWords(reinterpret_cast<const uint64_t*>(&source_.As<RunSource>()->run), 2,
            reinterpret_cast<uint64_t*>(&run_));
  return true;
}

namespace {

constexpr Slots kStageSlots{.reduce = ReduceWithoutInitial, .reduce_init = ReduceByCursor};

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

Value TakeNextItem(Value self) {
  auto* iterator = self.As<SeqIterator>();
  for (;;) {
    const uint32_t index = __atomic_load_n(&iterator->taken, __ATOMIC_RELAXED);
    if (KILN_LIKELY(index < iterator->count)) {
      iterator->taken = index + 1;
      return iterator->items[index];
    }
    if (!FetchItems(iterator)) {
      ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
    }
  }
}

constexpr Slots kSeqIteratorSlots{.next = TakeNextItem, .has_next = HasNextItem};

// The thunk of the lazy seq over an iterator that has an item.
struct IteratorThunk : Object {
  Value iterator;
};

Value ReadChunk(Value self) {
  const Value iterator = self.As<IteratorThunk>()->iterator;
  const Slots& slots = SlotsOf(iterator);
  const Value buffer = NewChunkBuffer(kChunkSize);
  for (int64_t taken = 0; slots.has_next(iterator) && taken < kChunkSize; ++taken) {
    ChunkAppend(buffer, slots.next(iterator));
  }
  return ChunkCons(FinishChunk(buffer), IteratorSeq(iterator));
}

constinit const Type kIteratorThunkType{
    .name = "kiln.lang.IteratorThunk", .interfaces = kIFn, .calls = {.invoke0 = ReadChunk}};

}  // namespace

constinit const Type kStageType{
    .name = "kiln.lang.Stage", .interfaces = kIReduce, .slots = &kStageSlots};
constinit const Type kSeqIteratorType{
    .name = "clojure.lang.SeqIterator", .interfaces = kIterator, .slots = &kSeqIteratorSlots};

Value NewSeqIterator(Value collection) {
  auto* iterator = New<SeqIterator>(kSeqIteratorType);
  iterator->batch = IsArray(collection) || collection.Is(kArraySeqType) ? 1 : SeqIterator::kBatch;
  new (&iterator->cursor) Cursor(collection);
  return iterator;
}

Value IteratorSeq(Value iterator) {
  if (!SlotsAs(iterator, kIteratorType).has_next(iterator)) return kNil;
  auto* thunk = New<IteratorThunk>(kIteratorThunkType);
  thunk->iterator = iterator;
  return NewLazySeq(thunk);
}

}  // namespace kiln
