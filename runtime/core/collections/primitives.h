// The collection functions that only clojure.core and the host members call.
#pragma once

#include "runtime/core/gc_containers.h"

namespace kiln {

// The items of any seqable.
GcVector<Value> ItemsOf(Value collection);

// Throws unless `to-array` takes `collection`, as must `vec` and `sort`.
void CheckConvertsToArray(Value collection);
// The items as `to-array` reads them.
GcVector<Value> ItemsForArray(Value collection);

// `find`, `disj`, `peek`, `pop`, `rseq` and `empty`.
Value FindEntry(Value collection, Value key);
Value Disjoin(Value set, Value item);
Value ReverseSeq(Value collection);
Value EmptyLike(Value collection);

// Constructors from a seqable of items, or of keys and values in turn.
Value ListOfItems(Value items);
Value HashMapOfItems(Value items);
Value ArrayMapOfItems(Value items);
Value HashSetOfItems(Value items);
Value SortedMapOfItems(Value comparator, Value items);
Value SortedSetOfItems(Value comparator, Value items);

int64_t HashOrderedIterable(Value collection);
int64_t HashUnorderedIterable(Value collection);
int64_t MixCollectionHash(int64_t combined, int64_t count);
int64_t CombineHashes(int64_t seed, int64_t hash);

}  // namespace kiln
