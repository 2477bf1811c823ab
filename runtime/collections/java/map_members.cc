// The members of java.util.Map and Map$Entry. They read any implementation, and change the mutable
// ones.
#include <utility>

#include "runtime/collections/java/hash_table.h"
#include "runtime/collections/java/mutable_list.h"
#include "runtime/collections/java/own_method.h"
#include "runtime/collections/java/tree_table.h"
#include "runtime/collections/map_support.h"
#include "runtime/host/member.h"

namespace kiln {
namespace {

Value AsSet(Value result) { return CheckCast(result, kSetType); }
Value AsCollection(Value result) { return CheckCast(result, kCollectionType); }
Value NilIfAbsent(Value value) { return value == kAbsent ? kNil : value; }

HashTable* ExpectTable(Value self) {
  HashTable* table = HashTable::Of(self);
  if (table == nullptr) ThrowReadOnly(self);
  return table;
}

// The keys, values or entries of an immutable map, in its order.
struct MapView : Object {
  Value map;
  Value (*items)(Value map);
};

constexpr Slots kValuesSlots{
    .to_string = JavaCollectionToString,
    .count = [](Value self) { return Count(self.As<MapView>()->map); },
    .iterator =
        [](Value self) {
          return NewSeqIterator(self.As<MapView>()->items(self.As<MapView>()->map));
        }};

constexpr Slots SetViewSlots(bool (*contains)(Value, Value)) {
  Slots slots = kValuesSlots;
  slots.equals = SetEquiv;
  slots.hash_code = SetHashCode;
  slots.contains = contains;
  return slots;
}

constexpr Slots kKeySetSlots =
    SetViewSlots([](Value self, Value key) { return Contains(self.As<MapView>()->map, key); });
constexpr Slots kEntrySetSlots = SetViewSlots([](Value self, Value entry) {
  if (!Implements(entry, Interface::kMapEntry)) return false;
  const Value value = GetOr(self.As<MapView>()->map, Key(entry), kAbsent);
  return value != kAbsent && Equals(value, Val(entry));
});

constinit const Type kEntrySetType{
    .name = "clojure.lang.APersistentMap$1", .interfaces = kSet, .slots = &kEntrySetSlots};
constinit const Type kKeySetType{
    .name = "clojure.lang.APersistentMap$2", .interfaces = kSet, .slots = &kKeySetSlots};
constinit const Type kValuesType{
    .name = "clojure.lang.APersistentMap$3", .interfaces = kCollection, .slots = &kValuesSlots};

Value ViewOf(Value map, TablePart part, const Type& type, Value (*items)(Value)) {
  if (HashTable* table = HashTable::Of(map)) return table->View(part);
  if (const TreeTable* tree = TreeTable::Of(map)) return tree->View(part);
  auto* view = New<MapView>(type);
  view->map = map;
  view->items = items;
  return view;
}

}  // namespace

bool JavaMapIsEmpty(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isEmpty");
  return CollectionSize(self) == 0;
}

Value JavaMapGet(Value self, Value key) { return SlotsOf(self).get(self, key); }

bool JavaMapContainsValue(Value self, Value wanted) {
  KILN_PREFER_OWN(ToBoolean, "containsValue", wanted);
  return !VisitEntries(self,
                       [wanted](Value /*key*/, Value value) { return !Equals(wanted, value); });
}

Value JavaMapKeySet(Value self) {
  KILN_PREFER_OWN(AsSet, "keySet");
  return ViewOf(self, TablePart::kKeys, kKeySetType, Keys);
}

Value JavaMapValues(Value self) {
  KILN_PREFER_OWN(AsCollection, "values");
  return ViewOf(self, TablePart::kValues, kValuesType, Vals);
}

Value JavaMapEntrySet(Value self) {
  KILN_PREFER_OWN(AsSet, "entrySet");
  return ViewOf(self, TablePart::kEntries, kEntrySetType, Seq);
}

Value JavaMapPut(Value self, Value key, Value value) {
  KILN_PREFER_OWN(AsIs, "put", key, value);
  TreeTable* tree = TreeTable::Of(self);
  return NilIfAbsent(tree != nullptr ? tree->Put(key, value) : ExpectTable(self)->Put(key, value));
}

Value JavaMapPutIfAbsent(Value self, Value key, Value value) {
  const HashTable::Lock lock(HashTable::Of(self));
  const Value present = JavaMapGet(self, key);
  return present.IsNil() ? JavaMapPut(self, key, value) : present;
}

Value JavaMapReplace(Value self, Value key, Value value) {
  const HashTable::Lock lock(HashTable::Of(self));
  return Contains(self, key) ? JavaMapPut(self, key, value) : kNil;
}

void JavaMapPutAll(Value self, Value other) {
  KILN_PREFER_OWN(IgnoreResult, "putAll", other);
  if (TreeTable::Of(self) == nullptr) return ExpectTable(self)->PutAll(other);
  for (const Value entry : Each(CheckReceiver(other, kMapType)))
    JavaMapPut(self, Key(entry), Val(entry));
}

Value JavaMapRemove(Value self, Value key) {
  KILN_PREFER_OWN(AsIs, "remove", key);
  TreeTable* tree = TreeTable::Of(self);
  const TableEntry* entry = tree != nullptr ? tree->Remove(key) : ExpectTable(self)->Remove(key);
  return entry == nullptr ? kNil : entry->value;
}

void JavaMapClear(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "clear");
  TreeTable* tree = TreeTable::Of(self);
  if (tree == nullptr) return ExpectTable(self)->Clear();
  while (const TableEntry* first = tree->Nearest(kAbsent, true, true)) tree->Remove(first->key);
}

bool JavaMapRemoveIfEqual(Value self, Value key, Value expected) {
  const HashTable::Lock lock(HashTable::Of(self));
  const bool matches = Contains(self, key) && Equals(JavaMapGet(self, key), expected);
  if (matches) JavaMapRemove(self, key);
  return matches;
}

bool JavaMapReplaceIfEqual(Value self, Value key, Value expected, Value value) {
  const HashTable::Lock lock(HashTable::Of(self));
  const bool matches = Contains(self, key) && Equals(JavaMapGet(self, key), expected);
  if (matches) JavaMapPut(self, key, value);
  return matches;
}

void JavaMapForEach(Value self, Value action) {
  for (const Value entry : Each(self)) CallFunctional(action, "accept", {{Key(entry), Val(entry)}});
}

namespace {

// Replaces the value of `key` by what `compute` makes of it, or of nil. A nil result removes it.
template <typename Function>
Value Recompute(Value self, Value key, Function compute) {
  HashTable* table = HashTable::Of(self);
  const HashTable::Lock lock(table);
  if (table == nullptr || table->IsConcurrent()) {
    const Value value = compute(JavaMapGet(self, key));
    value.IsNil() ? JavaMapRemove(self, key) : JavaMapPut(self, key, value);
    return value;
  }
  table->GrowIfCrowded();
  TableEntry* entry = table->Find(key);
  const uint32_t changes = table->changes();
  const Value value = compute(entry == nullptr ? kNil : entry->value);
  if (table->changes() != changes) {
    ThrowNew(kConcurrentModificationExceptionType, "The function changed the map");
  }
  if (value.IsNil()) {
    table->Remove(key);
  } else if (entry == nullptr) {
    table->PutFirst(key, value);
  } else {
    entry->value = value;
  }
  return value;
}

}  // namespace

Value JavaMapCompute(Value self, Value key, Value function) {
  return Recompute(self, key,
                   [&](Value old) { return CallFunctional(function, "apply", {{key, old}}); });
}

Value JavaMapComputeIfAbsent(Value self, Value key, Value function) {
  return Recompute(self, key, [&](Value old) {
    return old.IsNil() ? CallFunctional(function, "apply", {{key}}) : old;
  });
}

Value JavaMapComputeIfPresent(Value self, Value key, Value function) {
  const HashTable::Lock lock(HashTable::Of(self));
  return JavaMapGet(self, key).IsNil() ? kNil : JavaMapCompute(self, key, function);
}

Value JavaMapMerge(Value self, Value key, Value value, Value function) {
  CheckReceiver(value, kObjectType);
  return Recompute(self, key, [&](Value old) {
    return old.IsNil() ? value : CallFunctional(function, "apply", {{old, value}});
  });
}

Value JavaMapEntryOf(Value key, Value value) { return NewTableEntry(key, value); }

Value EntrySetValue(Value self, Value value) {
  KILN_PREFER_OWN(AsIs, "setValue", value);
  if (!self.Is(kTableEntryType)) ThrowReadOnly(self);
  return std::exchange(self.As<TableEntry>()->value, value);
}

namespace {

constexpr Member kMapMembers[] = {
    KILN_MEMBER("static Map$Entry entry(Object, Object)", JavaMapEntryOf),
    KILN_MEMBER("int size()", CollectionSize),
    KILN_MEMBER("boolean isEmpty()", JavaMapIsEmpty),
    KILN_MEMBER("Object get(Object)", JavaMapGet),
    KILN_MEMBER("Object getOrDefault(Object, Object)", GetOr),
    KILN_MEMBER("boolean containsKey(Object)", Contains),
    KILN_MEMBER("boolean containsValue(Object)", JavaMapContainsValue),
    KILN_MEMBER("Set keySet()", JavaMapKeySet),
    KILN_MEMBER("Collection values()", JavaMapValues),
    KILN_MEMBER("Set entrySet()", JavaMapEntrySet),
    KILN_MEMBER("Object put(Object, Object)", JavaMapPut),
    KILN_MEMBER("Object putIfAbsent(Object, Object)", JavaMapPutIfAbsent),
    KILN_MEMBER("Object replace(Object, Object)", JavaMapReplace),
    KILN_MEMBER("void putAll(Map)", JavaMapPutAll),
    KILN_MEMBER("Object remove(Object)", JavaMapRemove),
    KILN_MEMBER("boolean remove(Object, Object)", JavaMapRemoveIfEqual),
    KILN_MEMBER("boolean replace(Object, Object, Object)", JavaMapReplaceIfEqual),
    KILN_MEMBER("void forEach(Object)", JavaMapForEach),
    KILN_MEMBER("Object computeIfPresent(Object, Object)", JavaMapComputeIfPresent),
    KILN_MEMBER("void clear()", JavaMapClear),
    KILN_MEMBER("Object compute(Object, Object)", JavaMapCompute),
    KILN_MEMBER("Object computeIfAbsent(Object, Object)", JavaMapComputeIfAbsent),
    KILN_MEMBER("Object merge(Object, Object, Object)", JavaMapMerge),
};
constexpr Member kEntryMembers[] = {
    KILN_MEMBER("Object getKey()", Key),
    KILN_MEMBER("Object getValue()", Val),
    KILN_MEMBER("Object setValue(Object)", EntrySetValue),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kMapType, kMapMembers),
                                  KILN_CLASS(kMapEntryType, kEntryMembers)};

}  // namespace

KILN_MODULE(JavaMaps, kClasses);

}  // namespace kiln
