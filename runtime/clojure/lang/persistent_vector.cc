// The static members of PersistentVector and LazilyPersistentVector, and the fields of a
// SubVector. Their code is in runtime/core/collections.
#include "runtime/clojure/lang/collection_classes.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/host/member.h"

namespace kiln {

Value EmptyVector() { return NewVector({}); }

Value SubVectorWhole(Value self) { return self.As<SubVector>()->whole; }
int64_t SubVectorStart(Value self) { return self.As<SubVector>()->start; }
int64_t SubVectorEnd(Value self) { return SubVectorStart(self) + self.As<SubVector>()->count; }

extern const Type kLazilyPersistentVectorType;
constinit const Type kLazilyPersistentVectorType{.name = "clojure.lang.LazilyPersistentVector"};

namespace {

constexpr Member kVectorMembers[] = {
    KILN_MEMBER("static PersistentVector EMPTY", EmptyVector),
    KILN_MEMBER("static PersistentVector create(Object)", VectorOfItems),
};

constexpr Member kLazilyPersistentVectorMembers[] = {
    KILN_MEMBER("static IPersistentVector create(Object)", VectorOfItems),
    KILN_MEMBER("static IPersistentVector createOwning(Object[])", VectorOfItems),
};

constexpr Member kSubVectorMembers[] = {
    KILN_MEMBER("IPersistentVector v", SubVectorWhole),
    KILN_MEMBER("int start", SubVectorStart),
    KILN_MEMBER("int end", SubVectorEnd),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kSubVectorType, kSubVectorMembers),
    KILN_CLASS(kPersistentVectorType, kVectorMembers),
    KILN_CLASS(kLazilyPersistentVectorType, kLazilyPersistentVectorMembers)};

}  // namespace

KILN_MODULE(PersistentVector, kClasses);

}  // namespace kiln
