// java.util.LinkedList, which is a MutableList.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

Value NewLinkedList() { return MutableList::Create(kLinkedListType); }
Value NewLinkedListCopying(Value items) { return ListCopying(kLinkedListType, items); }

constinit const Type kLinkedListType =
    JvmClass({.name = "java.util.LinkedList", .is_extensible = true, .slots = &kMutableListSlots});

namespace {

constexpr Member kLinkedListMembers[] = {
    KILN_MEMBER("new()", NewLinkedList),
    KILN_MEMBER("new(Collection)", NewLinkedListCopying),
    KILN_MEMBER("Object clone()", CloneMutableList),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLinkedListType, kLinkedListMembers)};

}  // namespace

KILN_MODULE(LinkedList, kClasses);

}  // namespace kiln
