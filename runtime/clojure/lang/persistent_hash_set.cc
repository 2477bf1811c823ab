// The static members of PersistentHashSet. Its code is in runtime/core/collections.
#include "runtime/clojure/lang/collection_classes.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/member.h"

namespace kiln {

Value EmptyHashSet() { return NewHashSet({}); }

namespace {

constexpr Member kHashSetMembers[] = {
    KILN_MEMBER("static PersistentHashSet EMPTY", EmptyHashSet),
    KILN_MEMBER("static PersistentHashSet create(Object)", HashSetOfItems),
    KILN_MEMBER("static PersistentHashSet createWithCheck(Object)", CheckedSetOfItems),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPersistentHashSetType, kHashSetMembers)};

}  // namespace

KILN_MODULE(PersistentHashSet, kClasses);

}  // namespace kiln
