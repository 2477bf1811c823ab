// The values of Numbers that are outside the tower.
#include "runtime/core/numbers/other_number.h"

#include "runtime/core/own_method.h"
#include "runtime/core/user_slots.h"

namespace kiln {

bool IsOtherNumber(Value value) {
  if (!value.IsObject()) return false;
  const Type* type = BuiltInTypeOf(value.object);
  return type == &kNumberType || (type->superclass == &kNumberType && type->is_extensible);
}

bool IsAnyNumber(Value value) { return IsNumber(value) || IsOtherNumber(value); }

int64_t OtherNumberToLong(Value self) {
  KILN_PREFER_OWN(ToLong, "longValue");
  const Type* type = BuiltInTypeOf(self.object);
  if (type == &kNumberType) ThrowMissingMethod(self, "longValue", 1);
  return static_cast<const OtherNumberSlots*>(type->slots)->long_value(self);
}

double OtherNumberToDouble(Value self) {
  KILN_PREFER_OWN(ToDouble, "doubleValue");
  return static_cast<double>(OtherNumberToLong(self));
}

}  // namespace kiln
