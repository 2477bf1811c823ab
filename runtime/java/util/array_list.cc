// java.util.ArrayList, which is a MutableList.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

Value NewArrayList() { return ItemRing::NewArrayList(); }
Value NewArrayListOfCapacity(int64_t capacity) {
  return WithCapacity(MutableList::Create(kArrayListType), capacity);
}
Value NewArrayListCopying(Value items) { return ListCopying(kArrayListType, items); }
// The capacity of a list is Kiln's own affair.
void ArrayListEnsureCapacity(Value /*self*/, int64_t /*capacity*/) {}
void ArrayListTrim(Value /*self*/) {}

constinit const Type kArrayListType = JvmClass(
    {.name = "java.util.ArrayList", .is_extensible = true, .slots = &kRandomAccessListSlots});

namespace {

constexpr Member kArrayListMembers[] = {
    KILN_MEMBER("new()", NewArrayList),
    KILN_MEMBER("new(int)", NewArrayListOfCapacity),
    KILN_MEMBER("new(Collection)", NewArrayListCopying),
    KILN_MEMBER("void ensureCapacity(int)", ArrayListEnsureCapacity),
    KILN_MEMBER("void trimToSize()", ArrayListTrim),
    KILN_MEMBER("Object clone()", CloneMutableList),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kArrayListType, kArrayListMembers)};

}  // namespace

KILN_MODULE(ArrayList, kClasses);

}  // namespace kiln
