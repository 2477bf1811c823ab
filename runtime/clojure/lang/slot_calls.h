// The methods of the collection interfaces that are only a call of a slot. They are in line, so
// that each site has a jump of its own for the processor to predict.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

#define KILN_SLOT_CALL(Result, Name, slot, parameters, ...) \
  KILN_INLINE Result Name parameters { return SlotsOf(self).slot(self __VA_OPT__(, ) __VA_ARGS__); }

KILN_SLOT_CALL(bool, SlotHasNext, has_next, (Value self))
KILN_SLOT_CALL(Value, SlotNext, next, (Value self))
KILN_SLOT_CALL(int64_t, SlotHashEq, hasheq, (Value self))
KILN_SLOT_CALL(int64_t, SlotCompareTo, compare_to, (Value self, Value other), other)
KILN_SLOT_CALL(int64_t, SlotCompare, compare, (Value self, Value a, Value b), a, b)
KILN_SLOT_CALL(int64_t, SlotCount, count, (Value self))
KILN_SLOT_CALL(Value, SlotSeq, seq, (Value self))
KILN_SLOT_CALL(Value, SlotCons, cons, (Value self, Value item), item)
KILN_SLOT_CALL(Value, SlotEmpty, empty, (Value self))
KILN_SLOT_CALL(bool, SlotEquiv, equiv, (Value self, Value other), other)
KILN_SLOT_CALL(Value, SlotPeek, peek, (Value self))
KILN_SLOT_CALL(Value, SlotPop, pop, (Value self))
KILN_SLOT_CALL(Value, SlotRseq, rseq, (Value self))
KILN_SLOT_CALL(Value, SlotNth, nth, (Value self, int64_t index), index)
KILN_SLOT_CALL(Value, SlotNthOr, nth_or, (Value self, int64_t index, Value other), index, other)
KILN_SLOT_CALL(Value, SlotValAt, val_at, (Value self, Value key), key)
KILN_SLOT_CALL(Value, SlotValAtOr, val_at_or, (Value self, Value key, Value other), key, other)
KILN_SLOT_CALL(bool, SlotContainsKey, contains_key, (Value self, Value key), key)
KILN_SLOT_CALL(Value, SlotEntryAt, entry_at, (Value self, Value key), key)
KILN_SLOT_CALL(Value, SlotAssoc, assoc, (Value self, Value key, Value value), key, value)
KILN_SLOT_CALL(Value, SlotAssocN, assoc_n, (Value self, int64_t index, Value item), index, item)
KILN_SLOT_CALL(Value, SlotWithout, without, (Value self, Value key), key)
KILN_SLOT_CALL(bool, SlotContains, contains, (Value self, Value item), item)
KILN_SLOT_CALL(Value, SlotGet, get, (Value self, Value key), key)
KILN_SLOT_CALL(Value, SlotDisjoin, disjoin, (Value self, Value item), item)
KILN_SLOT_CALL(Value, SlotKey, key, (Value self))
KILN_SLOT_CALL(Value, SlotVal, val, (Value self))
KILN_SLOT_CALL(Value, SlotAsTransient, as_transient, (Value self))
KILN_SLOT_CALL(Value, SlotConj, conj, (Value self, Value item), item)
KILN_SLOT_CALL(Value, SlotPersistent, persistent, (Value self))
KILN_SLOT_CALL(Value, SlotFirst, first, (Value self))
KILN_SLOT_CALL(Value, SlotMore, more, (Value self))
KILN_SLOT_CALL(Value, SlotChunkedFirst, chunked_first, (Value self))
KILN_SLOT_CALL(Value, SlotChunkedNext, chunked_next, (Value self))
KILN_SLOT_CALL(Value, SlotChunkedMore, chunked_more, (Value self))
KILN_SLOT_CALL(Value, SlotDropFirst, drop_first, (Value self))
KILN_SLOT_CALL(Value, SlotDrop, drop, (Value self, int64_t count), count)
KILN_SLOT_CALL(Value, SlotIterator, iterator, (Value self))
KILN_SLOT_CALL(Value, SlotReduce, reduce, (Value self, Value f), f)
KILN_SLOT_CALL(Value, SlotReduceInit, reduce_init, (Value self, Value f, Value initial), f, initial)
KILN_SLOT_CALL(Value, SlotKvReduce, kvreduce, (Value self, Value f, Value initial), f, initial)
KILN_SLOT_CALL(Value, SlotComparator, comparator, (Value self))
KILN_SLOT_CALL(Value, SlotEntryKey, entry_key, (Value self, Value entry), entry)
KILN_SLOT_CALL(Value, SlotSortedSeq, sorted_seq, (Value self, bool ascending), ascending)
KILN_SLOT_CALL(Value, SlotSeqFrom, seq_from, (Value self, Value key, bool ascending), key,
               ascending)

#undef KILN_SLOT_CALL

}  // namespace kiln
