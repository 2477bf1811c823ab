// A table that interns objects without keeping them alive.
#pragma once

#include "runtime/core/sync.h"

namespace kiln {

// It must be static data. Lookups take no lock: a collection removes what has died while every
// thread is stopped, so an entry that a thread has read is either gone already or seen in use.
class WeakTable {
 public:
  using HashOf = int32_t (*)(Value object);
  using AreAlike = bool (*)(Value a, Value b);

  constexpr WeakTable(HashOf hash_of, AreAlike are_alike)
      : hash_of_(hash_of), are_alike_(are_alike) {}

  // The object with this hash for which `matches` is true, or nil.
  template <typename Matches>
  KILN_INLINE Value Find(int32_t hash, Matches matches) const {
    Cells* cells = __atomic_load_n(&cells_, __ATOMIC_ACQUIRE);
    if (cells == nullptr) return kNil;
    for (size_t index = HomeOf(hash);; ++index) {
      const Value entry = LoadShared(cells->At(index));
      if (entry.IsNil() || (entry != kCollected && matches(entry))) return entry;
    }
  }

  // The like of `object` if there is one. Otherwise `object`, which it adds.
  Value Intern(Value object);

  // From now on every table keeps its objects alive.
  static void KeepEverything();

  // The collector calls these while the world is stopped: before it scans the old cells again,
  // before it marks, and afterwards. The second returns the tables' size.
  static void Unmark();
  static size_t HideFromMarker();
  static void RemoveUnmarked();

 private:
  // Takes the place of a dead object, so that searches go on past it.
  static constexpr Value kCollected = kAbsent;

  // Open addressing, at most half full. The entries follow. Cells that have been replaced are
  // scanned like any others, so they stay valid for a thread that is still reading them.
  struct Cells {
    size_t capacity;  // a power of two
    size_t used;      // counting kCollected

    Value* begin() { return reinterpret_cast<Value*>(this + 1); }
    Value* end() { return begin() + capacity; }
    Value& At(size_t index) { return begin()[index & (capacity - 1)]; }
  };

  // The hashes of similar strings lie close together.
  static size_t HomeOf(int32_t hash) {
    return static_cast<uint32_t>(hash) * 0x9E37'79B9'7F4A'7C15 >> 32;
  }
  void Insert(Cells& cells, Value object) const;
  void MakeRoom();

  HashOf hash_of_;
  AreAlike are_alike_;
  Cells* cells_ = nullptr;
  WeakTable* next_ = nullptr;  // in the list of tables that have cells
};

}  // namespace kiln
