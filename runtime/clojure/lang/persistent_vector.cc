// The static members of PersistentVector and LazilyPersistentVector. Their code is in
// runtime/core/collections.
#include "runtime/clojure/lang/collection_classes.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"

namespace kiln {

Value EmptyVector() { return NewVector({}); }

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

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPersistentVectorType, kVectorMembers),
    KILN_CLASS(kLazilyPersistentVectorType, kLazilyPersistentVectorMembers)};

}  // namespace

KILN_MODULE(PersistentVector, kClasses);

}  // namespace kiln
