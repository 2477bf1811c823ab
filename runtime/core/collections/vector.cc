// Persistent vectors, map entries and subvectors.
#include "runtime/core/collections/vector.h"

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/function.h"
#include "runtime/core/numbers/numbers.h"

namespace kiln {
namespace {

constinit FlatVector empty_vector{{{&kPersistentVectorType}, 0, 0}};

int64_t CountOf(Value self) { return self.As<Vector>()->count; }

// A flat vector of `count` items that starts with the `copied` ones at `items`. The caller stores
// any other.
KILN_INLINE FlatVector* NewFlat(int64_t count, const Value* items, int64_t copied) {
  auto* vector = NewUncleared<FlatVector>(kPersistentVectorType, count * sizeof(Value));
  vector->count = static_cast<int32_t>(count);
  vector->hash = 0;
  CopyValuesIntoCell(items, copied, vector->items());
  return vector;
}

void CheckNotEmpty(Value self) {
  if (CountOf(self) == 0) ThrowNew(kIllegalStateExceptionType, "Can't pop empty vector");
}

KILN_INLINE void CheckIndex(Value self, int64_t index) {
  if (KILN_UNLIKELY(!InBounds(index, CountOf(self)))) ThrowIndexOutOfBounds(index, CountOf(self));
}

// What every kind of vector does in the same way.

Value ReduceIndexed(Value self, Value function, Value initial) {
  Reduction reduction(function, initial);
  int64_t index = 0;
  for (Cursor cursor(self); cursor.Advance() && reduction.Add(Fixnum(index), cursor.item());) {
    ++index;
  }
  return reduction.Finish();
}

template <Value (*Item)(Value self, int64_t index)>
constexpr Slots VectorSlots() {
  Slots slots{.to_string = PrintToString,
              .equals = VectorEquals,
              .hash_code = SequentialHashCode,
              .compare_to = CompareVectors,
              .count = CountOf,
              .equiv = VectorEquiv,
              .rseq = ReverseSeqOfIndexed,
              .iterator = NewSeqIterator,
              .kvreduce = ReduceIndexed};
  slots.hasheq = [](Value self) { return CachedHash(self.As<Vector>()->hash, HashOrdered, self); };
  slots.empty = [](Value self) { return WithMeta(&empty_vector, Meta(self)); };
  slots.peek = [](Value self) { return CountOf(self) == 0 ? kNil : Item(self, CountOf(self) - 1); };
  slots.nth = [](Value self, int64_t index) {
    CheckIndex(self, index);
    return Item(self, index);
  };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    return InBounds(index, CountOf(self)) ? Item(self, index) : fallback;
  };
  return IndexKeySlots(slots);
}

// Flat and trie vectors.

KILN_INLINE Value PlainItem(Value self, int64_t index) { return VectorRun(self, index)[0]; }

Value SeqFrom(Value self, int64_t index) {
  index = std::max<int64_t>(index, 0);
  return index < CountOf(self) ? NewIndexedSeq(kVectorSeqType, self, index) : kNil;
}

Value MetaOfPlain(Value self) {
  return self.Is(kTrieVectorType) ? self.As<TrieVector>()->meta : kNil;
}

Value ReducePlain(Value self, Value function, Value initial) {
  Reduction reduction(function, initial);
  for (int64_t index = 0; index < CountOf(self);) {
    for (const Value item : VectorRun(self, index)) {
      if (!reduction.Add(item)) return reduction.Finish();
      ++index;
    }
  }
  return reduction.Finish();
}

[[gnu::noinline]] Value PlainConj(Value self, Value item) {
  VectorTrie trie = TrieOf(self);
  trie.Append(CountOf(self), item, nullptr);
  return VectorFromTrie(trie, CountOf(self) + 1, MetaOfPlain(self));
}

// A vector with the nodes and the metadata of another.
KILN_INLINE TrieVector* WithSameTrie(const TrieVector& vector, int64_t count) {
  auto* copy = NewTracked<TrieVector>(kTrieVectorType);
  copy->count = static_cast<int32_t>(count);
  copy->meta = vector.meta;
  CopyWords(&vector.trie.root, 2, &copy->trie.root);  // and the tail
  copy->trie.shift = vector.trie.shift;
  return copy;
}

// Most items go into the tail that the vector has.
Value TrieConj(Value self, Value item) {
  const auto* vector = self.As<TrieVector>();
  const int64_t count = vector->count;
  const int64_t slot = count & (kChunkSize - 1);
  if (slot == 0 || count == INT32_MAX || !vector->trie.ClaimTailSlot(slot, nullptr)) {
    KILN_TAIL_CALL return PlainConj(self, item);
  }
  StoreTracked(vector->trie.tail->items[slot], item);
  return WithSameTrie(*vector, count + 1);
}

[[gnu::noinline]] Value CallAnyVector(Value self, Value key) { return CallVector(self, key); }

Value CallTrieVector(Value self, Value key) {
  if (!key.IsFixnum() || !InBounds(key.AsFixnum(), CountOf(self))) {
    KILN_TAIL_CALL return CallAnyVector(self, key);
  }
  const int64_t index = key.AsFixnum();
  return self.As<TrieVector>()->trie.LeafOf(index, CountOf(self))->items[index & (kChunkSize - 1)];
}

[[gnu::noinline]] Value PlainPop(Value self) {
  CheckNotEmpty(self);
  VectorTrie trie = TrieOf(self);
  trie.RemoveLast(CountOf(self), nullptr);
  return VectorFromTrie(trie, CountOf(self) - 1, MetaOfPlain(self));
}

// Most items leave a tail that has others.
Value TriePop(Value self) {
  const int64_t left = CountOf(self) - 1;
  if (left < kChunkSize || left % kChunkSize == 0) KILN_TAIL_CALL return PlainPop(self);
  return WithSameTrie(*self.As<TrieVector>(), left);
}

KILN_INLINE Value TrieAssoc(Value self, int64_t index, Value item) {
  if (index == CountOf(self)) return TrieConj(self, item);
  CheckIndex(self, index);
  TrieVector* copy = WithSameTrie(*self.As<TrieVector>(), CountOf(self));
  copy->trie.Replace(CountOf(self), index, item, nullptr);
  return copy;
}

Value FlatConj(Value self, Value item) {
  const int64_t count = CountOf(self);
  if (count == kChunkSize) return PlainConj(self, item);
  FlatVector* longer = NewFlat(count + 1, self.As<FlatVector>()->items(), count);
  longer->items()[count] = item;
  return longer;
}

KILN_INLINE Value FlatAssoc(Value self, int64_t index, Value item) {
  if (index == CountOf(self)) return FlatConj(self, item);
  CheckIndex(self, index);
  FlatVector* copy = NewFlat(CountOf(self), self.As<FlatVector>()->items(), CountOf(self));
  copy->items()[index] = item;
  return copy;
}

[[gnu::noinline]] Value ItemOfOtherKey(Value self, Value key, Value fallback) {
  return NthOr(self, IndexOfKey(key), fallback);
}

KILN_INLINE Value ItemOfKey(Value self, Value key, Value fallback) {
  const bool is_index = key.IsFixnum() && InBounds(key.AsFixnum(), CountOf(self));
  return is_index ? PlainItem(self, key.AsFixnum()) : ItemOfOtherKey(self, key, fallback);
}

constexpr Slots kTrieSlots = [] {
  Slots slots = VectorSlots<PlainItem>();
  slots.val_at = [](Value self, Value key) { return ItemOfKey(self, key, kNil); };
  slots.val_at_or = ItemOfKey;
  slots.meta = MetaOfPlain;
  slots.with_meta = [](Value self, Value meta) {
    return meta == MetaOfPlain(self) ? self : VectorFromTrie(TrieOf(self), CountOf(self), meta);
  };
  slots.seq = [](Value self) { return SeqFrom(self, 0); };
  slots.cons = TrieConj;
  slots.pop = TriePop;
  slots.assoc_n = TrieAssoc;
  slots.assoc = [](Value self, Value key, Value item) {
    return TrieAssoc(self, ExpectIndexKey(key), item);
  };
  slots.as_transient = NewTransientVector;
  slots.drop = SeqFrom;
  slots.reduce = ReduceWithoutInitial;
  slots.reduce_init = ReducePlain;
  return slots;
}();

constexpr Slots kFlatSlots = [] {
  Slots slots = kTrieSlots;
  slots.compare_to = [](Value self, Value other) {
    return IsFlatVector(other) ? CompareFlatVectors(self, other) : CompareVectors(self, other);
  };
  slots.with_meta = [](Value self, Value meta) {
    return meta.IsNil()
               ? self
               : VectorFromTrie(SnugTrieOfFlat(self.As<FlatVector>()), CountOf(self), meta);
  };
  slots.hasheq = [](Value self) {
    return CachedHash(self.As<Vector>()->hash, HashFlatVector, self);
  };
  slots.cons = FlatConj;
  slots.pop = [](Value self) {
    CheckNotEmpty(self);
    return NewVector({self.As<FlatVector>()->items(), static_cast<size_t>(CountOf(self) - 1)});
  };
  slots.assoc_n = FlatAssoc;
  slots.assoc = [](Value self, Value key, Value item) {
    return FlatAssoc(self, ExpectIndexKey(key), item);
  };
  return slots;
}();

constexpr Slots kMapEntrySlots = [] {
  Slots slots = kFlatSlots;
  slots.empty = [](Value /*self*/) { return kNil; };
  slots.key = [](Value self) { return self.As<FlatVector>()->items()[0]; };
  slots.val = [](Value self) { return self.As<FlatVector>()->items()[1]; };
  return slots;
}();

[[gnu::noinline]] Value NewLongVector(Values items) {
  const Value transient = NewTransientVector(&empty_vector);
  const Slots& slots = *kTransientVectorType.slots;
  for (const Value item : items) slots.conj(transient, item);
  return slots.persistent(transient);
}

// Subvectors.

Value MakeSubVector(Value whole, int64_t start, int64_t count, Value meta) {
  auto* part = NewTracked<SubVector>(kSubVectorType);
  part->count = static_cast<int32_t>(count);
  part->meta = meta;
  part->whole = whole;
  part->start = start;
  return part;
}

Value SubVectorItem(Value self, int64_t index) {
  return Nth(self.As<SubVector>()->whole, self.As<SubVector>()->start + index);
}

Value SubVectorAssoc(Value self, int64_t index, Value item) {
  const auto* part = self.As<SubVector>();
  if (index != part->count) CheckIndex(self, index);
  const Value whole = SlotsOf(part->whole).assoc_n(part->whole, part->start + index, item);
  return MakeSubVector(whole, part->start, std::max(CountOf(self), index + 1), part->meta);
}

constexpr Slots kSubVectorSlots = [] {
  Slots slots = VectorSlots<SubVectorItem>();
  slots.meta = [](Value self) { return self.As<SubVector>()->meta; };
  slots.with_meta = [](Value self, Value meta) {
    const auto* part = self.As<SubVector>();
    return meta == part->meta ? self : MakeSubVector(part->whole, part->start, part->count, meta);
  };
  slots.seq = SeqOfIndexed;
  slots.cons = [](Value self, Value item) { return SubVectorAssoc(self, CountOf(self), item); };
  slots.pop = [](Value self) -> Value {
    const auto* part = self.As<SubVector>();
    if (part->count == 1) return &empty_vector;
    return MakeSubVector(part->whole, part->start, part->count - 1, part->meta);
  };
  slots.assoc_n = SubVectorAssoc;
  return slots;
}();

// `vec` of a short array of objects. As on the JVM it shares the array, and shows later writes.

struct ArrayVector : Vector {
  Array* array;
};

Value* ElementsOf(Value self) { return self.As<ArrayVector>()->array->elements<Value>(); }
Value ArrayItem(Value self, int64_t index) { return ElementsOf(self)[index]; }

template <auto Slot, typename... Arguments>
Value OnFlatCopy(Value self, Arguments... arguments) {
  return (kFlatSlots.*Slot)(NewFlat(CountOf(self), ElementsOf(self), CountOf(self)), arguments...);
}

constexpr Slots kArrayVectorSlots = [] {
  Slots slots = VectorSlots<ArrayItem>();
  slots.meta = MetaOfPlain;
  slots.with_meta = [](Value self, Value meta) {
    return meta.IsNil() ? self : OnFlatCopy<&Slots::with_meta>(self, meta);
  };
  slots.seq = OnFlatCopy<&Slots::seq>;
  slots.cons = OnFlatCopy<&Slots::cons, Value>;
  slots.pop = OnFlatCopy<&Slots::pop>;
  slots.assoc_n = OnFlatCopy<&Slots::assoc_n, int64_t, Value>;
  slots.as_transient = OnFlatCopy<&Slots::as_transient>;
  slots.drop = OnFlatCopy<&Slots::drop, int64_t>;
  slots.reduce = ReduceWithoutInitial;
  slots.reduce_init = OnFlatCopy<&Slots::reduce_init, Value, Value>;
  return slots;
}();

constexpr InterfaceSet kAnyVector =
    kIPersistentVector | kList | kRandomAccess | kComparable | kSerializable | kIHashEq | kIFn;
constexpr InterfaceSet kPlainVector = kIObj | kIEditableCollection | kIReduce | kIKVReduce | kIDrop;

constexpr Type VectorType(const char* name, const Slots& slots, InterfaceSet more,
                          const Type& superclass = kAPersistentVectorType,
                          const Type* public_class = nullptr) {
  return {.name = name,
          .superclass = &superclass,
          .interfaces = kAnyVector | more,
          .slots = &slots,
          .calls = {.invoke1 = CallVector},
          .public_class = public_class};
}

constinit const Type kArrayVectorType =
    VectorType("clojure.lang.PersistentVector", kArrayVectorSlots, kPlainVector,
               kAPersistentVectorType, &kPersistentVectorType);

Value VectorOverArray(Array* array) {
  if (array->length == 0 || array->length > kChunkSize) {
    return NewVector({array->elements<Value>(), static_cast<size_t>(array->length)});
  }
  auto* vector = New<ArrayVector>(kArrayVectorType);
  vector->count = static_cast<int32_t>(array->length);
  vector->array = array;
  return vector;
}

}  // namespace

constinit const Type kAPersistentVectorType{
    .name = "clojure.lang.APersistentVector", .superclass = &kAFnType, .interfaces = kAnyVector};
constinit const Type kAMapEntryType{.name = "clojure.lang.AMapEntry",
                                    .superclass = &kAPersistentVectorType,
                                    .interfaces = kAnyVector | kIMapEntry};
constinit const Type kPersistentVectorType =
    VectorType("clojure.lang.PersistentVector", kFlatSlots, kPlainVector);
constinit const Type kTrieVectorType = [] {
  Type type = VectorType("clojure.lang.PersistentVector", kTrieSlots, kPlainVector,
                         kAPersistentVectorType, &kPersistentVectorType);
  type.calls.invoke1 = CallTrieVector;
  return type;
}();
constinit const Type kPairEntryType =
    VectorType("clojure.lang.MapEntry", kMapEntrySlots, kIMapEntry, kAMapEntryType);
constinit const Type kSubVectorType =
    VectorType("clojure.lang.APersistentVector$SubVector", kSubVectorSlots, kIObj | kIKVReduce);

Value NewVector(Values items) {
  const auto count = static_cast<int64_t>(items.size);
  if (count == 0) return &empty_vector;
  // The commonest lengths get code of their own, which needs no loop.
  if (count == 2) return NewFlat(2, items.data, 2);
  if (count == 3) return NewFlat(3, items.data, 3);
  return count <= kChunkSize ? NewFlat(count, items.data, count) : NewLongVector(items);
}

Value NewMapEntry(Value key, Value value) {
  auto* entry = NewTracked<FlatVector>(kPairEntryType, 2 * sizeof(Value));
  entry->count = 2;
  entry->items()[0] = key;
  entry->items()[1] = value;
  return entry;
}

Value NewSubVector(Value vector, int64_t start, int64_t end) {
  const int64_t count = SlotsAs(vector, kIPersistentVectorType).count(vector);
  if (start < 0 || end < start || end > count) {
    ThrowNew(kIndexOutOfBoundsExceptionType, "Range [%ld, %ld) out of bounds for length %ld", start,
             end, count);
  }
  if (start == end) return &empty_vector;
  if (!vector.Is(kSubVectorType)) return MakeSubVector(vector, start, end - start, kNil);
  const auto* part = vector.As<SubVector>();
  return MakeSubVector(part->whole, part->start + start, end - start, kNil);
}

Value ToVector(Value collection) {
  if (IsVector(collection) && Implements(collection, Interface::kIObj)) {
    return WithMeta(collection, kNil);
  }
  if (IsArray(collection) && IsInstance(collection, kObjectArrayType)) {
    return VectorOverArray(collection.As<Array>());
  }
  if (!IsSeq(collection) && !Implements(collection, Interface::kIReduceInit)) {
    CheckConvertsToArray(collection);
  }
  static constexpr Type kPushType =
      FunctionType("kiln.lang.Push", {.invoke2 = [](Value /*self*/, Value transient, Value item) {
                     return SlotsAs(transient, kITransientVectorType).conj(transient, item);
                   }});
  static constexpr Object kPush{&kPushType};
  const Value empty = NewTransientVector(&empty_vector);
  // `reduce` would ask a user's map for its iterator, where `vec` goes on with its seq.
  const Value transient = IsProjection(collection) && IsUserDefined(WholeMapOf(collection))
                              ? ReduceByCursor(collection, &kPush, empty)
                              : Reduce(&kPush, empty, collection);
  return SlotsAs(transient, kITransientVectorType).persistent(transient);
}

int64_t IndexOfOtherKey(Value key, bool must_be_integer) {
  if (IsInteger(key)) return UncheckedToInt(key);
  if (must_be_integer) ThrowNew(kIllegalArgumentExceptionType, "Key must be integer");
  return -1;
}

}  // namespace kiln
