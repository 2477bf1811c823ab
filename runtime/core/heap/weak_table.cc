// Writing to a WeakTable, and its part in a collection.
#include "runtime/core/heap/weak_table.h"

#include <gc.h>
#include <gc_mark.h>

#include <algorithm>
#include <bit>

#include "runtime/core/memory.h"

namespace kiln {
namespace {

constexpr size_t kLeastCapacity = 512;

constinit Mutex write_mutex;  // of all tables
constinit WeakTable* first_table = nullptr;
constinit bool keeps_everything = false;

}  // namespace

Value WeakTable::Intern(Value object) {
  const Locked locked(write_mutex);
  const Value known =
      Find(hash_of_(object), [&](Value other) { return are_alike_(object, other); });
  if (!known.IsNil()) return known;
  if (cells_ == nullptr || 2 * cells_->used >= cells_->capacity) MakeRoom();
  Insert(*cells_, object);
  return object;
}

void WeakTable::Insert(Cells& cells, Value object) const {
  size_t index = HomeOf(hash_of_(object));
  while (!LoadShared(cells.At(index)).IsNil()) ++index;
  __atomic_store_n(&cells.At(index).bits, object.bits, __ATOMIC_RELEASE);
  ++cells.used;
}

// The new size follows what is alive, so the table shrinks too.
void WeakTable::MakeRoom() {
  const bool is_first = cells_ == nullptr;
  const Values old = is_first ? Values() : Values(cells_->begin(), cells_->capacity);
  const size_t alive = std::count_if(
      old.begin(), old.end(), [](const Value& entry) { return LoadShared(entry).IsObject(); });
  const size_t capacity = std::max(kLeastCapacity, std::bit_ceil(3 * alive));
  auto* fresh = static_cast<Cells*>(Allocate(sizeof(Cells) + capacity * sizeof(Value)));
  fresh->capacity = capacity;
  for (const Value& entry : old) {
    if (const Value object = LoadShared(entry); object.IsObject()) Insert(*fresh, object);
  }
  __atomic_store_n(&cells_, fresh, __ATOMIC_RELEASE);
  if (!is_first) return;
  next_ = first_table;
  __atomic_store_n(&first_table, this, __ATOMIC_RELEASE);
}

void WeakTable::KeepEverything() { __atomic_store_n(&keeps_everything, true, __ATOMIC_RELAXED); }

void WeakTable::Unmark() {
  for (const WeakTable* table = first_table; table != nullptr; table = table->next_) {
    GC_clear_mark_bit(table->cells_);
  }
}

// The marker does not scan a cell that is marked already.
size_t WeakTable::HideFromMarker() {
  size_t bytes = 0;
  for (const WeakTable* table = first_table; table != nullptr; table = table->next_) {
    if (!keeps_everything) GC_set_mark_bit(table->cells_);
    bytes += table->cells_->capacity * sizeof(Value);
  }
  return bytes;
}

void WeakTable::RemoveUnmarked() {
  for (const WeakTable* table = first_table; table != nullptr; table = table->next_) {
    for (Value& entry : *table->cells_) {
      const bool is_in_heap = entry.IsObject() && GC_is_heap_ptr(entry.object) != 0;
      if (is_in_heap && GC_is_marked(entry.object) == 0) entry = kCollected;
    }
  }
}

}  // namespace kiln
