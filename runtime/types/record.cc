// How a record behaves as a map: its fields in order, and then any other keys.
#include "runtime/types/record.h"

#include "runtime/collections/map_support.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/murmur.h"
#include "runtime/core/sync.h"
#include "runtime/types/user_slots.h"

namespace kiln {
namespace {

// A view of a record's storage.
class Record {
 public:
  explicit Record(Value instance)
      : type_(UserTypeOf(instance)), fields_(instance.As<Instance>()->fields()) {}

  const UserType& type() const { return type_; }
  size_t size() const { return type_.field_names.size; }
  Value key(size_t index) const { return type_.field_names[index]; }
  Value& field(size_t index) const { return fields_[index]; }
  Value& meta() const { return fields_[size()]; }
  Value& others() const { return fields_[size() + 1]; }  // a map that is not empty, or nil
  Value& cached_hash() const { return fields_[size() + 2]; }

  // size() if `wanted` names no field.
  size_t IndexOf(Value wanted) const {
    size_t index = 0;
    while (index < size() && key(index) != wanted) ++index;
    return index;
  }

  // A copy that has yet to compute its hash.
  Value Copy() const {
    const Value copy = NewInstance(type_, size() + kHiddenRecordFields);
    for (size_t i = 0; i + 1 < size() + kHiddenRecordFields; ++i) {
      copy.As<Instance>()->fields()[i] = fields_[i];
    }
    return copy;
  }

 private:
  const UserType& type_;
  Value* fields_;
};

// How a primitive field stores a value. `convert` takes any number, and is null for the others.
struct FieldStorage {
  const Type* primitive;
  const Type* box;
  Value (*convert)(Value number) = nullptr;
};

constexpr FieldStorage kFieldStorage[] = {
    {&kPrimitiveLong, &kLongType, [](Value number) { return BoxLong(ToLong(number)); }},
    {&kPrimitiveDouble, &kDoubleType, [](Value number) { return BoxDouble(ToDouble(number)); }},
    {&kPrimitiveInt, &kIntegerType, [](Value number) { return BoxInt(ToInt(number)); }},
    {&kPrimitiveFloat, &kFloatType, [](Value number) { return BoxFloat(ToFloat(number)); }},
    {&kPrimitiveShort, &kShortType, [](Value number) { return BoxShort(ToShort(number)); }},
    {&kPrimitiveByte, &kByteType, [](Value number) { return BoxByte(ToByte(number)); }},
    {&kPrimitiveChar, &kCharacterType},
    {&kPrimitiveBoolean, &kBooleanType},
};

// On the JVM `assoc` converts between kinds of number, and `map->Name` does not.
enum class Conversion : uint8_t { kNone, kNumeric };

Value ValueForField(const UserType& type, size_t index, Value value, Conversion conversion) {
  const Type* primitive = index < type.field_types.size ? type.field_types[index] : nullptr;
  if (primitive == nullptr) return value;
  const FieldStorage* storage = kFieldStorage;
  while (storage->primitive != primitive) ++storage;
  if (conversion == Conversion::kNone || storage->convert == nullptr) {
    return CheckReceiver(value, *storage->box);
  }
  if (!IsNumber(value)) ThrowWrongType(value, kNumberType);
  return storage->convert(value);
}

Value NilIfEmpty(Value map) { return Count(map) == 0 ? kNil : map; }

Value RecordSeq(Value self) {
  const Record record(self);
  GcVector<Value> entries;
  entries.reserve(record.size());
  for (size_t i = 0; i < record.size(); ++i) {
    entries.push_back(NewMapEntry(record.key(i), record.field(i)));
  }
  for (Value entry : Each(record.others())) entries.push_back(entry);
  return Seq(NewVector(entries));
}

Value ValueAtOr(Value self, Value key, Value fallback) {
  const Record record(self);
  const size_t index = record.IndexOf(key);
  return index < record.size() ? record.field(index) : GetOr(record.others(), key, fallback);
}

Value EntryAt(Value self, Value key) {
  const Value value = ValueAtOr(self, key, kAbsent);
  return value == kAbsent ? kNil : NewMapEntry(key, value);
}

Value WithEntry(Value self, Value key, Value value) {
  const Value result = Record(self).Copy();
  const Record record(result);
  if (const size_t index = record.IndexOf(key); index < record.size()) {
    record.field(index) = ValueForField(record.type(), index, value, Conversion::kNumeric);
  } else {
    record.others() = Assoc(record.others(), key, value);
  }
  return result;
}

// Without one of its fields, a record is a record no more.
Value WithoutKey(Value self, Value key) {
  const Record record(self);
  if (record.IndexOf(key) < record.size()) {
    return Dissoc(WithMeta(Conj(EmptyMap(), self), record.meta()), key);
  }
  const Value result = record.Copy();
  Record(result).others() = NilIfEmpty(Dissoc(record.others(), key));
  return result;
}

// Unlike other maps, a record takes a vector of more than two items.
Value WithEntries(Value self, Value addition) {
  if (IsVector(addition)) return WithEntry(self, Nth(addition, 0), Nth(addition, 1));
  return MapConj(self, addition);
}

Value WithMetadata(Value self, Value meta) {
  const Value result = Record(self).Copy();
  Record(result).meta() = meta;
  return result;
}

bool RecordsEquiv(Value self, Value other) {
  if (self == other) return true;
  if (!other.Is(UserTypeOf(self))) return false;
  CheckStack();
  const Record a(self);
  const Record b(other);
  for (size_t i = 0; i < a.size(); ++i) {
    if (!Equiv(a.field(i), b.field(i))) return false;
  }
  return Equiv(a.others(), b.others());
}

uint32_t EntryHash(Value key, Value value) {
  const auto ordered = static_cast<uint32_t>(31 * (31 + Hash(key)) + Hash(value));
  return murmur::HashCollection(ordered, 2);
}

int64_t EntryCount(Value self) {
  const Record record(self);
  return static_cast<int64_t>(record.size()) + Count(record.others());
}

// The hash of the equivalent map, mixed with the class's name.
int64_t RecordHash(Value self) {
  const Record record(self);
  if (const Value cached = LoadShared(record.cached_hash()); cached.IsFixnum()) {
    return cached.AsFixnum();
  }
  CheckStack();
  uint32_t sum = 0;
  for (size_t i = 0; i < record.size(); ++i) sum += EntryHash(record.key(i), record.field(i));
  for (Value entry : Each(record.others())) sum += EntryHash(Key(entry), Val(entry));
  const int32_t hash =
      murmur::HashCollection(sum, EntryCount(self)) ^ SlotMethodsOf(record.type()).name_hash;
  __atomic_store_n(&record.cached_hash().bits, Fixnum(hash).bits, __ATOMIC_RELAXED);
  return hash;
}

// As on the JVM, a record cannot replace what makes it a map.
constexpr Slots RecordSlots() {
  Slots slots = user_slots::Trampolines();
  slots.equals = MapEquals;
  slots.hash_code = MapHashCode;
  slots.hasheq = RecordHash;
  slots.meta = [](Value self) { return Record(self).meta(); };
  slots.with_meta = WithMetadata;
  slots.count = EntryCount;
  slots.seq = RecordSeq;
  slots.cons = WithEntries;
  slots.empty = [](Value self) -> Value {
    ThrowNew(kUnsupportedOperationExceptionType, "Can't create empty: %s", UserTypeOf(self).name);
  };
  slots.equiv = RecordsEquiv;
  constexpr Slots kLookups = LookupSlots<ValueAtOr>();
  slots.val_at = slots.get = kLookups.val_at;
  slots.val_at_or = kLookups.val_at_or;
  slots.contains_key = kLookups.contains_key;
  slots.entry_at = EntryAt;
  slots.assoc = WithEntry;
  slots.without = WithoutKey;
  slots.iterator = NewSeqIterator;
  return slots;
}

}  // namespace

constinit const Slots kRecordSlots = RecordSlots();

Value InstanceFromFields(const UserType& type, Values fields) {
  if (fields.size != type.field_names.size) {
    ThrowNew(kRuntimeExceptionType, "%s has %zu fields, but got %zu", type.name,
             type.field_names.size, fields.size);
  }
  const size_t hidden = type.kind == TypeKind::kRecord ? kHiddenRecordFields : 0;
  const Value instance = NewInstance(type, fields.size + hidden);
  for (size_t i = 0; i < fields.size; ++i) {
    instance.As<Instance>()->fields()[i] = ValueForField(type, i, fields[i], Conversion::kNumeric);
  }
  return instance;
}

Value RecordFromMap(Value type, Value map) {
  if (AsClass(CheckReceiver(type, kClassType))->kind != TypeKind::kRecord) {
    ThrowNew(kIllegalArgumentExceptionType, "%s is not a record class", AsClass(type)->name);
  }
  const auto& record_type = *static_cast<const UserType*>(AsClass(type));
  const Value result = NewInstance(record_type, record_type.field_names.size + kHiddenRecordFields);
  const Record record(result);
  for (size_t i = 0; i < record.size(); ++i) {
    record.field(i) = ValueForField(record_type, i, Get(map, record.key(i)), Conversion::kNone);
    map = Dissoc(map, record.key(i));
  }
  record.others() = NilIfEmpty(map);
  return result;
}

}  // namespace kiln
