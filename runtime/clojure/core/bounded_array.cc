#include "runtime/clojure/core/bounded_array.h"

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"

namespace kiln {

void ThrowBadArrayAccess(Value array, const Type& type, int64_t index) {
  const int64_t checked_index = LongToInt(index);
  ThrowArrayIndex(checked_index, Expect<Array>(array, type)->length);
}

extern const Type kBoundedArraysType;
constinit const Type kBoundedArraysType{.name = "kiln.lang.BoundedArrays"};

namespace {

#define KILN_BOUNDED_MEMBERS(Name, type)                                                         \
  KILN_MEMBER("static long " type "Bound(Object)", Name##ArrayBound, kInert),                    \
      KILN_MEMBER("static " type " " type "Get(Object, long, long)", Bounded##Name##ArrayGet,    \
                  kInert),                                                                       \
      KILN_MEMBER("static " type " " type "Set(Object, long, " type ", long)",                   \
                  Bounded##Name##ArraySet, kInert),                                              \
      KILN_MEMBER("static " type " " type "RawGet(Object, long)", Raw##Name##ArrayGet, kInert),  \
      KILN_MEMBER("static " type " " type "RawSet(Object, long, " type ")", Raw##Name##ArraySet, \
                  kInert)

constexpr Member kMembers[] = {
    KILN_MEMBER("static long countedLimit(long, long, long, long)", LimitForCountedIndex, kPure),
    KILN_MEMBER("static long fixedLimit(long, long, long)", LimitForFixedIndex, kPure),
    KILN_BOUNDED_MEMBERS(Long, "long"),
    KILN_BOUNDED_MEMBERS(Int, "int"),
    KILN_BOUNDED_MEMBERS(Short, "short"),
    KILN_BOUNDED_MEMBERS(Byte, "byte"),
    KILN_BOUNDED_MEMBERS(Double, "double"),
    KILN_BOUNDED_MEMBERS(Float, "float"),
    KILN_BOUNDED_MEMBERS(Char, "char"),
    KILN_BOUNDED_MEMBERS(Boolean, "boolean"),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kBoundedArraysType, kMembers)};

}  // namespace

KILN_MODULE(BoundedArrays, kClasses);

}  // namespace kiln
