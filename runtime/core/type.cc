// The classes at the root of the hierarchy, and the subtype relation.
#include "runtime/core/type.h"

#include "runtime/core/declared_world.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

// The high bits of a product with this depend on all those of the other factor.
constexpr uint64_t kSpreader = 0x9E3779B97F4A7C15;

constinit StaticString true_text("true");
constinit StaticString false_text("false");

Value DescribeClass(Value self) {
  const Type* type = AsClass(self);
  if (type->kind == TypeKind::kPrimitive) return NewString(type->name);
  return NewString((type->kind == TypeKind::kInterface ? "interface " : "class ") +
                   std::string(type->name));
}

// By name, so that the order of a set of classes does not depend on how a program was linked.
int64_t HashClass(Value self) {
  constexpr int kRememberedBits = 4;
  static constinit thread_local struct {
    const Type* type;
    uint32_t hash;
  } recent[1 << kRememberedBits] = {};
  auto& [type, hash] = recent[self.bits * kSpreader >> (64 - kRememberedBits)];
  if (type != AsClass(self)) {
    type = AsClass(self);
    hash = 0;
    for (const char* letter = type->name; *letter != '\0'; ++letter) {
      hash = 31 * hash + static_cast<uint8_t>(*letter);
    }
  }
  return hash & INT32_MAX;
}

constexpr Slots kClassSlots{.to_string = DescribeClass, .hash_code = HashClass};

constexpr Slots kBooleanSlots{
    .to_string = [](Value self) { return self.IsTruthy() ? Value(&true_text) : &false_text; },
    .equals = [](Value self, Value other) { return self == other; },
    .hash_code = [](Value self) -> int64_t { return self.IsTruthy() ? 1231 : 1237; },
    .compare_to = [](Value self, Value other) -> int64_t {
      if (!other.IsBoolean()) ThrowWrongType(other, kBooleanType);
      return int64_t{self.IsTruthy()} - int64_t{other.IsTruthy()};
    }};

constexpr Type PrimitiveType(const char* name) {
  return {.name = name, .superclass = nullptr, .kind = TypeKind::kPrimitive};
}

// `wanted` is a class, or an interface without a bit.
bool SearchSupertypes(const Type* type, const Type* wanted) {
  for (const Interface child : wanted->implied_by) {
    if (type->Implements(child)) return true;
  }
  if (type->public_class != nullptr) type = type->public_class;
  for (; type != nullptr; type = type->superclass) {
    if (type == wanted) return true;
    if (wanted->kind != TypeKind::kInterface && wanted->kind != TypeKind::kUnsupported) continue;
    for (const Type* listed : type->listed_interfaces()) {
      if (SearchSupertypes(listed, wanted)) return true;
    }
  }
  return false;
}

// Types are constants that never die, so each thread remembers its recent searches.
struct Search {
  uintptr_t type_and_answer;  // the answer is the lowest bit
  const Type* wanted;
};
constexpr int kSearchBits = 8;
constinit thread_local Search recent_searches[1 << kSearchBits] = {};

KILN_INLINE Search& EntryForSearch(const Type* type, const Type* wanted) {
  const uint64_t key = 3 * reinterpret_cast<uintptr_t>(type) + reinterpret_cast<uintptr_t>(wanted);
  return recent_searches[key * kSpreader >> (64 - kSearchBits)];
}

[[gnu::noinline]] bool SearchAndRemember(const Type* type, const Type* wanted) {
  const bool found =
      wanted->kind == TypeKind::kArray
          ? type->kind == TypeKind::kArray && IsSubtype(type->component, wanted->component)
          : SearchSupertypes(type, wanted);
  EntryForSearch(type, wanted) = {reinterpret_cast<uintptr_t>(type) | (found ? 1 : 0), wanted};
  return found;
}

KILN_INLINE bool HasSupertype(const Type* type, const Type* wanted) {
  if (type == wanted) return true;
  if (wanted->interface != Interface::kNone) return type->Implements(wanted->interface);
  const Search& recent = EntryForSearch(type, wanted);
  const uintptr_t answer = recent.type_and_answer ^ reinterpret_cast<uintptr_t>(type);
  if (KILN_LIKELY(answer <= 1 && recent.wanted == wanted)) return answer != 0;
  return SearchAndRemember(type, wanted);
}

// Apart from IsInstance, which then keeps nothing across a call.
[[gnu::noinline]] bool IsImmediateInstance(Value value, const Type& type) {
  return !value.IsNil() && HasSupertype(TypeOfImmediate(value), &type);
}

}  // namespace

constinit const Slots kNoSlots{};

constinit const Type kObjectType{.name = "java.lang.Object", .superclass = nullptr};
constinit const Type kNilType{.name = "nil", .superclass = nullptr};
constinit const Type kClassType = JvmClass({.name = "java.lang.Class", .slots = &kClassSlots});
constinit const Type kBooleanType =
    JvmClass({.name = "java.lang.Boolean", .slots = &kBooleanSlots});

constinit const Type kPrimitiveLong = PrimitiveType("long");
constinit const Type kPrimitiveInt = PrimitiveType("int");
constinit const Type kPrimitiveShort = PrimitiveType("short");
constinit const Type kPrimitiveByte = PrimitiveType("byte");
constinit const Type kPrimitiveDouble = PrimitiveType("double");
constinit const Type kPrimitiveFloat = PrimitiveType("float");
constinit const Type kPrimitiveChar = PrimitiveType("char");
constinit const Type kPrimitiveBoolean = PrimitiveType("boolean");
constinit const Type kPrimitiveVoid = PrimitiveType("void");

const Type* TypeOfImmediate(Value value) {
  // In the order of SmallKind.
  static constexpr const Type* kSmallTypes[] = {&kCharacterType, &kIntegerType, &kShortType,
                                                &kByteType, &kFloatType};
  if (value.IsNil()) return &kNilType;
  if (value.IsFixnum()) return &kLongType;
  if (value.IsDouble()) return &kDoubleType;
  if (value.IsSmall()) return kSmallTypes[static_cast<size_t>(value.AsSmallKind())];
  return &kBooleanType;
}

const Type* ClassOf(Value value) {
  if (value.IsNil()) return nullptr;
  const Type* type = TypeOf(value);
  return type->public_class != nullptr ? type->public_class : type;
}

bool IsSubtype(const Type* type, const Type* ancestor) { return HasSupertype(type, ancestor); }

bool IsInstance(Value value, const Type& type) {
  if (KILN_UNLIKELY(!value.IsObject())) return IsImmediateInstance(value, type);
  return HasSupertype(value.object->type, &type);
}

Value CheckCast(Value value, const Type& type) {
  if (!value.IsNil() && !HasSupertype(TypeOf(value), &type)) ThrowWrongType(value, type);
  return value;
}

// The collector never moves an object, so its address will do.
int64_t IdentityHash(Value value) {
  if (KILN_UNLIKELY(declared_world != nullptr) && value.IsObject() && !value.Is(kLongType)) {
    return declared_world->IdentityHashOf(value);
  }
  const uint64_t identity = value.Is(kLongType) ? UnboxLong(value) : value.bits;
  return static_cast<int64_t>(identity * kSpreader >> 33);
}

}  // namespace kiln
