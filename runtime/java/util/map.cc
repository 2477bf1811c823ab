// The members of java.util.Map and Map$Entry. They read any implementation, and change the mutable
// ones.
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/hash_map.h"
#include "runtime/java/util/java_table.h"
#include "runtime/java/util/synchronized_view.h"
#include "runtime/java/util/tree_map.h"

namespace kiln {

namespace {

Value NilIfAbsent(Value value) { return value == kAbsent ? kNil : value; }

const JavaTable::Operations& OperationsOf(Value self) {
  const JavaTable* table = JavaTable::Of(self);
  if (table == nullptr) ThrowReadOnly(self);
  return *table->operations;
}

bool IsConcurrent(Value self) {
  const JavaTable* table = JavaTable::Of(self);
  return table != nullptr && table->operations->is_concurrent;
}

// The built-in tables work out `compute` and the like without a call of `get`, `put` or `remove`.
// So these three pass by the overrides of a subclass.
Value StoredOr(Value self, Value key, Value fallback) {
  if (const JavaTable* table = JavaTable::Plain(self)) {
    KILN_TAIL_CALL return table->type->slots->val_at_or(self, key, fallback);
  }
  const auto inherited =
      IsSubclassInstance(self) ? BuiltInTypeOf(self.object)->slots->val_at_or : nullptr;
  return (inherited != nullptr ? inherited : GetOr)(self, key, fallback);
}

Value StoredValue(Value self, Value key) { return InheritedSlot<&Slots::get>(self)(self, key); }

// For kAbsent it removes the key.
void Store(Value self, Value key, Value value) {
  const bool removes = value == kAbsent;
  if (const JavaTable* table = JavaTable::Of(self)) {
    removes ? table->operations->remove(self, key) : table->operations->put(self, key, value);
  } else if (TreeTable* tree = TreeTable::Of(self); tree == nullptr) {
    removes ? JavaMapRemove(self, key) : JavaMapPut(self, key, value);
  } else if (removes) {
    tree->Remove(key);
  } else {
    tree->Put(key, value);
  }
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

constinit const Type kEntrySetType =
    JvmClass({.name = "clojure.lang.APersistentMap$4", .slots = &kEntrySetSlots});
constinit const Type kKeySetType =
    JvmClass({.name = "clojure.lang.APersistentMap$5", .slots = &kKeySetSlots});
constinit const Type kValuesType =
    JvmClass({.name = "clojure.lang.APersistentMap$6", .slots = &kValuesSlots});

Value ViewOf(Value map, TablePart part, const Type& type, Value (*items)(Value)) {
  if (JavaTable* table = JavaTable::Of(map)) return table->View(part);
  if (const TreeTable* tree = TreeTable::Of(map)) return tree->View(part);
  if (TypeOf(map)->kind == TypeKind::kRecord) {  // which gives plain Clojure collections
    return part == TablePart::kValues ? items(map) : HashSetOfItems(items(map));
  }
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

Value JavaMapGet(Value self, Value key) {
  KILN_TAIL_CALL return self.object->type->slots->get(self, key);
}

[[gnu::noinline]] static Value GetOrFromAnyMap(Value self, Value key, Value fallback) {
  KILN_PREFER_OWN(AsIs, "getOrDefault", key, fallback);
  return StoredOr(self, key, fallback);
}

Value JavaMapGetOr(Value self, Value key, Value fallback) {
  if (JavaTable::Plain(self) == nullptr) KILN_TAIL_CALL return GetOrFromAnyMap(self, key, fallback);
  KILN_TAIL_CALL return self.object->type->slots->val_at_or(self, key, fallback);
}

bool JavaMapContainsValue(Value self, Value wanted) {
  KILN_PASS_THROUGH_VIEW(JavaMapContainsValue, wanted);
  KILN_PREFER_OWN(ToBoolean, "containsValue", wanted);
  return !VisitEntries(self,
                       [wanted](Value /*key*/, Value value) { return !Equals(wanted, value); });
}

Value JavaMapKeySet(Value self) {
  if (IsSynchronizedView(self)) {
    return SynchronizedPart(self, WithViewed(self, JavaMapKeySet), kSetType);
  }
  KILN_PREFER_OWN(AsInstanceOf<kSetType>, "keySet");
  return ViewOf(self, TablePart::kKeys, kKeySetType, Keys);
}

Value JavaMapValues(Value self) {
  if (IsSynchronizedView(self)) {
    return SynchronizedPart(self, WithViewed(self, JavaMapValues), kCollectionType);
  }
  KILN_PREFER_OWN(AsInstanceOf<kCollectionType>, "values");
  return ViewOf(self, TablePart::kValues, kValuesType, Vals);
}

Value JavaMapEntrySet(Value self) {
  if (IsSynchronizedView(self)) {
    return SynchronizedPart(self, WithViewed(self, JavaMapEntrySet), kSetType);
  }
  KILN_PREFER_OWN(AsInstanceOf<kSetType>, "entrySet");
  return ViewOf(self, TablePart::kEntries, kEntrySetType, Seq);
}

[[gnu::noinline]] static Value PutInAnyMap(Value self, Value key, Value value) {
  KILN_PREFER_OWN(AsIs, "put", key, value);
  if (const JavaTable* table = JavaTable::Of(self)) {
    return NilIfAbsent(table->operations->put(self, key, value));
  }
  KILN_PASS_THROUGH_VIEW(JavaMapPut, key, value);
  TreeTable* tree = TreeTable::Of(self);
  if (tree == nullptr) ThrowReadOnly(self);
  return NilIfAbsent(tree->Put(key, value));
}

Value JavaMapPut(Value self, Value key, Value value) {
  const JavaTable* table = JavaTable::Plain(self);
  if (table == nullptr) KILN_TAIL_CALL return PutInAnyMap(self, key, value);
  return NilIfAbsent(table->operations->put(self, key, value));
}

void JavaMapPutAll(Value self, Value other) {
  KILN_PASS_THROUGH_VIEW(JavaMapPutAll, other);
  KILN_PREFER_OWN(IgnoreResult, "putAll", other);
  if (JavaTable* table = JavaTable::Of(self)) return table->PutAll(other);
  if (TreeTable::Of(self) == nullptr) ThrowReadOnly(self);
  for (const Value entry : Each(CheckReceiver(other, kMapType)))
    JavaMapPut(self, Key(entry), Val(entry));
}

Value JavaMapRemove(Value self, Value key) {
  if (const JavaTable* table = JavaTable::Plain(self)) {
    return NilIfAbsent(table->operations->remove(self, key));
  }
  KILN_PASS_THROUGH_VIEW(JavaMapRemove, key);
  KILN_PREFER_OWN(AsIs, "remove", key);
  TreeTable* tree = TreeTable::Of(self);
  if (tree == nullptr) return NilIfAbsent(OperationsOf(self).remove(self, key));
  const TableEntry* entry = tree->Remove(key);
  return entry == nullptr ? kNil : entry->value;
}

void JavaMapClear(Value self) {
  KILN_PASS_THROUGH_VIEW(JavaMapClear);
  KILN_PREFER_OWN(IgnoreResult, "clear");
  TreeTable* tree = TreeTable::Of(self);
  if (tree == nullptr) return OperationsOf(self).clear(self);
  tree->Clear();
}

void JavaMapForEach(Value self, Value action) {
  KILN_PASS_THROUGH_VIEW(JavaMapForEach, action);
  KILN_PREFER_OWN(IgnoreResult, "forEach", action);
  const Value entries = JavaMapEntrySet(self);
  const Value iterator = SlotsAs(entries, kSetType).iterator(entries);
  for (const Slots& slots = SlotsAs(iterator, kIteratorType); slots.has_next(iterator);) {
    const Value entry = slots.next(iterator);
    CallFunctional(action, "accept", {{Key(entry), Val(entry)}});
  }
}

Value RecomputeInSteps(Value map, Value key, Remapping remap) {
  const TreeTable* tree = TreeTable::Of(map);
  const uint32_t changes = tree == nullptr ? 0 : tree->changes();
  const Value value = remap(StoredValue(map, key));
  if (tree != nullptr && tree->changes() != changes) ThrowChangedByFunction();
  if (value == kAbsent) return kNil;
  Store(map, key, value.IsNil() ? kAbsent : value);
  return value;
}

namespace {

Value Recompute(Value self, Value key, Remapping remap) {
  const JavaTable* table = JavaTable::Of(self);
  return (table == nullptr ? RecomputeInSteps : table->operations->recompute)(self, key, remap);
}

struct Attempt {
  Value found;  // kAbsent if the key had no entry
  bool succeeded;
};

// Gives the key `value`, or removes it for kAbsent, if `accepts` what it has.
template <typename Predicate>
Attempt ChangeIf(Value self, Value key, Value value, Predicate accepts) {
  const bool is_concurrent = IsConcurrent(self);
  if (is_concurrent && value.IsNil()) ThrowWrongType(value, kObjectType);
  Value found = StoredOr(self, key, kAbsent);
  bool succeeded = accepts(found);
  if (succeeded && is_concurrent) {
    Recompute(self, key, [&](Value old) {
      if (const Value latest = old.IsNil() ? kAbsent : old; latest != found) {
        found = latest;
        succeeded = accepts(found);
      }
      return succeeded ? NilIfAbsent(value) : old;
    });
  } else if (succeeded) {
    Store(self, key, value);
  }
  return {found, succeeded};
}

bool ChangeIfEqual(Value self, Value key, Value expected, Value value) {
  const auto is_expected = [=](Value found) { return found != kAbsent && Equals(found, expected); };
  return ChangeIf(self, key, value, is_expected).succeeded;
}

}  // namespace

Value JavaMapPutIfAbsent(Value self, Value key, Value value) {
  if (const JavaTable* table = JavaTable::Plain(self);
      table != nullptr && table->operations->put_if_absent != nullptr) {
    return NilIfAbsent(table->operations->put_if_absent(self, key, value));
  }
  KILN_PASS_THROUGH_VIEW(JavaMapPutIfAbsent, key, value);
  KILN_PREFER_OWN(AsIs, "putIfAbsent", key, value);
  const auto is_vacant = [](Value found) { return NilIfAbsent(found).IsNil(); };
  return NilIfAbsent(ChangeIf(self, key, value, is_vacant).found);
}

Value JavaMapReplace(Value self, Value key, Value value) {
  KILN_PASS_THROUGH_VIEW(JavaMapReplace, key, value);
  KILN_PREFER_OWN(AsIs, "replace", key, value);
  return NilIfAbsent(ChangeIf(self, key, value, [](Value old) { return old != kAbsent; }).found);
}

bool JavaMapRemoveIfEqual(Value self, Value key, Value expected) {
  KILN_PASS_THROUGH_VIEW(JavaMapRemoveIfEqual, key, expected);
  KILN_PREFER_OWN(ToBoolean, "remove", key, expected);
  return ChangeIfEqual(self, key, expected, kAbsent);
}

bool JavaMapReplaceIfEqual(Value self, Value key, Value expected, Value value) {
  KILN_PASS_THROUGH_VIEW(JavaMapReplaceIfEqual, key, expected, value);
  KILN_PREFER_OWN(ToBoolean, "replace", key, expected, value);
  return ChangeIfEqual(self, key, expected, value);
}

Value JavaMapCompute(Value self, Value key, Value function) {
  KILN_PASS_THROUGH_VIEW(JavaMapCompute, key, function);
  KILN_PREFER_OWN(AsIs, "compute", key, function);
  return Recompute(self, key,
                   [&](Value old) { return CallFunctional(function, "apply", {{key, old}}); });
}

Value JavaMapComputeIfAbsent(Value self, Value key, Value function) {
  KILN_PASS_THROUGH_VIEW(JavaMapComputeIfAbsent, key, function);
  KILN_PREFER_OWN(AsIs, "computeIfAbsent", key, function);
  // A hit takes no lock, and changes nothing. A HashMap may grow even then.
  if (IsConcurrent(self) || JavaTable::Of(self) == nullptr) {
    if (const Value present = StoredValue(self, key); !present.IsNil()) return present;
  }
  return Recompute(self, key, [&](Value old) {
    const Value value = old.IsNil() ? CallFunctional(function, "apply", {{key}}) : old;
    return value.IsNil() && !IsConcurrent(self) ? kAbsent : value;
  });
}

Value JavaMapComputeIfPresent(Value self, Value key, Value function) {
  KILN_PASS_THROUGH_VIEW(JavaMapComputeIfPresent, key, function);
  KILN_PREFER_OWN(AsIs, "computeIfPresent", key, function);
  if (StoredValue(self, key).IsNil()) return kNil;
  return Recompute(self, key, [&](Value old) {
    return old.IsNil() ? kNil : CallFunctional(function, "apply", {{key, old}});
  });
}

Value JavaMapMerge(Value self, Value key, Value value, Value function) {
  KILN_PASS_THROUGH_VIEW(JavaMapMerge, key, value, function);
  KILN_PREFER_OWN(AsIs, "merge", key, value, function);
  if (value.IsNil()) ThrowWrongType(value, kObjectType);
  return Recompute(self, key, [&](Value old) {
    return old.IsNil() ? value : CallFunctional(function, "apply", {{old, value}});
  });
}

Value JavaMapEntryOf(Value key, Value value) {
  return NewFixedEntry(CheckReceiver(key, kObjectType), CheckReceiver(value, kObjectType));
}

Value EntrySetValue(Value self, Value value) {
  KILN_PREFER_OWN(AsIs, "setValue", value);
  return ExchangeEntryValue(self, value);
}

namespace {

constexpr Member kMapMembers[] = {
    KILN_MEMBER("static Map$Entry entry(Object, Object)", JavaMapEntryOf),
    KILN_MEMBER("int size()", CollectionSize),
    KILN_MEMBER("boolean isEmpty()", JavaMapIsEmpty),
    KILN_MEMBER("Object get(Object)", JavaMapGet),
    KILN_MEMBER("Object getOrDefault(Object, Object)", JavaMapGetOr),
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
    KILN_MEMBER("void forEach(BiConsumer)", JavaMapForEach),
    KILN_MEMBER("Object computeIfPresent(Object, BiFunction)", JavaMapComputeIfPresent),
    KILN_MEMBER("void clear()", JavaMapClear),
    KILN_MEMBER("Object compute(Object, BiFunction)", JavaMapCompute),
    KILN_MEMBER("Object computeIfAbsent(Object, Function)", JavaMapComputeIfAbsent),
    KILN_MEMBER("Object merge(Object, Object, BiFunction)", JavaMapMerge),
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
