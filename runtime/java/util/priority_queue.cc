// java.util.PriorityQueue, which is a MutableList.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/tree_map.h"

namespace kiln {

Value NewPriorityQueue() { return MutableList::Create(kPriorityQueueType); }
Value NewPriorityQueueOfCapacityBy(int64_t capacity, Value comparator) {
  return ListOfCapacity(kPriorityQueueType, capacity, JavaOrder(comparator));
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
  MutableList* queue = MutableList::Create(kPriorityQueueType, order);
  queue->Reheap(items);
  return queue;
}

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
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPriorityQueueType, kPriorityQueueMembers)};

}  // namespace

KILN_MODULE(PriorityQueue, kClasses);

}  // namespace kiln
