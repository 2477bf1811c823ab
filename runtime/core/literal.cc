// Builds a constant from its static recipe.
#include "runtime/core/literal.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/memory.h"

namespace kiln {

constinit const Type kLiteralType{.name = "kiln.lang.Literal"};

Value MakeLiteral(Literal& literal) {
  CheckStack();
  const size_t count = literal.items.size;
  auto* items = static_cast<Value*>(Allocate((count + 1) * sizeof(Value)));
  for (size_t i = 0; i < count; ++i) items[i] = ValueOfStatic(literal.items[i]);
  Value made = literal.build({items, count});
  if (!literal.meta.IsNil()) made = WithMeta(made, ValueOfStatic(literal.meta));
  uint64_t winner = 0;
  return __atomic_compare_exchange_n(&literal.made.bits, &winner, made.bits, false,
                                     __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)
             ? made
             : Value::FromBits(winner);
}

}  // namespace kiln
