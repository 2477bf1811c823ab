// kiln.lang.Collections: what the collection functions of clojure.core are made of.
#include "runtime/core/collections/primitives.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/destructuring.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/map_operations.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/peeks.h"
#include "runtime/core/collections/sort_collection.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/murmur.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

bool AreDistinctKeywordPairs(Values items) {
  if (items.size % 2 != 0 || items.size > 2 * kMaxArrayMapEntries) return false;
  for (size_t i = 0; i < items.size; i += 2) {
    if (!IsKeyword(items[i])) return false;
    for (size_t earlier = 0; earlier < i; earlier += 2) {
      if (items[earlier] == items[i]) return false;
    }
  }
  return true;
}

// Replaces the value of a key, or kAbsent, in a transient that began empty and is not shared.
template <typename Change>
KILN_INLINE Value UpdateOwnMap(Value map, Value key, Change change) {
  Value* place = key.IsNil() ? nullptr : PlaceInOwnMap(map, key);
  if (place != nullptr) {
    StoreTracked(*place, change(*place));
    return map;
  }
  const Slots& slots = SlotsOf(map);
  return slots.assoc(map, key, change(key.IsNil() ? slots.val_at_or(map, key, kAbsent) : kAbsent));
}

}  // namespace

GcVector<Value> ItemsOf(Value collection) {
  GcVector<Value> items;
  constexpr size_t kLikelyCount = 8;
  const bool is_counted =
      Implements(collection, Interface::kCounted) && TypeOf(collection)->kind != TypeKind::kUser;
  if (!collection.IsNil()) items.reserve(is_counted ? Count(collection) : kLikelyCount);
  for (Cursor cursor(collection); cursor.Advance();) items.push_back(cursor.item());
  return items;
}

void CheckConvertsToArray(Value collection) {
  if (collection.IsNil() || IsArray(collection) || IsString(collection) ||
      Implements(collection, Interface::kIterable) || Implements(collection, Interface::kMap) ||
      collection.Is(kStageType)) {
    return;
  }
  ThrowNew(kRuntimeExceptionType, "Unable to convert: class %s to Object[]",
           ClassOf(collection)->name);
}

GcVector<Value> ItemsForArray(Value collection) {
  CheckConvertsToArray(collection);
  if (!IsUserDefined(collection) || !Implements(collection, Interface::kIterable)) {
    return ItemsOf(collection);
  }
  if (Implements(collection, Interface::kCollection)) {
    const Value array = TryUserMethod(collection, KILN_KEYWORD("toArray"));
    if (array != kAbsent) return ItemsOf(array);
  }
  GcVector<Value> items;
  for (IteratorCursor cursor(collection); cursor.Advance();) items.push_back(cursor.item());
  return items;
}

// For the functions that reduce here, but walk a seq on the JVM.
Value SeqIfUserDefined(Value collection) {
  return IsUserDefined(collection) ? Seq(collection) : collection;
}

// `(seq (rest seq))`, which `next` is for the runtime's own seqs.
Value SeqOfRest(Value seq) {
  if (KILN_UNLIKELY(IsUserDefined(seq))) return Seq(Rest(seq));
  KILN_TAIL_CALL return Next(seq);
}

Value FindEntry(Value collection, Value key) {
  if (collection.IsNil()) return kNil;
  const Type* type = TypeOf(collection);
  if (type->Implements(Interface::kAssociative) ||
      type->Implements(Interface::kITransientAssociative2)) {
    return type->slots->entry_at(collection, key);
  }
  if (!type->Implements(Interface::kMap)) {
    ThrowNew(kIllegalArgumentExceptionType, "find not supported on type: %s", type->name);
  }
  return Contains(collection, key) ? NewMapEntry(key, Get(collection, key)) : kNil;
}

Value Disjoin(Value set, Value item) {
  return !set.IsTruthy() ? kNil : SlotsAs(set, kIPersistentSetType).disjoin(set, item);
}
Value Peek(Value stack) {
  if (stack.IsNil()) return kNil;
  KILN_TAIL_CALL return SlotsAs(stack, kIPersistentStackType).peek(stack);
}
Value Pop(Value stack) {
  if (stack.IsNil()) return kNil;
  KILN_TAIL_CALL return SlotsAs(stack, kIPersistentStackType).pop(stack);
}
Value ReverseSeq(Value collection) { return SlotsAs(collection, kReversibleType).rseq(collection); }
Value EmptyLike(Value collection) {
  return Implements(collection, Interface::kIPersistentCollection)
             ? SlotsOf(collection).empty(collection)
             : kNil;
}

Value ListOfItems(Value items) {
  if (IsFlatVector(items)) return NewList(VectorRun(items, 0));
  return items.Is(kArraySeqType) ? NewList(items.As<ArraySeq>()->items) : NewList(ItemsOf(items));
}
Value HashMapOfItems(Value items) { return NewHashMap(ItemsOf(items)); }
Value ArrayMapOfItems(Value items) { return NewArrayMapByAssoc(ItemsOf(items)); }
Value HashSetOfItems(Value items) { return NewHashSet(ItemsOf(items)); }
Value SortedMapOfItems(Value comparator, Value items) {
  return NewSortedMap(comparator, ItemsOf(items));
}
Value SortedSetOfItems(Value comparator, Value items) {
  return NewSortedSet(comparator, ItemsOf(items));
}

Value MapFromArguments(Value arguments) {
  if (arguments.Is(kArraySeqType) && AreDistinctKeywordPairs(arguments.As<ArraySeq>()->items)) {
    return NewArrayMap(arguments.As<ArraySeq>()->items);
  }
  GcVector<Value> items = ItemsOf(arguments);
  if (items.size() == 1) return items[0];
  if (items.size() % 2 != 0) {
    const Value trailing = Conj(EmptyMap(), items.back());
    items.pop_back();
    VisitEntries(trailing, [&items](Value key, Value value) {
      items.insert(items.end(), {key, value});
      return true;
    });
  }
  return NewArrayMapByAssoc(items);
}

// The steps of `frequencies` and `group-by`.
Value Tally(Value map, Value item) {
  return UpdateOwnMap(
      map, item, [](Value count) { return Fixnum(count == kAbsent ? 1 : count.AsFixnum() + 1); });
}
Value AddToGroup(Value map, Value label, Value item) {
  return UpdateOwnMap(map, label, [item](Value group) {
    return group == kAbsent ? NewVector({&item, 1}) : Conj(group, item);
  });
}

Value ZipMap(Value keys, Value values) {
  // Volatile, or the compiler puts off the tests, and keeps both heads in registers until then.
  const volatile bool iterates_keys = keys.Is(kIterateType);
  const volatile bool iterates_values = values.Is(kIterateType);
  Cursor key(keys);
  Cursor value(values);
  Value map = SlotsOf(EmptyMap()).as_transient(EmptyMap());
  // Both move on even if one has ended, but `iterate` computes no item that is not wanted.
  const auto advance = [&] {
    if (iterates_keys) return value.Advance() && key.Advance();
    const bool has_key = key.Advance();
    return (has_key || !iterates_values) && value.Advance() && has_key;
  };
  while (advance()) map = SlotsOf(map).assoc(map, key.item(), value.item());
  return SlotsOf(map).persistent(map);
}

Value ToTransient(Value collection) {
  return SlotsAs(collection, kIEditableCollectionType).as_transient(collection);
}
Value ToPersistent(Value transient) {
  return SlotsAs(transient, kITransientCollectionType).persistent(transient);
}
Value ConjInPlace(Value transient, Value item) {
  KILN_TAIL_CALL return SlotsAs(transient, kITransientCollectionType).conj(transient, item);
}
Value AssocInPlace(Value transient, Value key, Value value) {
  KILN_TAIL_CALL return SlotsAs(transient, kITransientAssociativeType).assoc(transient, key, value);
}
Value DissocInPlace(Value transient, Value key) {
  return SlotsAs(transient, kITransientMapType).without(transient, key);
}
Value PopInPlace(Value transient) {
  return SlotsAs(transient, kITransientVectorType).pop(transient);
}
Value DisjoinInPlace(Value transient, Value item) {
  return SlotsAs(transient, kITransientSetType).disjoin(transient, item);
}

Value ChunkFirst(Value seq) { return SlotsAs(seq, kIChunkedSeqType).chunked_first(seq); }
Value ChunkNext(Value seq) { return SlotsAs(seq, kIChunkedSeqType).chunked_next(seq); }
Value ChunkRest(Value seq) { return SlotsAs(seq, kIChunkedSeqType).chunked_more(seq); }

int64_t MixCollectionHash(int64_t combined, int64_t count) {
  return murmur::HashCollection(combined, count);
}
int64_t CombineHashes(int64_t seed, int64_t hash) {
  return static_cast<int32_t>(seed ^ (hash + 0x9e3779b9 + seed * 64 + (seed >> 2)));
}

extern const Type kCollectionPrimitivesType;
constinit const Type kCollectionPrimitivesType{.name = "kiln.lang.Collections"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static boolean equiv(Object, Object)", Equiv),
    KILN_MEMBER("static boolean javaEquals(Object, Object)", Equals),
    KILN_MEMBER("static boolean identical(Object, Object)", Identical, kInert),
    KILN_MEMBER("static int compare(Object, Object)", Compare),
    KILN_MEMBER("static int hash(Object)", Hash),
    KILN_MEMBER("static int javaHash(Object)", HashCode),
    KILN_MEMBER("static int identityHash(Object)", IdentityHash),
    KILN_MEMBER("static int hashOrdered(Object)", HashOrderedIterable),
    KILN_MEMBER("static int hashUnordered(Object)", HashUnorderedIterable),
    KILN_MEMBER("static int mixHash(int, int)", MixCollectionHash),
    KILN_MEMBER("static int combineHashes(int, int)", CombineHashes),

    KILN_MEMBER("static boolean isSeq(Object)", IsSeq, kInert),
    KILN_MEMBER("static boolean isVector(Object)", IsVector, kInert),
    KILN_MEMBER("static boolean isMap(Object)", IsMap, kInert),
    KILN_MEMBER("static boolean isSet(Object)", IsSet, kInert),
    KILN_MEMBER("static boolean isSeqable(Object)", IsSeqable),

    KILN_MEMBER("static ISeq seq(Object)", Seq),
    KILN_MEMBER("static Object first(Object)", First),
    KILN_MEMBER("static ISeq next(Object)", Next),
    KILN_MEMBER("static ISeq rest(Object)", Rest),
    KILN_MEMBER("static ISeq seqOfRest(Object)", SeqOfRest),
    KILN_MEMBER("static Object seqIfUserDefined(Object)", SeqIfUserDefined),
    KILN_MEMBER("static ISeq cons(Object, Object)", Cons),
    KILN_MEMBER("static Object conj(Object, Object)", Conj),
    KILN_MEMBER("static int count(Object)", Count),
    KILN_MEMBER("static Object nth(Object, int)", Nth),
    KILN_MEMBER("static Object nth(Object, int, Object)", NthOr),
    KILN_MEMBER("static Object get(Object, Object)", Get),
    KILN_MEMBER("static Object get(Object, Object, Object)", GetOr),
    KILN_MEMBER("static boolean contains(Object, Object)", Contains),
    KILN_MEMBER("static Object find(Object, Object)", FindEntry),
    KILN_MEMBER("static Object assoc(Object, Object, Object)", Assoc),
    KILN_MEMBER("static Object dissoc(Object, Object)", Dissoc),
    KILN_MEMBER("static Object disj(Object, Object)", Disjoin),
    KILN_MEMBER("static Object keys(Object)", Keys),
    KILN_MEMBER("static Object vals(Object)", Vals),
    KILN_MEMBER("static Object key(Object)", Key),
    KILN_MEMBER("static Object val(Object)", Val),
    KILN_MEMBER("static Object peek(Object)", Peek),
    KILN_MEMBER("static Object pop(Object)", Pop),
    KILN_MEMBER("static Object rseq(Object)", ReverseSeq),
    KILN_MEMBER("static Object empty(Object)", EmptyLike),
    KILN_MEMBER("static Object subvec(Object, int, int)", NewSubVector),
    KILN_MEMBER("static Object meta(Object)", Meta),
    KILN_MEMBER("static Object withMeta(Object, Object)", WithMeta),

    KILN_MEMBER("static boolean hasItems(Object)", HasItems),
    KILN_MEMBER("static Object peekValue(Object, Object)", PeekValue, kInert),
    KILN_MEMBER("static Object findAfterPeek(Object, Object, Object)", FindAfterPeek),
    KILN_MEMBER("static Object valAfterPeek(Object, Object)", ValAfterPeek),

    KILN_MEMBER("static Object list(Object)", ListOfItems),
    KILN_MEMBER("static Object hashMap(Object)", HashMapOfItems),
    KILN_MEMBER("static Object arrayMap(Object)", ArrayMapOfItems),
    KILN_MEMBER("static Object hashSet(Object)", HashSetOfItems),
    KILN_MEMBER("static Object sortedMap(Object, Object)", SortedMapOfItems),
    KILN_MEMBER("static Object sortedSet(Object, Object)", SortedSetOfItems),
    KILN_MEMBER("static Object mapFromSeq(Object)", MapFromArguments),
    // Inert but for keyword arguments, and realising those checks the stack for itself.
    KILN_MEMBER("static Object mapToDestructure(Object)", MapToDestructure, kInert),
    KILN_MEMBER("static Object zipMap(Object, Object)", ZipMap),
    KILN_MEMBER("static Object mergeWith(Object, Object, Object)", MergeMaps),
    KILN_MEMBER("static Object assocAll(Object, Object, Object, Object)", AssocAll),
    KILN_MEMBER("static Object updateValues(Object, Object)", UpdateValues),
    KILN_MEMBER("static Object selectKeys(Object, Object)", SelectKeys),
    KILN_MEMBER("static Object uniteHashSets(Object, Object)", UniteHashSets),
    KILN_MEMBER("static Object subtractHashSets(Object, Object)", SubtractHashSets),
    KILN_MEMBER("static Object filterHashSet(Object, Object)", FilterHashSet),
    KILN_MEMBER("static Object sort(Object, long, Object)", SortCollection),
    KILN_MEMBER("static Object sortBy(Object, boolean, Object, long, Object)", SortCollectionBy),
    KILN_MEMBER("static Object tally(Object, Object)", Tally),
    KILN_MEMBER("static Object addToGroup(Object, Object, Object)", AddToGroup),

    KILN_MEMBER("static Object toTransient(Object)", ToTransient),
    KILN_MEMBER("static Object toPersistent(Object)", ToPersistent),
    KILN_MEMBER("static Object conjInPlace(Object, Object)", ConjInPlace),
    KILN_MEMBER("static Object assocInPlace(Object, Object, Object)", AssocInPlace),
    KILN_MEMBER("static Object dissocInPlace(Object, Object)", DissocInPlace),
    KILN_MEMBER("static Object popInPlace(Object)", PopInPlace),
    KILN_MEMBER("static Object disjInPlace(Object, Object)", DisjoinInPlace),

    KILN_MEMBER("static Object reduce(Object, Object)", ReduceFromFirst),
    KILN_MEMBER("static Object reduce(Object, Object, Object)", Reduce),
    KILN_MEMBER("static Object reduceEntries(Object, Object, Object)", ReduceEntries),
    KILN_MEMBER("static Object reduced(Object)", NewReduced, kInert),
    KILN_MEMBER("static boolean isReduced(Object)", IsReduced, kInert),

    KILN_MEMBER("static Object lazySeq(Object)", NewLazySeq),
    KILN_MEMBER("static Object takeNow(long, Object)", TakeNow),
    KILN_MEMBER("static Object range(Object, Object, Object)", NewRange),
    KILN_MEMBER("static Object repeat(Object)", NewEndlessRepeat),
    KILN_MEMBER("static Object repeat(long, Object)", NewRepeat),
    KILN_MEMBER("static Object iterate(Object, Object)", NewIterate),
    KILN_MEMBER("static Object cycle(Object)", NewCycle),
    KILN_MEMBER("static Object iteratorSeq(Object)", IteratorSeq),

    KILN_MEMBER("static Object chunkBuffer(int)", NewChunkBuffer),
    KILN_MEMBER("static void chunkAppend(Object, Object)", ChunkAppend),
    KILN_MEMBER("static Object chunk(Object)", FinishChunk),
    KILN_MEMBER("static Object chunkCons(Object, Object)", ChunkCons),
    KILN_MEMBER("static Object chunkFirst(Object)", ChunkFirst),
    KILN_MEMBER("static Object chunkNext(Object)", ChunkNext),
    KILN_MEMBER("static Object chunkRest(Object)", ChunkRest),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCollectionPrimitivesType, kMembers)};

}  // namespace

KILN_MODULE(Collections, kClasses);

}  // namespace kiln
