// What all maps and sets share.
#include "runtime/core/collections/map_support.h"

#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

template <bool (*Same)(Value, Value)>
[[gnu::noinline]] bool SameEntriesAsUserMap(Value self, Value other) {
  if (CollectionSize(other) != Count(self)) return false;
  const Slots& slots = SlotsOf(other);
  return VisitEntries(self, [&slots, other](Value key, Value value) {
    return slots.contains_key(other, key) && Same(value, slots.get(other, key));
  });
}

template <bool (*Same)(Value, Value)>
bool SameEntries(Value self, Value other) {
  if (self == other) return true;
  if (!Implements(other, Interface::kMap)) return false;
  CheckStack();
  if (IsUserDefined(other)) return SameEntriesAsUserMap<Same>(self, other);
  if (Count(self) != Count(other)) return false;
  return VisitEntries(self, [other](Value key, Value value) {
    const Value theirs = GetOr(other, key, kAbsent);
    return theirs != kAbsent && Same(value, theirs);
  });
}

template <typename AnyCursor>
KILN_INLINE bool ContainsAll(Value set, Value items) {
  for (AnyCursor cursor(items); cursor.Advance();) {
    if (!Contains(set, cursor.item())) return false;
  }
  return true;
}

bool SameMembers(Value self, Value other) {
  if (self == other) return true;
  if (!Implements(other, Interface::kSet)) return false;
  CheckStack();
  if (IsUserDefined(other)) {
    return CollectionSize(other) == Count(self) && ContainsAll<IteratorCursor>(self, other);
  }
  if (Count(self) != Count(other)) return false;
  if (!other.Is(kPersistentHashSetType)) return ContainsAll<Cursor>(self, other);
  return VisitHashed(other, [self](Value item, Value /*same*/) { return Contains(self, item); });
}

[[gnu::noinline]] bool SameUnlessIncomparable(bool (*same)(Value, Value), Value self, Value other) {
  try {
    return same(self, other);
  } catch (const Thrown& thrown) {
    const bool is_java = !Implements(self, Interface::kIPersistentCollection);
    if (IsInstance(thrown.value(), kClassCastExceptionType) ||
        (is_java && IsInstance(thrown.value(), kNullPointerExceptionType))) {
      return false;
    }
    throw;
  }
}

// Looking up a key of the wrong class can throw. A sorted collection takes that to mean that the
// two differ, and so does one of java.util. The others pass the exception on.
template <bool (*Same)(Value, Value)>
KILN_INLINE bool SameByLookup(Value self, Value other) {
  const bool forgives =
      Implements(self, Interface::kSorted) || !Implements(self, Interface::kIPersistentCollection);
  return forgives && !IsUserDefined(self) ? SameUnlessIncomparable(Same, self, other)
                                          : Same(self, other);
}

template <typename AnyCursor>
KILN_INLINE int64_t HashInAnyOrder(Value collection) {
  CheckStack();
  uint32_t sum = 0;
  uint32_t count = 0;
  for (AnyCursor cursor(collection); cursor.Advance(); ++count) sum += Hash(cursor.item());
  return murmur::HashCollection(sum, count);
}

// MapConj of what is no plain pair.
[[gnu::noinline]] Value ConjOther(Value self, Value addition) {
  const auto add = [&self](Value key, Value value) {
    self = SlotsOf(self).assoc(self, key, value);
    return true;
  };
  if (IsVector(addition)) {
    if (Count(addition) != 2) {
      ThrowNew(kIllegalArgumentExceptionType, "Vector arg to map conj must be a pair");
    }
    add(Nth(addition, 0), Nth(addition, 1));
  } else if (Implements(addition, Interface::kMapEntry)) {
    add(Key(addition), Val(addition));
  } else {
    VisitEntries(addition, add);
  }
  return self;
}

Value Project(const Type& type, Value entries, Value whole_map) {
  if (entries.IsNil()) return kNil;
  auto* seq = New<Projection>(type);
  seq->entries = entries;
  seq->whole_map = whole_map;
  return seq;
}

Value EntriesOf(Value projection) {
  CheckStack();  // They may be a projection too.
  return projection.As<Projection>()->entries;
}

// The keys or the values of a user's map, from its own iterator.
struct PartIterator : Object {
  Value entries;
  Value (*part)(Value entry);
};

constexpr Slots kPartIteratorSlots{
    .next =
        [](Value self) {
          const auto* iterator = self.As<PartIterator>();
          return iterator->part(SlotsOf(iterator->entries).next(iterator->entries));
        },
    .has_next =
        [](Value self) {
          const Value entries = self.As<PartIterator>()->entries;
          return SlotsOf(entries).has_next(entries);
        }};
constinit const Type kPartIteratorType{.name = "clojure.lang.APersistentMap$KeySeq$1",
                                       .interfaces = kIterator,
                                       .slots = &kPartIteratorSlots};

template <Value (*Part)(Value entry)>
constexpr Slots kProjectionSlots = [] {
  Slots slots = SeqSlots<Projection>(
      [](Value self) { return Part(First(EntriesOf(self))); },
      [](Value self) { return Project(*self.object->type, Next(EntriesOf(self)), kNil); });
  slots.iterator = [](Value self) -> Value {
    const Value map = WholeMapOf(self);
    if (!IsUserDefined(map)) return NewSeqIterator(self);
    const Value entries = CheckReceiver(SlotsOf(map).iterator(map), kIteratorType);
    auto* iterator = New<PartIterator>(kPartIteratorType);
    iterator->entries = entries;
    iterator->part = Part;
    return iterator;
  };
  return slots;
}();

}  // namespace

constinit const Type kAPersistentMapType{.name = "clojure.lang.APersistentMap",
                                         .superclass = &kAFnType,
                                         .interfaces = kAnyMapInterfaces};
constinit const Type kAPersistentSetType{.name = "clojure.lang.APersistentSet",
                                         .superclass = &kAFnType,
                                         .interfaces = kAnySetInterfaces};
constinit const Type kATransientMapType{.name = "clojure.lang.ATransientMap",
                                        .superclass = &kAFnType,
                                        .interfaces = kTransientMapInterfaces};
constinit const Type kATransientSetType{.name = "clojure.lang.ATransientSet",
                                        .superclass = &kAFnType,
                                        .interfaces = kITransientSet | kIFn};
constinit const Type kKeySeqType =
    SeqType("clojure.lang.APersistentMap$KeySeq", kProjectionSlots<Key>);
constinit const Type kValSeqType =
    SeqType("clojure.lang.APersistentMap$ValSeq", kProjectionSlots<Val>);

Value Keys(Value map) { return Project(kKeySeqType, Seq(map), IsMap(map) ? map : kNil); }
Value Vals(Value map) { return Project(kValSeqType, Seq(map), IsMap(map) ? map : kNil); }

bool VisitEntries(Value map, EntryVisitor visit) {
  const Type* type = TypeOf(map);
  if (type->kind == TypeKind::kShape || type == &kPersistentArrayMapType) {
    return VisitArrayMap(map, visit);
  }
  if (type == &kPersistentHashMapType) return VisitHashed(map, visit);
  if (type == &kPersistentTreeMapType) return VisitSorted(map, visit);
  if (type->kind == TypeKind::kRecord) return VisitRecord(map, visit);
  for (Cursor cursor(map); cursor.Advance();) {
    if (!visit(Key(cursor.item()), Val(cursor.item()))) return false;
  }
  return true;
}

bool MapEquiv(Value self, Value other) {
  if (IsMap(other) && !Implements(other, Interface::kMapEquivalence)) return false;
  return SameByLookup<SameEntries<Equiv>>(self, other);
}

bool MapEquals(Value self, Value other) { return SameByLookup<SameEntries<Equals>>(self, other); }

int64_t MapHashEq(Value self) {
  if (KILN_UNLIKELY(IsUserDefined(self))) return HashUnorderedIterable(self);
  CheckStack();
  uint32_t sum = 0;
  uint32_t count = 0;
  VisitEntries(self, [&](Value key, Value value) {
    sum += HashOfEntry(HashInLine(key), value);
    ++count;
    return true;
  });
  return murmur::HashCollection(sum, count);
}

int64_t MapHashCode(Value self) {
  CheckStack();
  uint32_t sum = 0;
  VisitEntries(self, [&sum](Value key, Value value) {
    sum += static_cast<uint32_t>(HashCode(key) ^ HashCode(value));
    return true;
  });
  return static_cast<int32_t>(sum);
}

bool SetEquiv(Value self, Value other) { return SameByLookup<SameMembers>(self, other); }

int64_t HashUnordered(Value collection) { return HashInAnyOrder<Cursor>(collection); }
int64_t HashUnorderedIterable(Value collection) {
  return HashInAnyOrder<IteratorCursor>(collection);
}

int64_t SetHashCode(Value self) {
  CheckStack();
  uint32_t sum = 0;
  for (Cursor cursor(self); cursor.Advance();) sum += HashCode(cursor.item());
  return static_cast<int32_t>(sum);
}

Value MapConj(Value self, Value addition) {
  if (!IsPair(addition)) KILN_TAIL_CALL return ConjOther(self, addition);
  const Value* pair = addition.As<FlatVector>()->items();
  return self.object->type->slots->assoc(self, pair[0], pair[1]);
}

Value ConjToPersistentMap(Value self, Value addition) {
  if (addition.IsObject() && IsBuiltInMap(addition.object->type)) {
    return MergeMaps(kAbsent, self, addition);
  }
  KILN_TAIL_CALL return MapConj(self, addition);
}

Value ReduceMapEntries(Value self, Value function, Value initial) {
  Reduction reduction(function, initial);
  VisitEntries(self, [&reduction](Value key, Value value) { return reduction.Add(key, value); });
  return reduction.Finish();
}

void ThrowDuplicateKey(Value key) {
  ThrowNew(kIllegalArgumentExceptionType, "Duplicate key: %s",
           key.IsNil() ? "null" : StrText(key).c_str());
}

void CheckPairs(Values items) {
  if (items.size % 2 == 0) return;
  const Value key = items[items.size - 1];
  ThrowNew(kIllegalArgumentExceptionType, "No value supplied for key: %s",
           key.IsNil() ? "null" : StrText(key).c_str());
}

}  // namespace kiln
