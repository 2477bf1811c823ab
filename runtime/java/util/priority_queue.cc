// java.util.PriorityQueue, which is a MutableList that holds a binary heap.
#include <algorithm>
#include <utility>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/tree_map.h"

namespace kiln {

namespace {

// Sifting keeps to `heap` even if a comparator changes the queue.
[[gnu::noinline]] void SiftUpByOrder(std::span<Value> heap, size_t index, Value item,
                                     JavaOrder order) {
  for (; index > 0 && order.IsBefore(item, heap[(index - 1) / 2]); index = (index - 1) / 2) {
    heap[index] = heap[(index - 1) / 2];
  }
  heap[index] = Published(item);
}

KILN_INLINE void SiftUp(std::span<Value> heap, size_t index, Value item, JavaOrder order) {
  for (; index > 0; index = (index - 1) / 2) {
    const Value parent = heap[(index - 1) / 2];
    if (!order.AreOrderedByBits(item, parent)) return SiftUpByOrder(heap, index, item, order);
    if (item.bits >= parent.bits) break;
    heap[index] = parent;
  }
  heap[index] = Published(item);
}

// Moves the hole at `index` down for as long as small longs come before `item`, which is one too.
KILN_INLINE size_t SinkAmongFixnums(std::span<Value> heap, size_t index, Value item) {
  size_t left = 2 * index + 1;
  // No branch guesses which child is the lesser.
  const auto try_to_lift = [&](uint64_t a, uint64_t b) {
    const auto least = Value::FromBits(b < a ? b : a);
    if (!least.IsFixnum() || item.bits <= least.bits) return false;
    heap[index] = least;
    index = left + (b < a ? 1 : 0);
    left = 2 * index + 1;
    return true;
  };
  if (left + 1 >= heap.size()) return index;
  // The grandchildren are fetched before a child is chosen, so the next step need not wait.
  for (uint64_t a = heap[left].bits, b = heap[left + 1].bits; 2 * left + 4 < heap.size();) {
    const Value* below = &heap[2 * left + 1];
    uint64_t next[] = {below[0].bits, below[1].bits, below[2].bits, below[3].bits};
    asm("" : "+r"(next[0]), "+r"(next[1]), "+r"(next[2]), "+r"(next[3]));
    if (!try_to_lift(a, b)) return index;
    const bool went_right = b < a;
    a = went_right ? next[2] : next[0];
    b = went_right ? next[3] : next[1];
  }
  while (left + 1 < heap.size() && try_to_lift(heap[left].bits, heap[left + 1].bits)) continue;
  return index;
}

[[gnu::noinline]] void SiftDownByOrder(std::span<Value> heap, size_t index, Value item,
                                       JavaOrder order) {
  for (size_t child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
    // A sum, since a branch would be mispredicted half of the time.
    if (child + 1 < heap.size()) child += order.IsAfter(heap[child], heap[child + 1]) ? 1 : 0;
    if (!order.IsAfter(item, heap[child])) break;
    heap[index] = heap[child];
    index = child;
  }
  heap[index] = Published(item);
}

KILN_INLINE void SiftDown(std::span<Value> heap, size_t index, Value item, JavaOrder order) {
  if (order.AreOrderedByBits(item, item)) index = SinkAmongFixnums(heap, index, item);
  if (2 * index + 1 < heap.size()) return SiftDownByOrder(heap, index, item, order);
  heap[index] = Published(item);
}

}  // namespace

MutableList* MutableList::CreateHeap(JavaOrder order) {
  MutableList* heap = Create(kPriorityQueueType, Kind::kHeap, 0, sizeof order);
  new (heap + 1) JavaOrder(order);
  return heap;
}

void MutableList::AddToHeap(Value item) {
  if (item.IsNil()) ThrowWrongType(item, kObjectType);
  order().CheckKey(item);
  ++changes_;
  if (count_ >= items_->length) Reserve(1);
  const int64_t last = count();
  // An item that the order rejects is not counted.
  SiftUp(Straightened(last + 1), last, item, order());
  count_ = last + 1;
}

Value MutableList::RemoveFromHeap(int64_t index) {
  const std::span<Value> all = Straightened(count_);
  if (!InBounds(index, std::ssize(all))) ThrowIndexOutOfBounds(index, count_);
  const Value removed = all[index];
  const Value moved = std::exchange(all.back(), kNil);
  const std::span<Value> heap = all.first(all.size() - 1);
  count_ = std::ssize(heap);
  ++changes_;
  if (index == std::ssize(heap)) return removed;
  SiftDown(heap, index, moved, order());
  if (index != 0 && heap[index] == moved) SiftUp(heap, index, moved, order());
  return removed;
}

void MutableList::MakeHeap() {
  const std::span<Value> heap = Straightened(count_);
  for (size_t i = heap.size() / 2; i-- > 0;) SiftDown(heap, i, heap[i], order());
}

bool MutableList::RemovalLiftsLast(int64_t index) const {
  return index > 0 && index < count_ - 1 && order().IsBefore(At(count_ - 1), At((index - 1) / 2));
}

Value NewPriorityQueue() { return MutableList::CreateHeap({}); }
Value NewPriorityQueueOfCapacityBy(int64_t capacity, Value comparator) {
  return WithCapacity(MutableList::CreateHeap(JavaOrder(comparator)), capacity);
}
Value NewPriorityQueueOfCapacity(int64_t capacity) {
  return NewPriorityQueueOfCapacityBy(capacity, kNil);
}
Value NewPriorityQueueBy(Value comparator) { return NewPriorityQueueOfCapacityBy(0, comparator); }
Value NewPriorityQueueCopying(Value source) {
  const TreeTable* tree = TreeTable::Of(source);
  const JavaOrder order = IsBuiltOn(source, kPriorityQueueType) ? source.As<MutableList>()->order()
                          : tree != nullptr && tree->part() == TablePart::kKeys ? tree->order()
                                                                                : JavaOrder();
  const GcVector<Value> items = CollectionItems(CheckReceiver(source, kCollectionType));
  MutableList* queue = MutableList::CreateHeap(order);
  queue->Assign(items);
  return queue;
}

Value PriorityQueueComparator(Value self) { return self.As<MutableList>()->order().comparator(); }

constinit const Type kPriorityQueueType = JvmClass(
    {.name = "java.util.PriorityQueue", .is_extensible = true, .slots = &kMutableQueueSlots});

namespace {

constexpr Member kPriorityQueueMembers[] = {
    KILN_MEMBER("new()", NewPriorityQueue),
    KILN_MEMBER("new(int)", NewPriorityQueueOfCapacity),
    KILN_MEMBER("new(PriorityQueue)", NewPriorityQueueCopying),
    KILN_MEMBER("new(SortedSet)", NewPriorityQueueCopying),
    KILN_MEMBER("new(Collection)", NewPriorityQueueCopying),
    KILN_MEMBER("new(Comparator)", NewPriorityQueueBy),
    KILN_MEMBER("new(int, Comparator)", NewPriorityQueueOfCapacityBy),
    KILN_MEMBER("Comparator comparator()", PriorityQueueComparator),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPriorityQueueType, kPriorityQueueMembers)};

}  // namespace

KILN_MODULE(PriorityQueue, kClasses);

}  // namespace kiln
