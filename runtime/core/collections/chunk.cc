// Chunks, the buffers that fill them, and the seq that puts one in front of another seq.
#include "runtime/core/collections/array.h"
#include "runtime/core/collections/chunk_buffer.h"
#include "runtime/core/collections/seq.h"

namespace kiln {
namespace {

ChunkBuffer* ExpectOpenBuffer(Value value) {
  auto* buffer = Expect<ChunkBuffer>(value, kChunkBufferType);
  if (KILN_UNLIKELY(buffer->capacity == ChunkBuffer::kFinished)) {
    ThrowNew(kNullPointerExceptionType, "The chunk buffer has already become a chunk");
  }
  return buffer;
}

Value ChunkFrom(const ArrayChunk& chunk, size_t start) {
  return NewArrayChunk(chunk.owner, chunk.items.From(start));
}
Value ChunkFrom(const LongChunk& chunk, int64_t start) {
  return NewLongChunk(chunk.numbers.From(start));
}
int64_t SizeOf(const ArrayChunk& chunk) { return static_cast<int64_t>(chunk.items.size); }
int64_t SizeOf(const LongChunk& chunk) { return chunk.numbers.count; }
Value ItemOf(const ArrayChunk& chunk, int64_t index) { return chunk.items[index]; }
Value ItemOf(const LongChunk& chunk, int64_t index) { return BoxLong(chunk.numbers.At(index)); }

// Unlike a collection, a chunk hands a Reduced on to its caller.
template <typename Chunk>
Value ReduceChunk(Value self, Value function, Value total) {
  const Chunk& chunk = *self.As<Chunk>();
  for (int64_t i = 0; i < SizeOf(chunk); ++i) {
    total = Invoke(function, total, ItemOf(chunk, i));
    if (IsReduced(total)) break;
  }
  return total;
}

template <typename Chunk>
constexpr Slots ChunkSlots() {
  Slots slots;
  slots.count = [](Value self) { return SizeOf(*self.As<Chunk>()); };
  slots.nth = [](Value self, int64_t index) {
    const Chunk& chunk = *self.As<Chunk>();
    if (!InBounds(index, SizeOf(chunk))) ThrowArrayIndex(index, SizeOf(chunk));
    return ItemOf(chunk, index);
  };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    const Chunk& chunk = *self.As<Chunk>();
    return InBounds(index, SizeOf(chunk)) ? ItemOf(chunk, index) : fallback;
  };
  slots.drop_first = [](Value self) {
    const Chunk& chunk = *self.As<Chunk>();
    if (SizeOf(chunk) == 0) ThrowNew(kIllegalStateExceptionType, "dropFirst of empty chunk");
    return ChunkFrom(chunk, 1);
  };
  slots.reduce_init = ReduceChunk<Chunk>;
  return slots;
}

constexpr Slots kArrayChunkSlots = ChunkSlots<ArrayChunk>();
constexpr Slots kLongChunkSlots = ChunkSlots<LongChunk>();
constexpr Slots kChunkBufferSlots{
    .count = [](Value self) -> int64_t { return self.As<ChunkBuffer>()->count; }};

const ArrayChunk* ToArrayChunk(Value chunk) {
  if (chunk.Is(kArrayChunkType)) return chunk.As<ArrayChunk>();
  const Slots& slots = SlotsAs(chunk, kIChunkType);
  const int64_t count = slots.count(chunk);
  const Value buffer = NewChunkBuffer(count);
  for (int64_t i = 0; i < count; ++i) ChunkAppend(buffer, slots.nth(chunk, i));
  return FinishChunk(buffer).As<ArrayChunk>();
}

// `leave` gives what follows the last item of the chunk.
template <Value (*Leave)(Value more)>
Value WithoutFirst(Value self) {
  const auto* seq = self.As<ChunkedCons>();
  if (seq->items.size == 1) return Leave(seq->more);
  return NewChunkedCons(seq->owner, seq->items.From(1), seq->more);
}

constexpr Slots kChunkedConsSlots = [] {
  Slots slots = SeqSlots<ChunkedCons>([](Value self) { return self.As<ChunkedCons>()->items[0]; },
                                      WithoutFirst<Seq>);
  slots.more = WithoutFirst<OrEmptyList>;
  slots.chunked_first = [](Value self) {
    return NewArrayChunk(self.As<ChunkedCons>()->owner, self.As<ChunkedCons>()->items);
  };
  slots.chunked_next = [](Value self) { return Seq(self.As<ChunkedCons>()->more); };
  slots.chunked_more = [](Value self) { return OrEmptyList(self.As<ChunkedCons>()->more); };
  return slots;
}();

}  // namespace

constinit const Type kArrayChunkType{.name = "clojure.lang.ArrayChunk",
                                     .interfaces = kIChunk | kSerializable,
                                     .slots = &kArrayChunkSlots};
constinit const Type kLongChunkType{.name = "clojure.lang.LongRange$LongChunk",
                                    .interfaces = kIChunk | kSerializable,
                                    .slots = &kLongChunkSlots};
constinit const Type kChunkBufferType{
    .name = "clojure.lang.ChunkBuffer", .interfaces = kCounted, .slots = &kChunkBufferSlots};
constinit const Type kChunkedConsType =
    SeqType("clojure.lang.ChunkedCons", kChunkedConsSlots, kIChunkedSeq);

Value NewArrayChunk(Value owner, Values items) {
  auto* chunk = New<ArrayChunk>(kArrayChunkType);
  chunk->owner = owner;
  chunk->items = items;
  return chunk;
}

Value NewLongChunk(Progression numbers) {
  auto* chunk = New<LongChunk>(kLongChunkType);
  chunk->numbers = numbers;
  return chunk;
}

Value NewChunkBuffer(int64_t capacity) {
  if (capacity < 0) ThrowNew(kNegativeArraySizeExceptionType, "%ld", capacity);
  auto* buffer = New<ChunkBuffer>(kChunkBufferType, capacity * sizeof(Value));
  buffer->capacity = static_cast<int32_t>(capacity);
  return buffer;
}

void ChunkAppend(Value buffer, Value item) {
  ChunkBuffer* open = ExpectOpenBuffer(buffer);
  const int32_t index = open->count;
  if (KILN_UNLIKELY(index >= open->capacity)) ThrowArrayIndex(index, open->capacity);
  open->items()[index] = item;
  open->count = index + 1;
}

Value FinishChunk(Value buffer) {
  ChunkBuffer* open = ExpectOpenBuffer(buffer);
  open->capacity = ChunkBuffer::kFinished;
  return NewArrayChunk(buffer, {open->items(), static_cast<size_t>(open->count)});
}

Value ChunkCons(Value chunk, Value more) {
  const ArrayChunk* items = ToArrayChunk(chunk);
  if (items->items.empty()) return more;
  if (!more.IsNil() && !IsSeq(more)) ThrowWrongType(more, kISeqType);
  return NewChunkedCons(items->owner, items->items, more);
}

Value ChunkedMoreByNext(Value self) { return OrEmptyList(SlotsOf(self).chunked_next(self)); }

}  // namespace kiln
