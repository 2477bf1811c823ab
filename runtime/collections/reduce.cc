// `reduce` and `reduce-kv` over any collection.
#include "runtime/collections/map_support.h"

namespace kiln {
namespace {

constexpr Slots kReducedSlots{.deref = [](Value self) { return self.As<Reduced>()->value; }};

KILN_INLINE Value ReduceRemaining(Cursor& cursor, Value function, Value initial) {
  Reduction reduction(function, initial);
  while (cursor.Advance() && reduction.Add(cursor.item())) {
  }
  return reduction.Finish();
}

bool IsBuiltInMap(const Type* type) { return type->superclass == &kAPersistentMapType; }

// What is no seq, and a seq of all the keys or values of a map.
[[gnu::noinline]] Value ReduceContainer(Value collection, Value function, Value initial) {
  const Type* type = collection.object->type;
  Reduction reduction(function, initial);
  const auto add_key = [&reduction](Value key, Value /*value*/) { return reduction.Add(key); };
  if (type == &kPersistentHashSetType) {
    VisitHashed(collection, add_key);
  } else if (type == &kPersistentTreeSetType) {
    VisitSorted(collection, add_key);
  } else if (type == &kKeySeqType) {
    VisitEntries(WholeMapOf(collection), add_key);
  } else if (type == &kValSeqType) {
    VisitEntries(WholeMapOf(collection),
                 [&reduction](Value /*key*/, Value value) { return reduction.Add(value); });
  } else if (IsBuiltInMap(type)) {
    VisitEntries(collection, [&reduction](Value key, Value value) {
      return reduction.Add(NewMapEntry(key, value));
    });
  } else if (type->Implements(Interface::kIterable)) {
    const Value iterator = type->slots->iterator(collection);
    const Slots& slots = SlotsAs(iterator, kIteratorType);
    while (slots.has_next(iterator) && reduction.Add(slots.next(iterator))) {
    }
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
  if (collection.Is(kKeySeqType) || collection.Is(kValSeqType)) {
    return !WholeMapOf(collection).IsNil();
  }
  return !IsSeq(collection);
}

// The collection comes in a cursor and is examined out of line, so that the only copy of a seq's
// head is the one that the cursor overwrites.
[[gnu::noinline]] Value ReduceOther(Cursor& cursor, Value function, Value initial) {
  if (StartsAtContainer(cursor)) return ReduceContainer(cursor.collection(), function, initial);
  return ReduceRemaining(cursor, function, initial);
}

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
  if (collection.IsObject() && collection.object->type->Implements(Interface::kIReduceInit)) {
    return collection.object->type->slots->reduce_init(collection, function, initial);
  }
  Cursor cursor(collection);
  return ReduceOther(cursor, function, initial);
}

Value ReduceFromFirst(Value function, Value collection) {
  if (collection.IsObject() && collection.object->type->Implements(Interface::kIReduce)) {
    return collection.object->type->slots->reduce(collection, function);
  }
  Cursor cursor(collection);
  return ReduceOther(cursor, function, kAbsent);
}

Value ReduceEntries(Value function, Value initial, Value collection) {
  if (Implements(collection, Interface::kIKVReduce)) {
    return SlotsOf(collection).kvreduce(collection, function, initial);
  }
  return ReduceMapEntries(collection, function, initial);
}

}  // namespace kiln
