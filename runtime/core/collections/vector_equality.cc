// The equality, hash and order of vectors.
#include <algorithm>

#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collections/vector.h"

namespace kiln {
namespace {

int64_t CountOf(Value self) { return self.As<Vector>()->count; }
Value FlatItem(Value self, int64_t index) { return self.As<FlatVector>()->items()[index]; }

template <Value (*Item)(Value self, int64_t index)>
KILN_INLINE int64_t CompareItems(Value self, Value other, int64_t other_count) {
  if (CountOf(self) != other_count) return CountOf(self) < other_count ? -1 : 1;
  CheckStack();
  for (int64_t i = 0; i < other_count; ++i) {
    const Value ours = Item(self, i);
    const Value theirs = Item(other, i);
    if (const int64_t order = ours == theirs ? 0 : Order()(ours, theirs); order != 0) return order;
  }
  return 0;
}

template <bool (*Same)(Value, Value), bool (*SameAsSeq)(Value, Value)>
[[gnu::noinline]] bool SameAsUserCollection(Value self, Value other) {
  CheckStack();
  const int64_t count = CountOf(self);
  if (IsVector(other)) {
    if (Count(other) != count) return false;
    for (int64_t i = 0; i < count; ++i) {
      if (!Same(Nth(self, i), Nth(other, i))) return false;
    }
    return true;
  }
  if (!Implements(other, Interface::kList)) return SameAsSeq(self, other);
  const bool knows_size = Implements(other, Interface::kCounted) ||
                          !Implements(other, Interface::kIPersistentCollection);
  if (knows_size && CollectionSize(other) != count) return false;
  IteratorCursor theirs(other);
  for (int64_t i = 0; i < count; ++i) {
    if (!theirs.Advance() || !Same(Nth(self, i), theirs.item())) return false;
  }
  return !theirs.Advance();
}

[[gnu::noinline]] bool FlatItemsEquivFrom(Value a, Value b, int64_t index) {
  CheckStack();
  for (; index < CountOf(a); ++index) {
    if (!Equiv(FlatItem(a, index), FlatItem(b, index))) return false;
  }
  return true;
}

}  // namespace

int64_t CompareVectors(Value self, Value other) {
  return CompareItems<Nth>(self, other, SlotsAs(other, kIPersistentVectorType).count(other));
}

bool VectorEquals(Value self, Value other) {
  return IsUserDefined(other) ? SameAsUserCollection<Equals, SequentialEquals>(self, other)
                              : SequentialEquals(self, other);
}

bool VectorEquiv(Value self, Value other) {
  if (IsUserDefined(other)) return SameAsUserCollection<Equiv, SequentialEquiv>(self, other);
  if (self == other || !IsPlainVector(self) || !IsPlainVector(other)) {
    return SequentialEquiv(self, other);
  }
  if (CountOf(self) != CountOf(other)) return false;
  CheckStack();
  for (int64_t index = 0; index < CountOf(self); index += kChunkSize) {
    // Versions of one vector share most of their leaves.
    const Values ours = VectorRun(self, index);
    const Value* theirs = VectorRun(other, index).data;
    if (ours.data != theirs && !std::equal(ours.begin(), ours.end(), theirs, Equiv)) return false;
  }
  return true;
}

// Vectors of longs, and those that share their items, need no call, and so no frame.
bool FlatVectorsEquiv(Value a, Value b) {
  const int64_t count = CountOf(a);
  if (count != CountOf(b)) return false;
  for (int64_t i = 0; i < count; ++i) {
    const Value ours = FlatItem(a, i);
    const Value theirs = FlatItem(b, i);
    if (ours == theirs && !ours.IsDouble()) continue;
    return !(ours.IsFixnum() && theirs.IsFixnum()) && FlatItemsEquivFrom(a, b, i);
  }
  return true;
}

int64_t HashFlatVector(Value vector) {
  const Values items(vector.As<FlatVector>()->items(), CountOf(vector));
  // Pairs are the commonest keys, and get code without a loop.
  return items.size == 2 ? HashOfItems({items.data, 2}) : HashOfItems(items);
}

int64_t CompareFlatVectors(Value a, Value b) { return CompareItems<FlatItem>(a, b, CountOf(b)); }

}  // namespace kiln
