// The java.util collections that keep their items in a row: one ring buffer serves ArrayList,
// LinkedList, Stack, ArrayDeque, PriorityQueue and the list of Arrays/asList.
#pragma once

#include <array>
#include <span>

#include "runtime/core/collections/seq.h"
#include "runtime/java/util/item_ring.h"
#include "runtime/java/util/java_order.h"

namespace kiln {

extern const Type kLinkedListType, kArrayDequeType, kPriorityQueueType, kArrayViewListType;

class MutableList : public ItemRing {
 public:
  // Of any type but kPriorityQueueType.
  KILN_INLINE static MutableList* Create(const Type& type) {
    return Create(type, &type == &kArrayDequeType ? Kind::kDeque : Kind::kList, kInlineItems, 0);
  }
  static MutableList* CreateHeap(JavaOrder order);
  // A list of a fixed size that reads and writes an array of objects.
  static MutableList* Over(Value array);

  // The `iterator` slot of every one, by which the next two know it.
  static Value NewIterator(Value self);
  // Null if `value` is something else.
  static MutableList* Of(Value value) {
    return BuiltInBase(TypeOf(value))->slots->iterator == NewIterator ? value.As<MutableList>()
                                                                      : nullptr;
  }
  // Null for an instance of a subclass too, so no method is overridden. `self` is an object.
  KILN_INLINE static MutableList* Plain(Value self) {
    const Type* type = self.object->type;
    const bool is_plain = type->slots->iterator == NewIterator && type->kind == TypeKind::kClass;
    return KILN_LIKELY(is_plain) ? self.As<MutableList>() : nullptr;
  }

  // List.subList: a view that reads and changes a range of this list. It throws
  // ConcurrentModificationException once the list has been resized by other means.
  MutableList* SubList(int64_t start, int64_t end);

  int64_t count() const {
    if (KILN_UNLIKELY(kind_ == Kind::kSubList)) Root();
    return last_count();
  }
  // All the items, in place, so good only until the next change.
  std::array<Values, 2> Runs() const;

  // These throw IndexOutOfBoundsException.
  KILN_INLINE Value At(int64_t index) const {
    const Value* place = Find(index);
    return KILN_LIKELY(place != nullptr) ? *place : AtSlowly(index);
  }
  KILN_INLINE Value Exchange(int64_t index, Value item) {
    Value* place = Find(index);
    if (KILN_UNLIKELY(place == nullptr || kind_ != Kind::kList)) return ExchangeSlowly(index, item);
    const Value old = *place;
    *place = Published(item);
    return old;
  }
  void Insert(int64_t index, Value item);
  Value RemoveAt(int64_t index);

  // At the end, or in a priority queue where the item belongs.
  KILN_INLINE void Add(Value item) {
    if (KILN_UNLIKELY(!TryToAdd(item))) AddSlowly(item);
  }
  // The rest of Add.
  void AddSlowly(Value item) { is_heap() ? AddToHeap(item) : Insert(count_, item); }
  KILN_INLINE void AddFirst(Value item) {
    Array* items = items_;
    const int64_t head = (head_ == 0 ? items->length : head_) - 1;
    if (KILN_UNLIKELY(!HasRoomFor(item) || !InBounds(head, items->length))) return Insert(0, item);
    items->elements<Value>()[head] = Published(item);
    head_ = head;
    ++count_;
    ++changes_;
  }
  // `items` are not the list's own.
  void AddAll(Values items);
  // These four give kAbsent if there is no item.
  KILN_INLINE Value First() const { return count() == 0 ? kAbsent : At(0); }
  KILN_INLINE Value Last() const { return count() == 0 ? kAbsent : At(count_ - 1); }
  KILN_INLINE Value TakeFirst() {
    Value* place = kind_ <= Kind::kDeque ? Find(0) : nullptr;
    if (KILN_UNLIKELY(place == nullptr)) return TakeSlowly(0);
    head_ = head_ + 1 == items_->length ? 0 : head_ + 1;
    return Vacate(*place);
  }
  KILN_INLINE Value TakeLast() {
    Value* place = kind_ <= Kind::kDeque ? Find(count_ - 1) : nullptr;
    return KILN_LIKELY(place != nullptr) ? Vacate(*place) : TakeSlowly(count_ - 1);
  }
  void Clear();
  // Takes these items in place of its own. A priority queue makes a heap of them.
  void Assign(Values items);
  // Makes room for this many more items, if it has its own storage.
  void Reserve(int64_t added);

  // Of a priority queue.
  JavaOrder order() const { return *reinterpret_cast<const JavaOrder*>(this + 1); }
  // Whether RemoveAt would move the last item to a place before `index`.
  bool RemovalLiftsLast(int64_t index) const;

 private:
  KILN_INLINE static MutableList* Create(const Type& type, Kind kind, int64_t capacity,
                                         size_t extra_bytes) {
    return static_cast<MutableList*>(NewRing(type, kind, capacity, extra_bytes));
  }

  struct Window {
    MutableList* root;
    MutableList* parent;  // the root, or another sub-list
    int64_t offset;       // in the root
  };

  KILN_INLINE Value Vacate(Value& place) {
    const Value item = place;
    place = kNil;
    --count_;
    ++changes_;
    return item;
  }
  [[gnu::noinline]] Value TakeSlowly(int64_t index);
  [[gnu::noinline]] Value AtSlowly(int64_t index) const;
  [[gnu::noinline]] Value ExchangeSlowly(int64_t index, Value item);

  const Window& window() const { return *reinterpret_cast<const Window*>(this + 1); }
  // Of a sub-list, after checking that it is still valid.
  MutableList* Root() const;
  // Tells a sub-list and those around it that it has changed the root's size by `difference`.
  void Resized(int64_t difference);
  void RemoveRange(int64_t start, int64_t end);
  Value& Place(int64_t index) const;
  void BeginResize();
  [[gnu::noinline]] void MoveTo(int64_t capacity);
  // The places of the first `length` items, which it first puts in one run if they wrap around.
  std::span<Value> Straightened(int64_t length) {
    if (KILN_UNLIKELY(head_ + length > items_->length)) MoveTo(items_->length);
    Array* items = items_;
    const int64_t head = head_;
    if (KILN_UNLIKELY(length < 0 || head + length > items->length)) ThrowChangedDuringCall();
    return {items->elements<Value>() + head, static_cast<size_t>(length)};
  }
  [[noreturn, gnu::cold]] static void ThrowChangedDuringCall();

  // In priority_queue.cc.
  void AddToHeap(Value item);
  Value RemoveFromHeap(int64_t index);
  void MakeHeap();
};

// The slots of a queue, of a list, and of a list with random access.
extern const Slots kMutableQueueSlots, kMutableListSlots, kRandomAccessListSlots;

// For the constructors.
Value WithCapacity(MutableList* list, int64_t capacity);
Value ListCopying(const Type& type, Value collection);
Value CloneMutableList(Value self);

// The list behind one of Collections/unmodifiableList, or nil if `list` is something else.
Value ListBehindView(Value list);
Value ReadOnlyList(Value list);

// A java.util.ListIterator of any list.
Value NewListIterator(Value list, int64_t index);

// The `reduce_init` slot of every MutableList.
Value ReduceMutableList(Value self, Value function, Value initial);

// Iterator.remove, for an iterator of kArrayListItrType.
void RemoveThroughListIterator(Value iterator);

// What the java.util collections print: `[a, b]`.
Value JavaCollectionToString(Value self);

}  // namespace kiln
