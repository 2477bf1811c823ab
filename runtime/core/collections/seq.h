// The built-in sequences, and what every sequential collection shares.
#pragma once

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/seq_cells.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/memory.h"
#include "runtime/core/printer/printer.h"

namespace kiln {

KILN_INLINE bool IsObjectWith(Value value, Interface wanted) {
  return KILN_LIKELY(value.IsObject()) && value.object->type->Implements(wanted);
}

// The slots of `value`, which must implement `interface`, one that no immediate has.
KILN_INLINE const Slots& SlotsAs(Value value, const Type& interface) {
  if (KILN_UNLIKELY(!value.IsObject())) ThrowWrongType(value, interface);
  // The compiler does not know the bit, and shifts one half of the set faster than the whole.
  const auto bit = static_cast<unsigned>(interface.interface);
  const auto* halves = reinterpret_cast<const uint64_t*>(&value.object->type->interfaces);
  if (KILN_UNLIKELY((halves[bit / 64] >> bit % 64 & 1) == 0)) ThrowWrongType(value, interface);
  return *value.object->type->slots;
}

[[noreturn, gnu::cold]] void ThrowFinishedTransient();
[[noreturn, gnu::cold]] void ThrowIndexOutOfBounds(int64_t index, int64_t count);

// Equality and hashes by the items in order, under Clojure's rules and under Java's.
bool SequentialEquiv(Value self, Value other);
bool SequentialEquals(Value self, Value other);
int64_t HashOrdered(Value collection);
int64_t SequentialHashCode(Value collection);

// Threads that race store the same hash. 0 stands for one that is not yet known.
inline int64_t CachedHash(int32_t& cache, int64_t (*compute)(Value), Value self) {
  int32_t hash = __atomic_load_n(&cache, __ATOMIC_RELAXED);
  if (hash == 0) {
    hash = static_cast<int32_t>(compute(self));
    __atomic_store_n(&cache, hash, __ATOMIC_RELAXED);
  }
  return hash;
}

inline Value MetaOfObj(Value self) { return self.As<Obj>()->meta; }

template <typename T>
T* CopyOf(Value self) {
  auto* copy = static_cast<uint64_t*>(Allocate(sizeof(T)));
  CopyWords(reinterpret_cast<const uint64_t*>(self.object), sizeof(T) / sizeof(uint64_t), copy);
  return reinterpret_cast<T*>(copy);
}

template <typename T>
Value CopyWithMeta(Value self, Value meta) {
  if (meta == MetaOfObj(self)) return self;
  T* copy = CopyOf<T>(self);
  copy->meta = meta;
  return copy;
}

extern const Type kObjType, kSeqIteratorType;
inline constexpr InterfaceSet kSeqInterfaces =
    kISeq | kSequential | kList | kIHashEq | kIObj | kSerializable;

bool IsSeqable(Value value);
Value NewCons(Value first, Value more);
// `(doall (take count collection))`.
Value TakeNow(int64_t count, Value collection);
int64_t CountByWalking(Value collection);

// The slots of a seq that is a T and is never empty.
template <typename T>
constexpr Slots SeqSlots(Value (*first)(Value), Value (*next)(Value),
                         int64_t (*count)(Value) = CountByWalking) {
  return {.to_string = PrintToString,
          .equals = SequentialEquals,
          .hash_code = SequentialHashCode,
          .hasheq = HashOrdered,
          .meta = MetaOfObj,
          .with_meta = CopyWithMeta<T>,
          .count = count,
          .seq = [](Value self) { return self; },
          .cons = [](Value self, Value item) { return NewCons(item, self); },
          .empty = [](Value /*self*/) { return EmptyList(); },
          .equiv = SequentialEquiv,
          .first = first,
          .next = next,
          .more = [](Value self) { return OrEmptyList(self.object->type->slots->next(self)); },
          .iterator = NewSeqIterator,
          .reduce = ReduceWithoutInitial,
          .reduce_init = ReduceByCursor};
}

constexpr Type SeqType(const char* name, const Slots& slots, InterfaceSet more = kNoInterfaces) {
  return {
      .name = name, .superclass = &kASeqType, .interfaces = kSeqInterfaces | more, .slots = &slots};
}

struct ListCell : ConsCell {
  int32_t count;
  int32_t hash;
};

// The arguments of a call or an array of objects. `owner` keeps the items alive.
extern const Type kArraySeqType;
struct ArraySeq : Obj {
  Value owner;
  Values items;
};

// A place in a string, an array of primitives, a vector or an array map.
extern const Type kStringSeqType, kReverseVectorSeqType;
struct IndexedSeq : Obj {
  Value source;
  int64_t index;
};
Value NewIndexedSeq(const Type& type, Value source, int64_t index);
// These give nil for what is empty.
Value SeqOfArray(Value array);
Value SeqOfText(Value char_sequence);
Value SeqOfIndexed(Value vector);
Value ReverseSeqOfIndexed(Value vector);

// Chunks.
inline constexpr int64_t kChunkSize = 32;
extern const Type kArrayChunkType, kLongChunkType, kChunkBufferType, kChunkedConsType;

struct ArrayChunk : Object {
  Value owner;
  Values items;
};

// `count` longs, evenly spaced.
struct Progression {
  int64_t start;
  int64_t step;
  int64_t count;

  // The product may wrap where the sum does not.
  int64_t At(int64_t index) const {
    return static_cast<int64_t>(start + static_cast<uint64_t>(index) * step);
  }
  Progression From(int64_t index) const { return {At(index), step, count - index}; }
};

struct LongChunk : Object {
  Progression numbers;
};

struct ChunkedCons : Obj {
  Value owner;
  Values items;  // not empty
  Value more;    // a seq or nil
};

KILN_INLINE Value NewChunkedCons(Value owner, Values items, Value more) {
  auto* seq = NewTracked<ChunkedCons>(kChunkedConsType);
  seq->owner = owner;
  seq->items = items;
  seq->more = more;
  return seq;
}

// `index` is in bounds.
KILN_INLINE Value ItemOfChunk(Value chunk, int64_t index) {
  return chunk.Is(kLongChunkType) ? BoxLong(chunk.As<LongChunk>()->numbers.At(index))
                                  : Nth(chunk, index);
}

Value NewArrayChunk(Value owner, Values items);
Value NewLongChunk(Progression numbers);
Value NewChunkBuffer(int64_t capacity);
void ChunkAppend(Value buffer, Value item);
Value FinishChunk(Value buffer);
Value ChunkCons(Value chunk, Value more);
// The `chunked_more` slot that goes with a `chunked_next`.
Value ChunkedMoreByNext(Value self);

// Sequences that compute their items.
extern const Type kLongRangeType, kRangeType, kRepeatType, kIterateType, kCycleType;
struct LongRange : Obj {
  Progression numbers;
};
Value NewRange(Value start, Value end, Value step);
Value NewRepeat(int64_t count, Value item);
Value NewEndlessRepeat(Value item);
Value NewIterate(Value function, Value seed);
Value NewCycle(Value collection);

}  // namespace kiln
