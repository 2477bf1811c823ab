// The shapes that a program discovers as it runs.
//
// Shapes are never collected, so they live outside the collector's heap.
#include <algorithm>
#include <vector>

#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

// A hash table that only grows. Readers take no lock: an entry is complete before it is published.
template <typename Entry>
class Table {
 public:
  KILN_INLINE const Entry* Find(uint64_t fingerprint, const auto& matches) const {
    const Buckets* buckets = __atomic_load_n(&buckets_, __ATOMIC_ACQUIRE);
    if (buckets == nullptr) return nullptr;
    for (size_t index = fingerprint >> 32;; ++index) {
      const Entry* entry =
          __atomic_load_n(&buckets->entries[index & buckets->mask], __ATOMIC_ACQUIRE);
      if (entry == nullptr || (entry->fingerprint == fingerprint && matches(*entry))) return entry;
    }
  }

  // The caller holds `discovery_mutex`.
  const Entry* Add(const Entry* entry) {
    if (buckets_ == nullptr || 2 * count_ > buckets_->mask) Grow();
    buckets_->Put(entry);
    ++count_;
    return entry;
  }

 private:
  struct Buckets {
    size_t mask;
    std::vector<const Entry*> entries;
    const Buckets* outgrown;  // which a reader may still be in

    void Put(const Entry* entry) {
      size_t index = entry->fingerprint >> 32;
      while (entries[index & mask] != nullptr) ++index;
      __atomic_store_n(&entries[index & mask], entry, __ATOMIC_RELEASE);
    }
  };

  void Grow() {
    constexpr size_t kFirstSize = 512;
    const size_t size = buckets_ == nullptr ? kFirstSize : 2 * buckets_->entries.size();
    auto* larger = new Buckets{size - 1, std::vector<const Entry*>(size), buckets_};
    if (buckets_ != nullptr) {
      for (const Entry* entry : buckets_->entries) {
        if (entry != nullptr) larger->Put(entry);
      }
    }
    __atomic_store_n(&buckets_, larger, __ATOMIC_RELEASE);
  }

  Buckets* buckets_ = nullptr;
  size_t count_ = 0;
};

template <typename AnyShape>
struct Discovered {
  uint64_t fingerprint;
  AnyShape shape;
};

constinit Table<Discovered<Shape>> array_map_shapes;
constinit Table<Discovered<HashedShape>> hash_map_shapes;
constinit Table<ShapeTransition> transitions;
constinit Mutex discovery_mutex;

// Maps keyed by data, such as the results of `frequencies`, could ask for any number of shapes. A
// fixed limit would leave none for the maps that come later. So once an allowance is spent,
// requests are granted by lot, at odds that halve as more is spent: a shape in steady use soon
// wins.
constexpr size_t kCostOfEntry = 4;  // and one for each key that it keeps alive
constexpr size_t kAllowance = 32768;
constexpr size_t kCostThatHalvesOdds = 2048;
constinit size_t spent = 0;

bool MayDiscover() {
  const size_t cost = __atomic_load_n(&spent, __ATOMIC_RELAXED);
  if (cost < kAllowance) return true;
  static constinit thread_local uint64_t lot = 0;
  lot = (lot + 1) * kGoldenRatio;
  return lot < UINT64_MAX >> std::min<size_t>((cost - kAllowance) / kCostThatHalvesOdds, 63);
}

void Spend(size_t keys) { __atomic_fetch_add(&spent, kCostOfEntry + keys, __ATOMIC_RELAXED); }

// What differs between the two kinds of shape.
struct ForArrayMaps {
  using Kind = Shape;
  static constexpr size_t kMaxKeys = kMaxArrayMapEntries;
  static constexpr auto& kTable = array_map_shapes;

  static uint64_t Mix(uint64_t fingerprint, Value key) {
    return (fingerprint + key.bits) * kGoldenRatio;
  }
  static bool HasKeys(const Shape& shape, const EntryRow& row) {
    for (size_t i = 0; i < row.count; ++i) {
      if (shape.field_names[i] != row.key(i)) return false;
    }
    return true;
  }
  static bool Arrange(const EntryRow& row, Value* keys) {
    for (size_t i = 0; i < row.count; ++i) {
      if (row.FindWord(row.key(i)) < i) return false;
      keys[i] = row.key(i);
    }
    return true;
  }
};

struct ForHashMaps {
  using Kind = HashedShape;
  static constexpr size_t kMaxKeys = kMaxShapeKeys;
  static constexpr auto& kTable = hash_map_shapes;

  // The same for any order.
  static uint64_t Mix(uint64_t fingerprint, Value key) {
    const uint64_t spread = key.bits * kGoldenRatio;
    return fingerprint + (spread ^ spread >> 32) * kGoldenRatio;
  }
  static bool HasKeys(const HashedShape& shape, const EntryRow& row) {
    uint64_t seen = 0;
    for (size_t i = 0; i < row.count; ++i) seen |= uint64_t{1} << shape.PlaceOf(row.key(i));
    return seen == (uint64_t{1} << row.count) - 1;
  }
  // False if two keys have one hash, since their order then depends on the map's history.
  static bool Arrange(const EntryRow& row, Value* keys) {
    const auto hash = [&row](size_t index) { return row.key(index).As<Keyword>()->hash; };
    for (size_t i = 0; i < row.count; ++i) {
      size_t place = 0;
      for (size_t other = 0; other < row.count; ++other) {
        if (other == i) continue;
        if (hash(other) == hash(i)) return false;
        place += PrecedesInTrie(hash(other), hash(i));
      }
      keys[place] = row.key(i);
    }
    return true;
  }
};

template <typename For>
KILN_INLINE uint64_t FingerprintOf(const EntryRow& row, bool has_meta) {
  uint64_t fingerprint = has_meta ? kGoldenRatio : 0;
  for (size_t i = 0; i < row.count; ++i) fingerprint = For::Mix(fingerprint, row.key(i));
  return fingerprint;
}

template <typename For>
KILN_INLINE const typename For::Kind* FindShape(const EntryRow& row, bool has_meta) {
  const auto* found = For::kTable.Find(FingerprintOf<For>(row, has_meta), [&](const auto& entry) {
    return entry.shape.field_names.size == row.count && entry.shape.has_meta == has_meta &&
           For::HasKeys(entry.shape, row);
  });
  return found == nullptr ? nullptr : &found->shape;
}

// Null if the keys make no shape.
template <typename For>
[[gnu::noinline]] const typename For::Kind* DiscoverShape(const EntryRow& given, bool has_meta) {
  // A copy, since threads that race on a transient may change its keys, and even repeat one.
  Value copied[For::kMaxKeys];
  for (size_t i = 0; i < given.count; ++i) {
    copied[i] = given.key(i);
    if (!IsKeyword(copied[i])) return nullptr;
  }
  const EntryRow row = EntryRow::OfItems({copied, given.count});
  Value keys[For::kMaxKeys];
  if (!For::Arrange(row, keys)) return nullptr;
  const Locked locked(discovery_mutex);
  if (const auto* known = FindShape<For>(row, has_meta)) return known;
  auto* kept_keys = static_cast<Value*>(AllocateRoot(row.count * sizeof(Value)));
  std::copy_n(keys, row.count, kept_keys);
  using Kind = typename For::Kind;
  auto* entry =
      new Discovered<Kind>{FingerprintOf<For>(row, has_meta), Kind({kept_keys, row.count})};
  entry->shape.has_meta = has_meta;
  Spend(row.count);
  return &For::kTable.Add(entry)->shape;
}

template <typename For>
KILN_INLINE const typename For::Kind* ShapeOfRow(const EntryRow& row, bool has_meta) {
  if (row.count > For::kMaxKeys) return nullptr;
  const auto* known = FindShape<For>(row, has_meta);
  return known != nullptr || !MayDiscover() ? known : DiscoverShape<For>(row, has_meta);
}

uint64_t FingerprintOfChange(const Shape& shape, Value change) {
  return (reinterpret_cast<uint64_t>(&shape) * 31 + change.bits) * kGoldenRatio;
}

KILN_INLINE const ShapeTransition* FindTransition(const Shape& shape, Value change) {
  return transitions.Find(FingerprintOfChange(shape, change), [&](const ShapeTransition& entry) {
    return entry.from == &shape && entry.change == change;
  });
}

// The keys that a change adds or removes.
Values KeysOfChange(const Value& change) {
  if (change == kMetadataChange) return {};
  if (IsKeyword(change)) return {&change, 1};
  return static_cast<const Shape*>(AsClass(change))->field_names;
}

const Shape* DiscoverShapeAfter(const Shape& shape, Value change) {
  const Values old_keys = shape.field_names;
  Value keys[2 * kMaxShapeKeys];
  size_t count = std::remove_copy(old_keys.begin(), old_keys.end(), keys, change) - keys;
  for (const Value key : KeysOfChange(change)) {
    if (PlaceIn(shape, key) == old_keys.size) keys[count++] = key;
  }
  const bool has_meta = shape.has_meta != (change == kMetadataChange);
  if (count == old_keys.size && has_meta == shape.has_meta) return &shape;
  if (count > kMaxShapeKeys) return nullptr;
  const EntryRow row = EntryRow::OfItems({keys, count});
  if (shape.is_hashed || count > kMaxArrayMapEntries) {
    return DiscoverShape<ForHashMaps>(row, has_meta);
  }
  return DiscoverShape<ForArrayMaps>(row, has_meta);
}

[[gnu::noinline]] const ShapeTransition* DiscoverTransition(const Shape& shape, Value change) {
  const Shape* to = MayDiscover() ? DiscoverShapeAfter(shape, change) : nullptr;
  if (to == nullptr) return nullptr;
  const Locked locked(discovery_mutex);
  if (const ShapeTransition* known = FindTransition(shape, change)) return known;
  auto* entry = new ShapeTransition{&shape, change, to, FingerprintOfChange(shape, change), {}};
  uint8_t* place = entry->places;
  for (const Value key : shape.field_names) *place++ = PlaceIn(*to, key);
  for (const Value key : KeysOfChange(change)) *place++ = PlaceIn(*to, key);
  Spend(0);
  if (shape.first_transition == nullptr) {
    __atomic_store_n(&shape.first_transition, entry, __ATOMIC_RELEASE);
  }
  return transitions.Add(entry);
}

}  // namespace

HashedShape::HashedShape(Values keys) : Shape(keys) {
  name = kPersistentHashMapType.name;
  interfaces = kPersistentHashMapType.interfaces;
  slots = &kHashedShapeSlots;
  public_class = &kPersistentHashMapType;
  is_hashed = true;
  std::fill_n(places, kSlots, keys.size);
  for (size_t place = 0; place < keys.size; ++place) {
    size_t slot = SlotOf(keys[place]);
    while (places[slot] != keys.size) slot = (slot + 1) % kSlots;
    places[slot] = place;
  }
}

const Shape* ArrayMapShape(const EntryRow& row, bool has_meta) {
  return ShapeOfRow<ForArrayMaps>(row, has_meta);
}

const HashedShape* HashMapShape(const EntryRow& row, bool has_meta) {
  return ShapeOfRow<ForHashMaps>(row, has_meta);
}

const ShapeTransition* SearchTransition(const Shape& shape, Value change) {
  const ShapeTransition* known = FindTransition(shape, change);
  return known != nullptr ? known : DiscoverTransition(shape, change);
}

}  // namespace kiln
