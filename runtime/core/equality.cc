// Equality, hashing and order for any value.
#include "runtime/core/equality.h"

#include "runtime/core/murmur.h"
#include "runtime/numbers/numbers.h"
#include "runtime/text/names.h"

namespace kiln {

bool EquivSlowly(Value a, Value b) {
  if (a.IsDouble() && b.IsDouble()) return a.AsDouble() == b.AsDouble();
  if (a == b) return true;
  if (a.IsNil()) return false;
  const Type* type = TypeOf(a);
  if (type->Implements(Interface::kIPersistentCollection)) return type->slots->equiv(a, b);
  if (b.IsObject() && b.object->type->Implements(Interface::kIPersistentCollection)) {
    return b.object->type->slots->equiv(b, a);
  }
  if (type == &kKeywordType || a.IsChar()) return false;
  if (type != &kStringType && IsNumber(a) && IsNumber(b)) return NumbersEqual(a, b);
  return type->slots->equals != nullptr && type->slots->equals(a, b);
}

bool Equals(Value a, Value b) {
  if (a == b) return true;
  if (a.IsNil()) return false;
  const Slots& slots = SlotsOf(a);
  return slots.equals != nullptr && slots.equals(a, b);
}

int64_t Hash(Value value) {
  if (value.IsFixnum()) return murmur::HashLong(value.AsFixnum());
  const Type* type = TypeOf(value);
  if (type == &kKeywordType) return value.As<Keyword>()->hash;
  if (type == &kStringType) return murmur::HashInt(static_cast<int32_t>(HashCode(value)));
  if (type->Implements(Interface::kIHashEq)) return type->slots->hasheq(value);
  return IsNumber(value) ? HashNumber(value) : HashCode(value);
}

int64_t HashCode(Value value) {
  if (value.IsNil()) return 0;
  const Slots& slots = SlotsOf(value);
  return slots.hash_code != nullptr ? slots.hash_code(value) : IdentityHash(value);
}

int64_t Compare(Value a, Value b) {
  if (a.IsFixnum() && b.IsFixnum()) return (a.bits > b.bits) - (a.bits < b.bits);
  if (a == b) return 0;
  if (a.IsNil()) return -1;
  if (b.IsNil()) return 1;
  if (IsNumber(a)) {
    if (!IsNumber(b)) ThrowWrongType(b, kNumberType);
    return CompareNumbers(a, b);
  }
  const Type* type = TypeOf(a);
  if (!type->Implements(Interface::kComparable)) ThrowWrongType(a, kComparableType);
  return type->slots->compare_to(a, b);
}

}  // namespace kiln
