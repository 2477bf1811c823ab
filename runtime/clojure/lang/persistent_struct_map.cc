// Struct maps, the forerunners of records: maps whose first keys are fixed by a shared basis.
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"

namespace kiln {

extern const Type kStructMapType, kStructBasisType;

namespace {

struct Basis : Object {
  Value blank;  // an array map from each key to nil
};

struct StructMap : Obj {
  Basis* basis;
  Value fixed;   // an array map with the keys of the basis
  Value others;  // a hash map
};

StructMap* NewBlank(Basis* basis) {
  auto* map = New<StructMap>(kStructMapType);
  map->basis = basis;
  map->fixed = basis->blank;
  map->others = NewHashMap({});
  return map;
}

Value FindInStruct(Value self, Value key, Value fallback) {
  const auto* map = self.As<StructMap>();
  const Value value = GetOr(map->fixed, key, kAbsent);
  return value != kAbsent ? value : GetOr(map->others, key, fallback);
}

Value StructWith(Value self, Value key, Value value) {
  auto* copy = CopyOf<StructMap>(self);
  Value& part = Contains(copy->fixed, key) ? copy->fixed : copy->others;
  part = Assoc(part, key, value);
  return copy;
}

Value StructWithout(Value self, Value key) {
  auto* copy = CopyOf<StructMap>(self);
  if (Contains(copy->fixed, key)) ThrowNew(kRuntimeExceptionType, "Can't remove struct key");
  copy->others = Dissoc(copy->others, key);
  return copy;
}

Value StructSeq(Value self) {
  GcVector<Value> entries;
  for (Value part : {self.As<StructMap>()->fixed, self.As<StructMap>()->others}) {
    for (Value entry : Each(part)) entries.push_back(entry);
  }
  return NewArraySeq(entries);
}

constexpr Slots StructSlots() {
  Slots slots = MapSlots<FindInStruct>();
  slots.with_meta = CopyWithMeta<StructMap>;
  slots.count = [](Value self) {
    return Count(self.As<StructMap>()->fixed) + Count(self.As<StructMap>()->others);
  };
  slots.seq = StructSeq;
  slots.empty = [](Value self) -> Value { return NewBlank(self.As<StructMap>()->basis); };
  slots.entry_at = [](Value self, Value key) {
    const Value entry = FindEntry(self.As<StructMap>()->fixed, key);
    return entry.IsNil() ? FindEntry(self.As<StructMap>()->others, key) : entry;
  };
  slots.assoc = StructWith;
  slots.without = StructWithout;
  return slots;
}

constexpr Slots kStructSlots = StructSlots();

}  // namespace

constinit const Type kStructBasisType = JvmClass({.name = "clojure.lang.PersistentStructMap$Def"});
constinit const Type kStructMapType =
    MapType("clojure.lang.PersistentStructMap", kStructSlots, kNoInterfaces);

Value NewStructBasis(Value keys) {
  GcVector<Value> items;
  Value seen = NewHashSet({});
  for (Value key : Each(keys)) {
    if (Contains(seen, key)) ThrowDuplicateKey(key);
    seen = Conj(seen, key);
    items.insert(items.end(), {key, kNil});
  }
  if (items.empty()) ThrowNew(kIllegalArgumentExceptionType, "Must supply keys");
  auto* basis = New<Basis>(kStructBasisType);
  basis->blank = NewArrayMapByAssoc(items);
  return basis;
}

// `values` go to the keys of the basis, in order.
Value NewStruct(Value basis, Value values) {
  StructMap* map = NewBlank(Expect<Basis>(basis, kStructBasisType));
  Value keys = Keys(map->fixed);
  for (Value value : Each(values)) {
    if (keys.IsNil()) {
      ThrowNew(kIllegalArgumentExceptionType, "Too many arguments to struct constructor");
    }
    map->fixed = Assoc(map->fixed, First(keys), value);
    keys = Next(keys);
  }
  return map;
}

Value StructBasisOf(Value self) { return self.As<StructMap>()->basis; }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object createSlotMap(Object)", NewStructBasis),
    KILN_MEMBER("static PersistentStructMap construct(Object, Object)", NewStruct),
    KILN_MEMBER("Object basis()", StructBasisOf),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kStructMapType, kMembers),
                                  KILN_CLASS(kStructBasisType)};

}  // namespace

KILN_MODULE(StructMaps, kClasses);

}  // namespace kiln
