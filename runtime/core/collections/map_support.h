// What all maps and sets share: visiting entries, equality, hashes, `conj`, `keys` and `vals`.
#pragma once

#include "runtime/core/collections/shape.h"
#include "runtime/core/collections/vector.h"

namespace kiln {

// A borrowed function of a key and a value, which returns whether to go on.
class EntryVisitor {
 public:
  template <typename Function>
  EntryVisitor(const Function& function)
      : function_(&function), call_([](const void* erased, Value key, Value value) -> bool {
          return (*static_cast<const Function*>(erased))(key, value);
        }) {}

  bool operator()(Value key, Value value) const { return call_(function_, key, value); }

 private:
  const void* function_;
  bool (*call_)(const void*, Value, Value);
};

inline bool IsBuiltInMap(const Type* type) {
  return type->superclass == &kAPersistentMapType && type->kind != TypeKind::kUser;
}

// Visits a map, or any seqable of entries, in order, and returns whether it reached the end.
// A built-in map makes no entry objects for this.
bool VisitEntries(Value map, EntryVisitor visit);
bool VisitArrayMap(Value map, EntryVisitor visit);  // or any shaped map
bool VisitRecord(Value record, EntryVisitor visit);
// These give each item of a set as both key and value.
bool VisitHashed(Value map_or_set, EntryVisitor visit);
bool VisitSorted(Value map_or_set, EntryVisitor visit);

// Equality and hashes under Clojure's rules and under Java's.
bool MapEquiv(Value self, Value other);
bool MapEquals(Value self, Value other);
int64_t MapHashEq(Value self);
int64_t MapHashCode(Value self);
bool SetEquiv(Value self, Value other);
int64_t HashUnordered(Value collection);
int64_t SetHashCode(Value self);

// `conj` of an entry, a pair or a map, by way of the `assoc` slot. It serves transients too.
Value MapConj(Value self, Value addition);
// The same for a persistent map, which takes a built-in map all at once.
Value ConjToPersistentMap(Value self, Value addition);
// `merge-with` of two maps. If `combine` is kAbsent, the later value wins.
Value MergeMaps(Value combine, Value map, Value entries);
Value ReduceMapEntries(Value self, Value function, Value initial);

// The keys or the values of a seq of entries.
struct Projection : Obj {
  Value entries;
  Value whole_map;  // nil once any entry has been dropped
};

extern const Type kKeySeqType, kValSeqType;
Value Keys(Value map);
Value Vals(Value map);
inline bool IsProjection(Value value) { return value.Is(kKeySeqType) || value.Is(kValSeqType); }
inline Value WholeMapOf(Value projection) { return projection.As<Projection>()->whole_map; }

[[noreturn, gnu::cold]] void ThrowDuplicateKey(Value key);
// Throws unless `items` are keys and values in turn.
void CheckPairs(Values items);

extern const Type kAPersistentSetType, kATransientMapType, kATransientSetType;
inline constexpr InterfaceSet kAnyMapInterfaces =
    kIPersistentMap | kMap | kMapEquivalence | kIHashEq | kIFn | kSerializable;
inline constexpr InterfaceSet kAnySetInterfaces =
    kIPersistentSet | kSet | kIHashEq | kIFn | kSerializable;
inline constexpr InterfaceSet kTransientMapInterfaces =
    kITransientMap | kITransientAssociative2 | kIFn;

using Lookup = Value (*)(Value self, Value key, Value fallback);

// The slots for reading a map or a set, persistent or transient.
template <Lookup Find>
constexpr Slots LookupSlots(Slots slots = {}) {
  slots.val_at = slots.get = [](Value self, Value key) { return Find(self, key, kNil); };
  slots.val_at_or = Find;
  slots.contains_key =
      slots.contains = [](Value self, Value key) { return Find(self, key, kAbsent) != kAbsent; };
  return slots;
}

template <Lookup Find>
constexpr Slots MapSlots() {
  return LookupSlots<Find>({.to_string = PrintToString,
                            .equals = MapEquals,
                            .hash_code = MapHashCode,
                            .hasheq = MapHashEq,
                            .meta = MetaOfObj,
                            .cons = MapConj,
                            .equiv = MapEquiv,
                            .iterator = NewSeqIterator,
                            .kvreduce = ReduceMapEntries});
}

template <Lookup Find>
constexpr Slots SetSlots() {
  return LookupSlots<Find>({.to_string = PrintToString,
                            .equals = SetEquiv,
                            .hash_code = SetHashCode,
                            .hasheq = HashUnordered,
                            .meta = MetaOfObj,
                            .equiv = SetEquiv,
                            .iterator = NewSeqIterator});
}

constexpr Type MapType(const char* name, const Slots& slots, InterfaceSet more) {
  return {.name = name,
          .superclass = &kAPersistentMapType,
          .interfaces = kAnyMapInterfaces | kIObj | kIKVReduce | more,
          .slots = &slots,
          .calls = {.invoke1 = Get, .invoke2 = GetOr}};
}

constexpr Type SetType(const char* name, const Slots& slots, InterfaceSet more) {
  return {.name = name,
          .superclass = &kAPersistentSetType,
          .interfaces = kAnySetInterfaces | kIObj | more,
          .slots = &slots,
          .calls = {.invoke1 = Get}};
}

// Programs see the seq of a set as the keys of a map.
constexpr Type SetSeqType(const Slots& slots) {
  Type type = SeqType("clojure.lang.APersistentMap$KeySeq", slots);
  type.public_class = &kKeySeqType;
  return type;
}

constexpr Type TransientMapType(const char* name, const Slots& slots) {
  return {.name = name,
          .superclass = &kATransientMapType,
          .interfaces = kTransientMapInterfaces,
          .slots = &slots,
          .calls = {.invoke1 = Get, .invoke2 = GetOr}};
}

// Array maps.
Value EmptyMap();
// `array-map`: a repeated key keeps its first place and its last value.
Value NewArrayMapByAssoc(Values items);
Value* PlaceInTransientArrayMap(Value transient, Value key);

// Hash maps.
// Where a transient map that began empty, and so owns all its nodes, keeps the value of a key other
// than nil. Null if it has none.
Value* PlaceInOwnMap(Value transient, Value key);

// Hash sets. These give the set itself if it needs no change.
// `(reduce conj set items)` and `(reduce disj set items)`, where both are hash sets.
Value UniteHashSets(Value set, Value items);
Value SubtractHashSets(Value set, Value items);
// The items for which `keeps` is true, which it is asked in their order.
Value FilterHashSet(Value set, Value keeps);

// Sorted collections. A nil comparator means `compare`.
Value NewSortedMap(Value comparator, Values items);
Value NewSortedSet(Value comparator, Values items);

}  // namespace kiln
