// The entries and views of java.util's hashed tables.
#include "runtime/java/util/java_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/core/collections/vector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/collection.h"

namespace kiln {
namespace {

struct CopiedEntry : TableEntry {
  JavaTable* table;
};

bool SameEntry(Value self, Value other) {
  CheckStack();
  return Implements(other, Interface::kMapEntry) && Equals(Key(self), Key(other)) &&
         Equals(Val(self), Val(other));
}

void AppendEntry(TextBuilder& text, Value entry, Value map = kAbsent) {
  CheckStack();
  const auto append = [&](Value part) {
    part == map ? text.AppendAscii("(this Map)") : text.AppendValue(part);
  };
  append(Key(entry));
  text.AppendAscii("=");
  append(Val(entry));
}

constexpr Slots kEntrySlots{.to_string =
                                [](Value self) {
                                  TextBuilder text;
                                  AppendEntry(text, self);
                                  return text.Finish();
                                },
                            .equals = SameEntry,
                            .hash_code =
                                [](Value self) {
                                  CheckStack();
                                  return HashCode(Key(self)) ^ HashCode(Val(self));
                                },
                            .key = [](Value self) { return self.As<TableEntry>()->key; },
                            .val = [](Value self) { return self.As<TableEntry>()->value; }};

constexpr Type EntryType(const char* name) {
  return {.name = name, .interfaces = kMapEntry, .slots = &kEntrySlots};
}

constinit const Type kFixedEntryType = EntryType("java.util.KeyValueHolder");
constinit const Type kCopiedEntryType =
    EntryType("java.util.concurrent.ConcurrentHashMap$MapEntry");

template <typename Entry>
Entry* NewEntry(const Type& type, Value key, Value value) {
  auto* entry = New<Entry>(type);
  entry->key = key;
  entry->value = value;
  return entry;
}

struct TableView : Object {
  Value table;
  TablePart part;
};

constexpr Slots kValuesSlots{
    .to_string = JavaCollectionToString,
    .count = [](Value self) { return JavaTable::CountOf(self.As<TableView>()->table); },
    .iterator =
        [](Value self) {
          return IteratorOfTable(self.As<TableView>()->table, self.As<TableView>()->part);
        }};

constexpr Slots kSetViewSlots = [] {
  Slots slots = kValuesSlots;
  slots.equals = SetEquiv;
  slots.hash_code = SetHashCode;
  slots.contains = [](Value self, Value item) {
    const auto* view = self.As<TableView>();
    if (view->part == TablePart::kKeys) return Contains(view->table, item);
    if (!Implements(item, Interface::kMapEntry)) return false;
    const Value value = GetOr(view->table, Key(item), kAbsent);
    return value != kAbsent && Equals(value, Val(item));
  };
  return slots;
}();

constinit const Type kKeySetType =
    JvmClass({.name = "java.util.HashMap$KeySet", .slots = &kSetViewSlots});
constinit const Type kEntrySetType =
    JvmClass({.name = "java.util.HashMap$EntrySet", .slots = &kSetViewSlots});
constinit const Type kValuesType =
    JvmClass({.name = "java.util.HashMap$Values", .slots = &kValuesSlots});

}  // namespace

constinit const Type kTableEntryType = EntryType("java.util.HashMap$Node");
constinit const Type kTableIteratorType{.name = "kiln.lang.TableIterator"};

TableEntry* NewTableEntry(Value key, Value value) {
  return NewEntry<TableEntry>(kTableEntryType, key, value);
}

Value NewFixedEntry(Value key, Value value) {
  return NewEntry<TableEntry>(kFixedEntryType, key, value);
}

Value ExchangeEntryValue(Value entry, Value value) {
  if (entry.Is(kCopiedEntryType)) {
    JavaTable* table = entry.As<CopiedEntry>()->table;
    table->operations->put(table, Key(entry), value);
  } else if (!entry.Is(kTableEntryType)) {
    ThrowReadOnly(entry);
  }
  return std::exchange(entry.As<TableEntry>()->value, Published(value));
}

[[gnu::noinline]] static int64_t HashCodeOfVector(Value key) {
  CheckStack();
  auto* vector = key.As<FlatVector>();
  uint32_t hash = 1;
  for (int64_t i = 0; i < vector->count; ++i) hash = 31 * hash + HashCodeOfKey(vector->items()[i]);
  return hash;
}

// This and OtherKeysEqual need no frame for a vector of small longs.
int64_t HashCodeOfOtherKey(Value key) {
  if (key.IsSmall(SmallKind::kInteger) || key.IsChar()) return key.AsSmallInteger();
  if (!IsFlatVector(key)) KILN_TAIL_CALL return HashCode(key);
  uint32_t hash = 1;
  for (const Value item : Values(key.As<FlatVector>()->items(), key.As<FlatVector>()->count)) {
    if (!item.IsFixnum()) KILN_TAIL_CALL return HashCodeOfVector(key);
    hash = 31 * hash + HashCodeOfFixnum(item);
  }
  return hash;
}

// The two have the same count.
[[gnu::noinline]] static bool VectorKeysEqual(Value key, Value other) {
  CheckStack();
  auto* own = key.As<FlatVector>();
  return std::equal(own->items(), own->items() + own->count, other.As<FlatVector>()->items(),
                    [](Value a, Value b) { return KeysEqual(a, b); });
}

// The two are not the same word.
bool OtherKeysEqual(Value key, Value other) {
  if (key.IsFixnum()) return false;
  if (IsString(key) && IsString(other)) KILN_TAIL_CALL return StringsEqual(key, other);
  if (!IsFlatVector(key) || !IsFlatVector(other)) KILN_TAIL_CALL return Equals(key, other);
  auto* own = key.As<FlatVector>();
  auto* others = other.As<FlatVector>();
  if (own->count != others->count) return false;
  for (int64_t i = 0; i < own->count; ++i) {
    if (own->items()[i] == others->items()[i]) continue;
    if (own->items()[i].IsFixnum()) return false;
    KILN_TAIL_CALL return VectorKeysEqual(key, other);
  }
  return true;
}

// Threads that race can take a count below zero.
int64_t JavaTable::CountOf(Value self) {
  return std::max<int64_t>(self.As<JavaTable>()->operations->count(self), 0);
}

JavaTable* JavaTable::BehindKeys(Value value) {
  return value.Is(kKeySetType) ? value.As<TableView>()->table.As<JavaTable>() : nullptr;
}

void JavaTable::PutAll(Value map) {
  operations->reserve(this, Count(CheckReceiver(map, kMapType)));
  if (Plain(map) != nullptr) {
    const Value iterator = IteratorOfTable(map, TablePart::kEntries);
    for (const Slots& slots = SlotsOf(iterator); slots.has_next(iterator);) {
      const auto* entry = slots.next(iterator).As<TableEntry>();
      operations->put(this, entry->key, entry->value);
    }
    return;
  }
  VisitEntries(map, [this](Value key, Value value) {
    operations->put(this, key, value);
    return true;
  });
}

Value JavaTable::View(TablePart part) {
  static constexpr const Type* kTypes[] = {&kKeySetType, &kValuesType, &kEntrySetType};
  auto* view = New<TableView>(*kTypes[static_cast<int>(part)]);
  view->table = this;
  view->part = part;
  return view;
}

Value JavaTable::PartOfCopy(TablePart part, Value key, Value value) {
  if (part != TablePart::kEntries) return part == TablePart::kKeys ? key : value;
  auto* entry = NewEntry<CopiedEntry>(kCopiedEntryType, key, value);
  entry->table = this;
  return entry;
}

void TableIterator::RemoveLast() {
  const Value key = std::exchange(last_key, kAbsent);
  if (key == kAbsent) ThrowNew(kIllegalStateExceptionType, "There is no item to remove");
  CheckUnchanged();
  table->operations->remove_in_order(table, key);
  expected_changes = table->changes;
}

Value JavaMapToString(Value self) {
  TextBuilder text;
  text.AppendAscii("{");
  const char* separator = "";
  for (Cursor cursor(self); cursor.Advance(); separator = ", ") {
    text.AppendAscii(separator);
    AppendEntry(text, cursor.item(), self);
  }
  text.AppendAscii("}");
  return text.Finish();
}

Array* NewBuckets(int64_t capacity) {
  if (capacity < 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Illegal initial capacity: %ld", capacity);
  }
  const uint64_t count = std::bit_ceil<uint64_t>(std::min(capacity, kMaxCapacity));
  return Published(NewArray(kObjectArrayType, static_cast<int64_t>(count)));
}

}  // namespace kiln
