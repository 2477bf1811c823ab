// Java's natural order.
#include "runtime/java/util/java_order.h"

#include <algorithm>

#include "runtime/core/collections/sort.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

constexpr Slots kNaturalSlots{
    .compare = [](Value /*self*/, Value a, Value b) { return JavaOrder()(a, b); }};
constinit const Type kNaturalType{
    .name = "java.util.Arrays$NaturalOrder", .interfaces = kComparator, .slots = &kNaturalSlots};
constinit const Object kNatural{&kNaturalType};

}  // namespace

int64_t JavaOrder::CompareNaturally(Value a, Value b) {
  if (IsString(a) && IsString(b)) KILN_TAIL_CALL return CompareStrings(a, b);
  const Type* type = TypeOf(a);
  if (!type->Implements(Interface::kComparable)) ThrowWrongType(a, kComparableType);
  return type->slots->compare_to(a, b);
}

Value JavaOrder::AsComparator() const { return comparator_.IsNil() ? &kNatural : comparator_; }

void JavaOrder::Sort(Value* items, size_t count) const {
  // `compare` has faster ways to sort these, and agrees about them.
  const auto all = [=](auto test) { return std::all_of(items, items + count, test); };
  const bool is_plain = comparator_.IsNil() && (all(IsLong) || all(IsString));
  SortValues(items, count, Order(is_plain ? kNil : AsComparator()));
}

}  // namespace kiln
