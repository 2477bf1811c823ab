// kiln.lang.Seqs: the steps that the sequence functions of clojure.core are written in. They do
// what `seq`, `chunk-first`, `chunk-buffer` and their kin would, but make fewer objects on the way.
//
// A *cell* is what OpenCell gives: a seq, or a flat vector that stands for its own seq.
#pragma once

#include "runtime/core/collections/chunk_buffer.h"
#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/seq_cells.h"

namespace kiln {

bool IsEndedLazySeq(Value lazy_seq);
// Whether it is known, without running anything, that a collection is empty.
KILN_INLINE bool HasEnded(Value collection) {
  if (!collection.IsObject()) return collection.IsNil();
  const Type* type = collection.object->type;
  if (type == &kPersistentVectorType) return collection.As<Vector>()->count == 0;
  if (type != &kLazySeqType) return type == &kEmptyListType;
  return collection.As<LazySeq>()->LoadState() == LazySeq::kEnded && IsEndedLazySeq(collection);
}
// `(lazy-seq (seq ended))` for what HasEnded, with no thunk to make or to run.
Value NewEndedSeq(Value ended);

// Nil if the collection is empty.
KILN_INLINE Value OpenCell(Value collection) {
  if (collection.IsObject() && IsPlainSeqType(collection.object->type)) return collection;
  if (!collection.Is(kPersistentVectorType)) return Seq(collection);
  return collection.As<Vector>()->count == 0 ? kNil : collection;
}
KILN_INLINE bool IsChunkedCell(Value cell) {
  return cell.object->type == &kPersistentVectorType ||
         cell.object->type->Implements(Interface::kIChunkedSeq);
}

// `second`.
Value SecondItem(Value collection);

// The rest are for a chunked cell.
Value RestAfterChunk(Value cell);
// A seq of the cell's first chunk and then `more`.
Value ConsChunkOfCell(Value cell, Value more);

// A copy of the first chunk, in which the caller replaces items. Nothing checks the indices.
Value CopyChunkOfCell(Value cell);
KILN_INLINE int64_t ChunkCopySize(Value copy) { return copy.As<ChunkBuffer>()->count; }
KILN_INLINE Value ChunkCopyItem(Value copy, int64_t index) {
  return copy.As<ChunkBuffer>()->items()[index];
}
// Returns the next index.
KILN_INLINE int64_t StoreInChunkCopy(Value copy, int64_t index, Value item) {
  copy.As<ChunkBuffer>()->items()[index] = item;
  return index + 1;
}
// A seq of the first `count` items of the copy and then `more`.
Value ConsChunkCopy(Value copy, int64_t count, Value more);

}  // namespace kiln
