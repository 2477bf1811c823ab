// The java.util collections that keep their items in a row: one ring buffer serves ArrayList,
// LinkedList, Stack, ArrayDeque, PriorityQueue and the list of Arrays/asList.
#pragma once

#include "runtime/core/collections/array.h"
#include "runtime/core/subclass.h"
#include "runtime/java/util/java_order.h"

namespace kiln {

extern const Type kArrayListType, kLinkedListType, kArrayDequeType, kPriorityQueueType;
extern const Type kArrayViewListType, kArrayListItrType;

// Every access to the array checks its bounds, so threads that race get exceptions and no worse.
class MutableList : public Extensible {
 public:
  static MutableList* Create(const Type& type, JavaOrder order = {});
  // A list of a fixed size that reads and writes an array of objects.
  static MutableList* Over(Value array);
  // Null if `value` is something else.
  static MutableList* Of(Value value);

  // List.subList: a view that reads and changes a range of this list. It throws
  // ConcurrentModificationException once the list has been resized by other means.
  MutableList* SubList(int64_t start, int64_t end);

  int64_t count() const {
    if (KILN_UNLIKELY(is_sub_list_)) Root();
    return count_ < 0 ? 0 : count_;  // threads that race can take it below zero
  }
  uint32_t changes() const { return changes_; }

  // These throw IndexOutOfBoundsException.
  Value At(int64_t index) const;
  Value Exchange(int64_t index, Value item);
  void Insert(int64_t index, Value item);
  Value RemoveAt(int64_t index);

  // At the end, or in a priority queue where the item belongs.
  void Add(Value item);
  void Clear();

  // Of a priority queue.
  JavaOrder order() const { return order_; }
  // Makes a heap of these items, in place of its own.
  void Reheap(Values items);
  // Whether RemoveAt would move the last item to a place before `index`.
  bool RemovalLiftsLast(int64_t index) const;

 private:
  // What follows a sub-list, which has no items of its own.
  struct Window {
    MutableList* root;
    MutableList* parent;  // the root, or another sub-list
    int64_t offset;       // in the root
  };

  const Window& window() const { return *reinterpret_cast<const Window*>(this + 1); }
  // Of a sub-list, after checking that it is still valid.
  MutableList* Root() const;
  // Tells a sub-list and those around it that it has changed the root's size by `difference`.
  void Resized(int64_t difference);
  void RemoveRange(int64_t start, int64_t end);
  Value& Place(int64_t index) const;
  void BeginResize();
  void Grow();
  void SiftUp(int64_t index, Value item);
  void SiftDown(int64_t index, Value item);

  Array* items_;
  int64_t head_;
  int64_t count_;
  uint32_t changes_;
  bool is_sub_list_;
  JavaOrder order_;
};

// The slots of a queue, of a list, and of a list with random access.
extern const Slots kMutableQueueSlots, kMutableListSlots, kRandomAccessListSlots;

// For the constructors. The capacity is only checked.
Value ListOfCapacity(const Type& type, int64_t capacity, JavaOrder order = {});
Value ListCopying(const Type& type, Value collection);
Value CloneMutableList(Value self);

// The list behind one of Collections/unmodifiableList, or nil if `list` is something else.
Value ListBehindView(Value list);
Value ReadOnlyList(Value list);

// A java.util.ListIterator of any list.
Value NewListIterator(Value list, int64_t index);

// Iterator.remove, for an iterator of kArrayListItrType.
void RemoveThroughListIterator(Value iterator);

// What the java.util collections print: `[a, b]`.
Value JavaCollectionToString(Value self);

}  // namespace kiln
