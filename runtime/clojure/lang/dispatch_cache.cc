// Writing to a DispatchCache.
#include "runtime/clojure/lang/dispatch_cache.h"

#include "runtime/core/memory.h"
#include "runtime/core/sync.h"

namespace kiln {
namespace {

using Entry = DispatchCache::Entry;
using Table = DispatchCache::Table;

constexpr size_t kInitialCapacity = 16;
// Up to this size a table grows to keep each key at its home, where finding it takes no guesswork.
constexpr size_t kLargestSparseCapacity = 256;

// Writes are rare and short, so all caches share one lock.
constinit Mutex write_mutex;

Table* NewTable(size_t capacity) {
  auto* table = static_cast<Table*>(Allocate(sizeof(Table) + capacity * sizeof(Entry)));
  table->mask = capacity - 1;
  return table;
}

void Insert(Table& table, uint64_t key, Value function) {
  size_t index = table.HomeOf(key);
  for (; !table.entries()[index].function.IsNil(); index = (index + 1) & table.mask) {
    if (table.entries()[index].key == key) return;
  }
  table.entries()[index].key = key;
  StoreShared(table.entries()[index].function, function);
  ++table.used;
}

bool IsHomeTaken(Table& table, uint64_t key) {
  const Entry& home = table.entries()[table.HomeOf(key)];
  return !home.function.IsNil() && home.key != key;
}

Table* Doubled(Table& table) {
  Table* larger = NewTable(2 * (table.mask + 1));
  for (const Entry& entry : Span<Entry>(table.entries(), table.mask + 1)) {
    if (!entry.function.IsNil()) Insert(*larger, entry.key, entry.function);
  }
  return larger;
}

}  // namespace

void DispatchCache::Add(Table* snapshot, uint64_t key, Value function) {
  const Locked locked(write_mutex);
  if (snapshot != table_) return;
  Table* table = 2 * table_->used > table_->mask ? Doubled(*table_) : table_;
  while (table->mask + 1 < kLargestSparseCapacity && IsHomeTaken(*table, key)) {
    table = Doubled(*table);
  }
  Insert(*table, key, function);
  __atomic_store_n(&table_, table, __ATOMIC_RELEASE);
}

void DispatchCache::Clear() {
  Table* empty = NewTable(kInitialCapacity);
  const Locked locked(write_mutex);
  __atomic_store_n(&table_, empty, __ATOMIC_RELEASE);
}

}  // namespace kiln
