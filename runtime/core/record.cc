// How a record behaves as a map: its fields in order, and then any other keys.
#include "runtime/core/record.h"

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/murmur.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

// What few records have. Each belongs to one record.
struct Extras {
  Value meta;
  Value others;  // a map that is not empty, or nil
  Value hash;
};

// A view of a record's storage. The hidden field points to Extras, or else is the cached hash.
class Record {
 public:
  explicit Record(Value instance)
      : type_(UserTypeOf(instance)), fields_(instance.As<Instance>()->fields()) {}

  const UserType& type() const { return type_; }
  size_t size() const { return type_.field_names.size; }
  Value key(size_t index) const { return type_.field_names[index]; }
  Value& field(size_t index) const { return fields_[index]; }
  Value meta() const { return extras() == nullptr ? kNil : extras()->meta; }
  Value others() const { return extras() == nullptr ? kNil : extras()->others; }
  Value& cached_hash() const { return extras() == nullptr ? hidden() : extras()->hash; }

  // Only for a new record.
  void SetExtras(Value meta, Value others) const {
    if (meta.IsNil() && others.IsNil()) return;
    hidden().bits =
        reinterpret_cast<uint64_t>(new (AllocateTracked(sizeof(Extras))) Extras{meta, others});
  }

  // size() if `wanted` names no field.
  size_t IndexOf(Value wanted) const {
    size_t index = 0;
    while (index < size() && key(index) != wanted) ++index;
    return index;
  }

  // A copy that has yet to compute its hash.
  KILN_INLINE Value CopyWith(Value meta, Value others) const {
    const size_t count = size();
    auto* copy = NewUncleared<Instance>(type_, (count + kHiddenRecordFields) * sizeof(Value));
    CopyValuesIntoCell(fields_, count, copy->fields());
    copy->fields()[count] = kNil;
    Record(copy).SetExtras(meta, others);
    return copy;
  }

 private:
  Value& hidden() const { return fields_[size()]; }
  Extras* extras() const {
    const Value word = Value::FromBits(__atomic_load_n(&hidden().bits, __ATOMIC_RELAXED));
    return word.IsFixnum() ? nullptr : reinterpret_cast<Extras*>(word.object);
  }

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

Value ValueForPrimitive(const Type* primitive, Value value, Conversion conversion) {
  const FieldStorage* storage = kFieldStorage;
  while (storage->primitive != primitive) ++storage;
  if (conversion == Conversion::kNone || storage->convert == nullptr) {
    return CheckReceiver(value, *storage->box);
  }
  if (!IsNumber(value)) ThrowWrongType(value, kNumberType);
  return storage->convert(value);
}

KILN_INLINE Value ValueForField(const UserType& type, size_t index, Value value,
                                Conversion conversion) {
  const Type* primitive = index < type.field_types.size ? type.field_types[index] : nullptr;
  return primitive == nullptr ? value : ValueForPrimitive(primitive, value, conversion);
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
  const Record record(self);
  const size_t index = record.IndexOf(key);
  if (index == record.size()) {
    return record.CopyWith(record.meta(), Assoc(record.others(), key, value));
  }
  const Value result = record.CopyWith(record.meta(), record.others());
  Record(result).field(index) = ValueForField(record.type(), index, value, Conversion::kNumeric);
  return result;
}

// Without one of its fields, a record is a record no more.
Value WithoutKey(Value self, Value key) {
  const Record record(self);
  if (record.IndexOf(key) < record.size()) {
    return Dissoc(WithMeta(Conj(EmptyMap(), self), record.meta()), key);
  }
  return record.CopyWith(record.meta(), NilIfEmpty(Dissoc(record.others(), key)));
}

// Unlike other maps, a record takes a vector of more than two items.
Value WithEntries(Value self, Value addition) {
  if (IsVector(addition)) return WithEntry(self, Nth(addition, 0), Nth(addition, 1));
  return MapConj(self, addition);
}

Value WithMetadata(Value self, Value meta) {
  const Record record(self);
  return record.CopyWith(meta, record.others());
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
  for (size_t i = 0; i < record.size(); ++i) {
    sum += HashOfEntry(record.key(i).As<Keyword>()->hash, record.field(i));
  }
  for (Value entry : Each(record.others())) sum += HashOfEntry(Hash(Key(entry)), Val(entry));
  const int32_t hash =
      murmur::HashCollection(sum, EntryCount(self)) ^ SlotMethodsOf(record.type()).name_hash;
  __atomic_store_n(&record.cached_hash().bits, Fixnum(hash).bits, __ATOMIC_RELAXED);
  return hash;
}

// Returns whether that took every entry.
bool FillFromShapedMap(const Record& record, Value map) {
  const Slots& slots = SlotsOf(map);
  int64_t taken = 0;
  for (size_t i = 0; i < record.size(); ++i) {
    const Value value = slots.val_at_or(map, record.key(i), kAbsent);
    taken += value != kAbsent;
    record.field(i) =
        ValueForField(record.type(), i, value == kAbsent ? kNil : value, Conversion::kNone);
  }
  return taken == slots.count(map);
}

// As on the JVM, a record cannot replace what makes it a map.
constexpr Slots RecordSlots() {
  Slots slots = kTrampolines;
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

Value RecordWithExtras(Value record, Value meta, Value others) {
  return Record(record).CopyWith(meta, others);
}

Value RecordOtherKeys(Value record) { return Record(record).others(); }

bool VisitRecord(Value record, EntryVisitor visit) {
  const Record parts(record);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!visit(parts.key(i), parts.field(i))) return false;
  }
  CheckStack();  // The constructor takes any map for the other keys, even a record.
  return parts.others().IsNil() || VisitEntries(parts.others(), visit);
}

bool IsCustomRecord(const UserType& type) {
  const Values names = type.field_names;
  return type.kind == TypeKind::kUser && names.size >= kCustomRecordFields &&
         names[names.size - 1] == KILN_KEYWORD("__hasheq");
}

Values CustomRecordDefaults(size_t omitted) {
  static constinit const Value defaults[kCustomRecordFields] = {kNil, kNil, Fixnum(0), Fixnum(0)};
  return Values(defaults).From(kCustomRecordFields - (omitted == 2 || omitted == 4 ? omitted : 0));
}

static Value CustomRecordFromMap(const UserType& type, Value map) {
  GcVector<Value> fields;
  for (size_t i = 0; i < type.field_names.size - kCustomRecordFields; ++i) {
    fields.push_back(Get(map, type.field_names[i]));
    map = Dissoc(map, type.field_names[i]);
  }
  fields.insert(fields.end(), {kNil, NilIfEmpty(map)});
  return InstanceFromFields(type, fields);
}

Value InstanceFromFields(const UserType& type, Values fields) {
  GcVector<Value> completed;
  if (IsCustomRecord(type)) {
    const Values defaults = CustomRecordDefaults(type.field_names.size - fields.size);
    completed.assign(fields.begin(), fields.end());
    completed.insert(completed.end(), defaults.begin(), defaults.end());
    fields = completed;
  }
  if (fields.size != type.field_names.size) {
    ThrowNew(kRuntimeExceptionType, "%s has %zu fields, but got %zu", type.name,
             type.field_names.size, fields.size);
  }
  const Value instance = type.kind == TypeKind::kRecord
                             ? NewFixedInstance(type, fields.size + kHiddenRecordFields)
                             : NewInstance(type, fields.size);
  for (size_t i = 0; i < fields.size; ++i) {
    instance.As<Instance>()->fields()[i] = ValueForField(type, i, fields[i], Conversion::kNumeric);
  }
  return instance;
}

Value RecordFromMap(Value type, Value map) {
  if (AsClass(CheckReceiver(type, kClassType))->kind != TypeKind::kRecord) {
    const auto* other = static_cast<const UserType*>(AsClass(type));
    if (IsUserType(other) && IsCustomRecord(*other)) return CustomRecordFromMap(*other, map);
    ThrowNew(kIllegalArgumentExceptionType, "%s is not a record class", AsClass(type)->name);
  }
  const auto& record_type = *static_cast<const UserType*>(AsClass(type));
  const Value result =
      NewFixedInstance(record_type, record_type.field_names.size + kHiddenRecordFields);
  const Record record(result);
  if (TypeOf(map)->kind == TypeKind::kShape && FillFromShapedMap(record, map)) return result;
  for (size_t i = 0; i < record.size(); ++i) {
    record.field(i) = ValueForField(record_type, i, Get(map, record.key(i)), Conversion::kNone);
    map = Dissoc(map, record.key(i));
  }
  record.SetExtras(kNil, NilIfEmpty(map));
  return result;
}

}  // namespace kiln
