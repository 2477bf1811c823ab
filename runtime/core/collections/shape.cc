// The shapes that a program discovers as it runs.
//
// Shapes are never collected, so they live outside the collector's heap.
#include <algorithm>

#include "runtime/core/collections/map_support.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/names.h"

namespace kiln {

// `to` has the keys of `from` with `key` added at the end, or removed if it was there.
struct ShapeTransition {
  const Shape* from;  // null for no keys
  Value key;
  const Shape* to;
};

namespace {

// Maps keyed by data, such as the result of `frequencies`, could ask for any number of shapes.
constexpr size_t kMaxTransitions = 8192;
constexpr int kTableBits = 14;
constexpr size_t kTableSize = size_t{1} << kTableBits;

// Open addressing. Readers take no lock: an entry is complete before it is published.
constinit ShapeTransition** table = nullptr;
constinit size_t transition_count = 0;
constinit Mutex table_mutex;

// Keeps the key of each transition alive, and with that every key of every shape.
struct KeptKey {
  Value key;
  const KeptKey* next;
};
constinit const KeptKey* kept_keys = nullptr;

struct OwnedShape {
  Value keys[kMaxArrayMapEntries];
  Shape shape;

  explicit OwnedShape(Values names) : shape({keys, names.size}) {
    std::copy(names.begin(), names.end(), keys);
  }
};

// The transition, or null after setting `vacancy` to where it belongs.
ShapeTransition* Probe(ShapeTransition** slots, const Shape* from, Value key, size_t& vacancy) {
  constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  size_t index =
      (reinterpret_cast<uint64_t>(from) * 31 + key.bits) * kGoldenRatio >> (64 - kTableBits);
  for (;; index = (index + 1) % kTableSize) {
    ShapeTransition* entry = __atomic_load_n(&slots[index], __ATOMIC_ACQUIRE);
    if (entry == nullptr) break;
    if (entry->from == from && entry->key == key) return entry;
  }
  vacancy = index;
  return nullptr;
}

KILN_INLINE ShapeTransition* FindTransition(const Shape* from, Value key) {
  ShapeTransition** slots = __atomic_load_n(&table, __ATOMIC_ACQUIRE);
  size_t vacancy;
  return slots == nullptr ? nullptr : Probe(slots, from, key, vacancy);
}

bool IsTableFull() {
  return __atomic_load_n(&transition_count, __ATOMIC_RELAXED) == kMaxTransitions;
}

// Leads to `to`, or if that is null to a new shape with these keys. Null if the table is full.
ShapeTransition* AddTransition(const Shape* from, Value key, const Shape* to, Values keys) {
  if (IsTableFull()) return nullptr;
  const Locked locked(table_mutex);
  if (table == nullptr) {
    __atomic_store_n(&table, new ShapeTransition*[kTableSize](), __ATOMIC_RELEASE);
  }
  size_t vacancy = 0;
  ShapeTransition* entry = Probe(table, from, key, vacancy);
  if (entry != nullptr || IsTableFull()) return entry;
  kept_keys = GcNew<KeptKey>(key, kept_keys);
  entry = new ShapeTransition{from, key, to != nullptr ? to : &(new OwnedShape(keys))->shape};
  __atomic_store_n(&table[vacancy], entry, __ATOMIC_RELEASE);
  __atomic_fetch_add(&transition_count, 1, __ATOMIC_RELAXED);
  return entry;
}

// The one run-time shape with these keywords, reached by adding them in turn.
const Shape* ShapeOfKeys(Values keys) {
  const Shape* shape = nullptr;
  for (size_t i = 0; i < keys.size; ++i) {
    const ShapeTransition* step = FindTransition(shape, keys[i]);
    if (step == nullptr) step = AddTransition(shape, keys[i], nullptr, {keys.data, i + 1});
    if (step == nullptr) return nullptr;
    shape = step->to;
  }
  return shape;
}

ShapeTransition* DiscoverTransition(const Shape& shape, Value key) {
  const Values old_keys = shape.field_names;
  Value keys[kMaxArrayMapEntries + 1];
  size_t count = std::remove_copy(old_keys.begin(), old_keys.end(), keys, key) - keys;
  if (count == old_keys.size) keys[count++] = key;
  if (count > kMaxArrayMapEntries) return nullptr;
  const Shape* to = ShapeOfKeys({keys, count});
  return to == nullptr ? nullptr : AddTransition(&shape, key, to, {});
}

}  // namespace

const Shape* ShapeOfPairs(Values items) {
  const size_t count = items.size / 2;
  if (count > kMaxArrayMapEntries) return nullptr;
  Value keys[kMaxArrayMapEntries];
  for (size_t i = 0; i < count; ++i) {
    keys[i] = items[2 * i];
    if (!IsKeyword(keys[i])) return nullptr;
  }
  return ShapeOfKeys({keys, count});
}

// A shape keeps its first transition at hand, since most have only one.
const Shape* ShapeToggling(const Shape& shape, Value key) {
  const ShapeTransition* first = __atomic_load_n(&shape.transitions, __ATOMIC_ACQUIRE);
  if (first != nullptr && first->key == key) return first->to;
  if (!IsKeyword(key)) return nullptr;
  ShapeTransition* found = FindTransition(&shape, key);
  if (found == nullptr) found = DiscoverTransition(shape, key);
  if (found == nullptr) return nullptr;
  if (first == nullptr) __atomic_store_n(&shape.transitions, found, __ATOMIC_RELEASE);
  return found->to;
}

}  // namespace kiln
