// Equality, hashing and order for any value. Each checks the stack before it calls an unknown
// type's slot, so a value that merely holds another can ask about that one however deep they nest.
#include "runtime/core/equality.h"

#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/murmur.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/numbers/other_number.h"
#include "runtime/core/text/names.h"

namespace kiln {

namespace {

// An int from Java code, or from a field, often meets a long.
KILN_INLINE bool IsNarrowInteger(Value value) {
  return value.IsFixnum() || value.IsSmall(SmallKind::kInteger);
}
KILN_INLINE int64_t NarrowIntegerOf(Value value) {
  return value.IsFixnum() ? value.AsFixnum() : value.AsSmallInteger();
}

[[gnu::noinline]] bool EquivOfAnyTypes(Value a, Value b) {
  if (a.IsDouble() && b.IsDouble()) return a.AsDouble() == b.AsDouble();
  if (a.IsNil()) return b.IsNil();
  CheckStack();
  const Type* type = TypeOf(a);
  if (type->Implements(Interface::kIPersistentCollection)) return type->slots->equiv(a, b);
  if (b.IsObject() && b.object->type->Implements(Interface::kIPersistentCollection)) {
    return b.object->type->slots->equiv(b, a);
  }
  if (type == &kKeywordType || a.IsChar()) return false;
  if (IsAnyNumber(a) && IsAnyNumber(b)) return NumbersEqual(a, b);
  return type->slots->equals != nullptr && type->slots->equals(a, b);
}

[[gnu::noinline]] int64_t HashOfAnyType(Value value) {
  CheckStack();
  if (Implements(value, Interface::kIHashEq)) return SlotsOf(value).hasheq(value);
  return IsNumber(value) ? HashNumber(value) : HashCode(value);
}

[[gnu::noinline]] int64_t HashOfString(Value string) {
  return murmur::HashInt(static_cast<int32_t>(StringHashCode(string)));
}

[[gnu::noinline]] int64_t HashOfFlatVector(Value vector) {
  return CachedHash(vector.As<Vector>()->hash, HashFlatVector, vector);
}

[[gnu::noinline]] int64_t CompareAnyTypes(Value a, Value b) {
  if (a.IsNil()) return -1;
  if (b.IsNil()) return 1;
  if (IsAnyNumber(a)) {
    if (!IsAnyNumber(b)) ThrowWrongType(b, kNumberType);
    return CompareNumbers(a, b);
  }
  const Type* type = TypeOf(a);
  CheckStack();
  if (!type->Implements(Interface::kComparable)) ThrowWrongType(a, kComparableType);
  return type->slots->compare_to(a, b);
}

}  // namespace

constinit const SmallIntegerHashes kSmallIntegerHashes = [] {
  SmallIntegerHashes table{};
  int64_t number = SmallIntegerHashes::kLeast;
  for (int32_t& hash : table.hashes) hash = murmur::HashLong(number++);
  return table;
}();

bool EquivSlowly(Value a, Value b) {
  if (a.IsObject() && b.IsObject()) {
    if (a == b) return true;
    const Type* type = a.object->type;
    if (type == b.object->type) {
      if (type == &kKeywordType) return false;
      if (type == &kStringType) KILN_TAIL_CALL return StringsEqual(a, b);
      if (type == &kPersistentVectorType) KILN_TAIL_CALL return FlatVectorsEquiv(a, b);
      if (type == &kSymbolType) KILN_TAIL_CALL return type->slots->equals(a, b);
      if (type->kind == TypeKind::kShape) KILN_TAIL_CALL return type->slots->equiv(a, b);
    }
  } else if (a == b && !a.IsDouble()) {
    return true;
  } else if (IsKeyword(a) || (IsKeyword(b) && !a.IsObject()) || (a.IsChar() && b.IsChar())) {
    return false;
  } else if (IsNarrowInteger(a) && IsNarrowInteger(b)) {
    return NarrowIntegerOf(a) == NarrowIntegerOf(b);
  }
  KILN_TAIL_CALL return EquivOfAnyTypes(a, b);
}

bool Equals(Value a, Value b) {
  if (a == b) return true;
  if (a.IsNil() || IsKeyword(a)) return false;
  if (IsString(a) && IsString(b)) KILN_TAIL_CALL return StringsEqual(a, b);
  CheckStack();
  const Slots& slots = SlotsOf(a);
  return slots.equals != nullptr && slots.equals(a, b);
}

int64_t Hash(Value value) {
  if (value.IsFixnum()) return HashOfInteger(value.AsFixnum());
  if (value.IsChar()) return value.AsChar();
  if (value.IsSmall(SmallKind::kInteger)) return HashOfInteger(value.AsSmallInteger());
  if (IsKeyword(value) || IsSymbol(value)) return value.As<Name>()->hash;
  if (IsString(value)) {
    const int32_t known = __atomic_load_n(&value.As<String>()->cached_hash_code, __ATOMIC_RELAXED);
    if (known != 0) return murmur::HashInt(known);
    KILN_TAIL_CALL return HashOfString(value);
  }
  if (IsFlatVector(value)) KILN_TAIL_CALL return HashOfFlatVector(value);
  KILN_TAIL_CALL return HashOfAnyType(value);
}

int64_t HashCode(Value value) {
  if (value.IsNil()) return 0;
  CheckStack();
  const Slots& slots = SlotsOf(value);
  return slots.hash_code != nullptr ? slots.hash_code(value) : IdentityHash(value);
}

int64_t Compare(Value a, Value b) {
  if (a.IsFixnum() && b.IsFixnum()) return (a.bits > b.bits) - (a.bits < b.bits);
  if (a == b) return 0;
  if (a.IsObject() && b.IsObject() && a.object->type == b.object->type) {
    if (IsFlatVector(a)) KILN_TAIL_CALL return CompareFlatVectors(a, b);
    if (a.object->type == &kStringType) KILN_TAIL_CALL return CompareStrings(a, b);
    if (a.object->type == &kKeywordType) KILN_TAIL_CALL return kKeywordType.slots->compare_to(a, b);
  } else if (a.IsChar() && b.IsChar()) {
    return a.AsChar() - b.AsChar();
  } else if (a.IsDouble() && b.IsDouble()) {
    return (a.AsDouble() > b.AsDouble()) - (a.AsDouble() < b.AsDouble());
  } else if (IsNarrowInteger(a) && IsNarrowInteger(b)) {
    return (NarrowIntegerOf(a) > NarrowIntegerOf(b)) - (NarrowIntegerOf(a) < NarrowIntegerOf(b));
  }
  KILN_TAIL_CALL return CompareAnyTypes(a, b);
}

}  // namespace kiln
