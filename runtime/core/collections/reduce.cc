// `reduce` and `reduce-kv` over any collection.
#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/host/member.h"

namespace kiln {
namespace {

constexpr Slots kReducedSlots{.deref = [](Value self) { return self.As<Reduced>()->value; }};

// `coll-reduce` and `kv-reduce`, once clojure.core.protocols has been loaded, and until then nil.
constinit Value coll_reduce;
constinit Value kv_reduce;

KILN_INLINE Value ReduceRemaining(Cursor& cursor, Value function, Value initial) {
  Reduction reduction(function, initial);
  while (cursor.Advance() && reduction.Add(cursor.item())) {
  }
  return reduction.Finish();
}

Value ReduceIterator(Value iterator, Value function, Value initial) {
  Reduction reduction(function, initial);
  const Slots& slots = SlotsAs(iterator, kIteratorType);
  while (slots.has_next(iterator) && reduction.Add(slots.next(iterator))) {
  }
  return reduction.Finish();
}

// What is no seq, and a seq of all the keys or values of a map.
[[gnu::noinline]] Value ReduceContainer(Value collection, Value function, Value initial) {
  const Type* type = collection.object->type;
  if (IsSelfReducingJavaCollection(collection)) {
    return type->slots->reduce_init(collection, function, initial);
  }
  if (type == &kPersistentHashSetType) {
    return PersistentTrie(collection).ReduceKeys(function, initial);
  }
  Reduction reduction(function, initial);
  const auto add_key = [&reduction](Value key, Value /*value*/) { return reduction.Add(key); };
  if (type == &kPersistentTreeSetType) {
    VisitSorted(collection, add_key);
  } else if (IsProjection(collection) && IsUserDefined(WholeMapOf(collection))) {
    return ReduceIterator(type->slots->iterator(collection), function, initial);
  } else if (type == &kKeySeqType) {
    VisitEntries(WholeMapOf(collection), add_key);
  } else if (type == &kValSeqType) {
    VisitEntries(WholeMapOf(collection),
                 [&reduction](Value /*key*/, Value value) { return reduction.Add(value); });
  } else if (IsBuiltInMap(type) || type->kind == TypeKind::kRecord) {
    VisitEntries(collection, [&reduction](Value key, Value value) {
      return reduction.Add(NewMapEntry(key, value));
    });
  } else if (type == &kSubVectorType) {
    return ReduceByCursor(collection, function, initial);
  } else if (type->Implements(Interface::kIterable)) {
    return ReduceIterator(type->slots->iterator(collection), function, initial);
  } else if (type->Implements(Interface::kIReduceInit)) {
    ThrowWrongType(collection, kIReduceType);
  } else if (type->Implements(Interface::kSeqable)) {
    return ReduceByCursor(collection, function, initial);
  } else {
    // The seq of a string or an array reduces without making cells.
    const Value seq = Seq(collection);
    if (!seq.IsNil()) return SlotsOf(seq).reduce_init(seq, function, initial);
  }
  return reduction.Finish();
}

[[gnu::noinline]] bool StartsAtContainer(const Cursor& cursor) {
  const Value collection = cursor.collection();
  if (!collection.IsObject()) return false;
  if (IsProjection(collection)) return !WholeMapOf(collection).IsNil();
  return !IsSeq(collection);
}

// A user type, such as an eduction, may hold the head of a lazy seq.
[[gnu::noinline]] bool StartsAtUserIterable(const Cursor& cursor) {
  const Type* type = TypeOf(cursor.collection());
  return type->kind == TypeKind::kUser && type->Implements(Interface::kIterable);
}

[[gnu::noinline]] Value TakeIterator(Cursor& cursor) {
  const auto iterator = SlotsOf(cursor.collection()).iterator;
  return iterator(cursor.TakeCollection());
}

// Whether the protocol CollReduce has a say. It has none about Clojure's own collections.
[[gnu::noinline]] bool IsOpenToExtension(const Cursor& cursor) {
  const Type* type = TypeOf(cursor.collection());
  return type->kind == TypeKind::kUser || type->kind == TypeKind::kRecord ||
         (type != &kNilType && !type->Implements(Interface::kIPersistentCollection));
}

[[gnu::noinline]] Value ReduceByProtocol(Cursor& cursor, Value function, Value initial) {
  return initial == kAbsent ? Invoke(coll_reduce, cursor.TakeCollection(), function)
                            : Invoke(coll_reduce, cursor.TakeCollection(), function, initial);
}

// The collection comes in a cursor and is examined out of line, so that the only copy of a seq's
// head is the one that the cursor overwrites.
[[gnu::noinline]] Value ReduceOther(Cursor& cursor, Value function, Value initial,
                                    bool asks_protocol = true) {
  if (!coll_reduce.IsNil() && asks_protocol && IsOpenToExtension(cursor)) {
    return ReduceByProtocol(cursor, function, initial);
  }
  if (!StartsAtContainer(cursor)) return ReduceRemaining(cursor, function, initial);
  if (StartsAtUserIterable(cursor)) return ReduceIterator(TakeIterator(cursor), function, initial);
  return ReduceContainer(cursor.collection(), function, initial);
}

// For what cannot reduce itself.
[[gnu::noinline]] Value ReduceUnaided(Value function, Value initial, Value collection) {
  Cursor cursor(collection);
  return ReduceOther(cursor, function, initial);
}

// A built-in collection that knows its count has no unrealised part, so its head may be held.
KILN_INLINE bool MayBeLazy(Value collection) {
  return !IsObjectWith(collection, Interface::kCounted) || IsUserDefined(collection);
}

[[gnu::noinline]] Value ReduceOnClearStack(Value function, Value initial, Value collection) {
  ClearStackForTailCall();
  if (IsObjectWith(collection, Interface::kIReduceInit)) {
    KILN_TAIL_CALL return collection.object->type->slots->reduce_init(collection, function,
                                                                      initial);
  }
  KILN_TAIL_CALL return ReduceUnaided(function, initial, collection);
}

[[gnu::noinline]] Value ReduceUnaidedFromFirst(Value function, Value collection) {
  Cursor cursor(collection);
  return ReduceOther(cursor, function, kAbsent);
}

// A reducing function of entries, made of one of keys and values.
struct EntryStep : Object {
  Value function;
};

Value StepOnEntry(Value self, Value total, Value entry) {
  const Value key = Key(entry);
  return Invoke(self.As<EntryStep>()->function, total, key, Val(entry));
}

constinit const Type kEntryStepType = FunctionType("kiln.lang.EntryStep", {.invoke2 = StepOnEntry});

}  // namespace

constinit const Type kReducedType{
    .name = "clojure.lang.Reduced", .interfaces = kIDeref, .slots = &kReducedSlots};

Value NewReduced(Value value) {
  auto* reduced = New<Reduced>(kReducedType);
  reduced->value = value;
  return reduced;
}

Value ReduceByCursor(Value collection, Value function, Value initial) {
  Cursor cursor(collection);
  return ReduceRemaining(cursor, function, initial);
}

Value ReduceWithoutInitial(Value self, Value function) {
  return SlotsOf(self).reduce_init(self, function, kAbsent);
}

Value Reduce(Value function, Value initial, Value collection) {
  if (!MayBeLazy(collection)) {
    if (!collection.object->type->Implements(Interface::kIReduceInit)) {
      KILN_TAIL_CALL return ReduceUnaided(function, initial, collection);
    }
  } else if (!IsSelfReducingJavaCollection(collection) || !coll_reduce.IsNil()) {
    KILN_TAIL_CALL return ReduceOnClearStack(function, initial, collection);
  }
  KILN_TAIL_CALL return collection.object->type->slots->reduce_init(collection, function, initial);
}

Value ReduceFromFirst(Value function, Value collection) {
  if (MayBeLazy(collection)) ClearStackForTailCall();
  if (IsObjectWith(collection, Interface::kIReduce)) {
    KILN_TAIL_CALL return collection.object->type->slots->reduce(collection, function);
  }
  KILN_TAIL_CALL return ReduceUnaidedFromFirst(function, collection);
}

// What has no `kvreduce` is reduced as a collection of entries.
Value ReduceAsEntries(Value collection, Value function, Value initial) {
  if (!IsUserDefined(collection)) return ReduceMapEntries(collection, function, initial);
  auto* step = New<EntryStep>(kEntryStepType);
  step->function = function;
  return Reduce(step, initial, collection);
}

Value ReduceEntries(Value function, Value initial, Value collection) {
  if (Implements(collection, Interface::kIKVReduce)) {
    return SlotsOf(collection).kvreduce(collection, function, initial);
  }
  if (!kv_reduce.IsNil()) return Invoke(kv_reduce, collection, function, initial);
  return ReduceAsEntries(collection, function, initial);
}

// What follows serves clojure.core.protocols, whose methods for Object must not come back to it.

void UseReductionProtocols(Value for_items, Value for_entries) {
  coll_reduce = for_items;
  kv_reduce = for_entries;
}

Value ReduceUnextended(Value collection, Value function, Value initial) {
  Cursor cursor(collection);
  return ReduceOther(cursor, function, initial, false);
}

Value ReduceUnextendedFromFirst(Value collection, Value function) {
  return ReduceUnextended(collection, function, kAbsent);
}

extern const Type kReductionsType;
constinit const Type kReductionsType{.name = "kiln.lang.Reductions"};

namespace {

constexpr Member kReductionsMembers[] = {
    KILN_MEMBER("static void useProtocols(Object, Object)", UseReductionProtocols),
    KILN_MEMBER("static Object items(Object, Object)", ReduceUnextendedFromFirst),
    KILN_MEMBER("static Object items(Object, Object, Object)", ReduceUnextended),
    KILN_MEMBER("static Object entries(Object, Object, Object)", ReduceAsEntries),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kReductionsType, kReductionsMembers)};

}  // namespace

KILN_MODULE(Reductions, kClasses);

}  // namespace kiln
