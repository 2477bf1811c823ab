// Short paths (see short_paths.h) of the operations on seqs.
#pragma once

#include "runtime/clojure/core/slot_paths.h"
#include "runtime/core/collections/seq_cells.h"
#include "runtime/core/memory.h"

namespace kiln {

KILN_INLINE Value SeqCalling(Value collection, auto call) {
  if (collection.IsNil() || (collection.IsObject() && IsPlainSeqType(collection.object->type))) {
    return collection;
  }
  return call(Seq, collection);
}

KILN_INLINE Value FirstCalling(Value collection, auto call) {
  if (collection.IsNil()) return kNil;
  const bool is_cell = collection.Is(kConsType) || collection.Is(kPersistentListType);
  return is_cell ? collection.As<ConsCell>()->first : call(First, collection);
}

KILN_INLINE Value NextCalling(Value collection, auto call) {
  if (collection.IsNil()) return kNil;
  return call(SlotOr<&Slots::next, Interface::kISeq>(collection, Next), collection);
}

KILN_INLINE Value RestCalling(Value collection, auto call) {
  if (collection.Is(kConsType)) return OrEmptyList(collection.As<ConsCell>()->more);
  return call(SlotOr<&Slots::more, Interface::kISeq>(collection, Rest), collection);
}

KILN_INLINE Value ConsCalling(Value item, Value collection, auto call) {
  if (KILN_UNLIKELY(!IsSeq(collection)) || !HasCellFor<ConsCell, CellKind::kTracked>()) {
    return call(Cons, item, collection);
  }
  auto* cell = NewTracked<ConsCell>(kConsType);
  cell->first = item;
  cell->more = collection;
  return cell;
}

KILN_INLINE Value NewLazySeqInLine(Value thunk) {
  if (!HasCellFor<LazySeq, CellKind::kTracked>()) return NewLazySeq(thunk);
  auto* seq = NewTracked<LazySeq>(kLazySeqType);
  seq->content = thunk;
  seq->state = LazySeq::kPending;
  return seq;
}

}  // namespace kiln
