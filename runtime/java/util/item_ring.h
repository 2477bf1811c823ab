// The part of java.util's lists and queues that generated code uses in line. mutable_list.h has the
// rest.
#pragma once

#include "runtime/core/collections/array.h"
#include "runtime/core/subclass.h"

namespace kiln {

extern const Type kArrayListType, kArrayListItrType;

// Every access to the array checks its bounds, so threads that race get exceptions and no worse.
class ItemRing : public Extensible {
 public:
  KILN_INLINE static ItemRing* NewArrayList() {
    return NewRing(kArrayListType, Kind::kList, kInlineItems, 0);
  }

  // The count, without the check that a sub-list needs. Threads that race can take it below zero.
  int64_t last_count() const { return count_ < 0 ? 0 : count_; }
  // Whether an iterator that has given `index` items has more.
  bool GoesOnAfter(int64_t index) const { return index != count_; }
  uint32_t changes() const { return changes_; }
  bool is_heap() const { return kind_ == Kind::kHeap; }
  bool has_own_storage() const { return kind_ <= Kind::kHeap; }

  // The item at an index if that is quick to tell, or else null.
  KILN_INLINE Value* Find(int64_t index) const {
    return KILN_LIKELY(InBounds(index, count_)) ? FindPlace(index) : nullptr;
  }
  // Does nothing and returns false unless the item only has to be stored at the end.
  KILN_INLINE bool TryToAdd(Value item) {
    const int32_t count = count_;
    Value* place = HasRoomFor(item) ? FindPlace(count) : nullptr;
    if (KILN_UNLIKELY(place == nullptr)) return false;
    *place = Published(item);
    count_ = count + 1;
    ++changes_;
    return true;
  }

 protected:
  enum class Kind : uint8_t {
    kList,
    kDeque,  // which refuses nil
    kHeap,   // its order follows it
    kFixed,
    kSubList,  // a Window follows it
  };
  // Most lists stay this short, and then are one cell.
  static constexpr int64_t kInlineItems = 5;

  KILN_INLINE static ItemRing* NewRing(const Type& type, Kind kind, int64_t capacity,
                                       size_t extra_bytes) {
    auto* ring = New<ItemRing>(type, capacity * sizeof(Value) + extra_bytes);
    ring->items_ = &ring->first_items_;
    ring->kind_ = kind;
    ring->first_items_.length = capacity;
    return ring;
  }

  KILN_INLINE bool HasRoomFor(Value item) const {
    return count_ < items_->length &&
           (kind_ == Kind::kList || (kind_ == Kind::kDeque && !item.IsNil()));
  }
  // Null for a sub-list, or if another thread has changed the list since the index was checked.
  KILN_INLINE Value* FindPlace(int64_t index) const {
    Array* items = items_;
    index += head_;
    if (KILN_UNLIKELY(!InBounds(index, items->length))) {
      index -= items->length;
      if (!InBounds(index, items->length)) return nullptr;
    }
    return items->elements<Value>() + index;
  }

  Array* items_;
  // The two counters are apart, or the compiler would step both by one wide load, which stalls
  // after a narrow store.
  int32_t count_;
  uint32_t head_;
  uint32_t changes_;
  Kind kind_;
  Array first_items_;  // no Value points to it, so it has no type
};

// An iterator of kArrayListItrType.
struct RingIterator : Object {
  ItemRing* ring;
  int32_t next;
  int32_t last;  // the index of the item that it gave last, or -1
  uint32_t expected_changes;
  bool is_read_only;

  KILN_INLINE Value Start(ItemRing* items) {
    ring = items;
    last = -1;
    expected_changes = items->changes();
    return this;
  }

  // Null, with nothing changed, unless the next item only has to be read.
  KILN_INLINE const Value* TryToAdvance() {
    const int32_t index = next;
    const Value* place = ring->Find(index);
    if (KILN_UNLIKELY(place == nullptr || ring->changes() != expected_changes)) return nullptr;
    last = index;
    next = index + 1;
    return place;
  }
};

Value NewArrayList();
bool CollectionAdd(Value self, Value item);
Value ListGet(Value self, int64_t index);

}  // namespace kiln
