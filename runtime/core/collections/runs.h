// Reading several items at once, where they are at hand and no program can tell that they were
// read.
#pragma once

#include "runtime/core/collections/vector.h"

namespace kiln {

// The first items of a chunked or an array's seq, if they lie side by side. Otherwise none.
KILN_INLINE Values RunAtHand(Value seq) {
  const Type* type = seq.object->type;
  if (type == &kChunkedConsType) return seq.As<ChunkedCons>()->items;
  if (type == &kArraySeqType) return seq.As<ArraySeq>()->items;
  if (type != &kVectorSeqType) return {};
  return VectorRun(seq.As<IndexedSeq>()->source, seq.As<IndexedSeq>()->index);
}

// What keeps alive the chunk of a ChunkedCons, a vector's seq or a flat vector, and nothing after
// it.
KILN_INLINE Value OwnerOfChunk(Value cell) {
  if (cell.object->type == &kChunkedConsType) return cell.As<ChunkedCons>()->owner;
  return cell.object->type == &kVectorSeqType ? cell.As<IndexedSeq>()->source : cell;
}

// A short list, set, string, subvector or map, its keys or values, or the rest arguments of a call,
// costs less to copy than to walk by its seq. So does one of those with a few items consed on.
inline constexpr int64_t kFewItems = 8;
inline constexpr int64_t kNotFew = -1;
int64_t CountIfFewAndNotLazy(Value collection);
KILN_INLINE int64_t CountIfFew(Value collection) {
  const bool is_lazy = collection.Is(kLazySeqType) || collection.Is(kStageType);
  return is_lazy ? kNotFew : CountIfFewAndNotLazy(collection);
}
// These two are for what CountIfFew has counted.
void CopyFewItems(Value collection, Value* out);
Value VectorOfFew(Value collection, int64_t count);

// Moves `seq` past the Cons cells that it starts with, up to kFewItems, and returns how many.
KILN_INLINE int64_t SkipFewCells(Value& seq) {
  int64_t cells = 0;
#pragma GCC unroll 1
  for (; cells < kFewItems && seq.Is(kConsType); ++cells) seq = seq.As<ConsCell>()->more;
  return cells;
}

// Moves from 1 to `limit` items to `out`, if `seq` is a list, or is of a string, of a hash map or
// set, or of the keys or values of one. It leaves the rest, or nil, in `seq`. It returns how many,
// or 0 for any other seq.
size_t TakeFromSeq(Value& seq, Value* out, size_t limit);
size_t TakeFromHashedSeq(Value& seq, Value* out, size_t limit);

// `hasNext` and then `next` of any iterator. kAbsent if it has no more.
Value NextOrAbsent(Value iterator);

// `seq`, which also realises what `apply` does before it calls `concat`: the first four cells.
Value SeqReadAhead(Value collection);

}  // namespace kiln
