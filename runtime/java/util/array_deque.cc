// java.util.ArrayDeque, which is a MutableList.
#include <algorithm>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

Value NewArrayDeque() { return MutableList::Create(kArrayDequeType); }
Value NewArrayDequeOfCapacity(int64_t capacity) {
  return WithCapacity(MutableList::Create(kArrayDequeType), std::max<int64_t>(capacity, 0));
}
Value NewArrayDequeCopying(Value items) { return ListCopying(kArrayDequeType, items); }

constinit const Type kArrayDequeType =
    JvmClass({.name = "java.util.ArrayDeque", .is_extensible = true, .slots = &kMutableQueueSlots});

namespace {

constexpr Member kArrayDequeMembers[] = {
    KILN_MEMBER("new()", NewArrayDeque),
    KILN_MEMBER("new(int)", NewArrayDequeOfCapacity),
    KILN_MEMBER("new(Collection)", NewArrayDequeCopying),
    KILN_MEMBER("ArrayDeque clone()", CloneMutableList),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kArrayDequeType, kArrayDequeMembers)};

}  // namespace

KILN_MODULE(ArrayDeque, kClasses);

}  // namespace kiln
