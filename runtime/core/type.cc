// The classes at the root of the hierarchy, and the subtype relation.
#include "runtime/core/type.h"

#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

constinit StaticString true_text("true");
constinit StaticString false_text("false");

Value DescribeClass(Value self) {
  const Type* type = AsClass(self);
  if (type->kind == TypeKind::kPrimitive) return NewString(type->name);
  return NewString((type->kind == TypeKind::kInterface ? "interface " : "class ") +
                   std::string(type->name));
}

constexpr Slots kClassSlots{.to_string = DescribeClass};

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

// For an interface that has no bit: those of protocols and of definterface.
bool ListsInterface(const Type* type, const Type* wanted) {
  const bool has_list = IsUserType(type) ||
                        (type->kind == TypeKind::kInterface && type->interface == Interface::kNone);
  if (!has_list) return false;
  for (const Type* listed : static_cast<const UserType*>(type)->other_interfaces) {
    if (listed == wanted || ListsInterface(listed, wanted)) return true;
  }
  return false;
}

}  // namespace

constinit const Slots kNoSlots{};

constinit const Type kObjectType{.name = "java.lang.Object", .superclass = nullptr};
constinit const Type kNilType{.name = "nil", .superclass = nullptr};
constinit const Type kClassType{
    .name = "java.lang.Class", .interfaces = kSerializable, .slots = &kClassSlots};
constinit const Type kBooleanType{.name = "java.lang.Boolean",
                                  .interfaces = kSerializable | kComparable,
                                  .slots = &kBooleanSlots};

constinit const Type kPrimitiveLong = PrimitiveType("long");
constinit const Type kPrimitiveInt = PrimitiveType("int");
constinit const Type kPrimitiveShort = PrimitiveType("short");
constinit const Type kPrimitiveByte = PrimitiveType("byte");
constinit const Type kPrimitiveDouble = PrimitiveType("double");
constinit const Type kPrimitiveFloat = PrimitiveType("float");
constinit const Type kPrimitiveChar = PrimitiveType("char");
constinit const Type kPrimitiveBoolean = PrimitiveType("boolean");
constinit const Type kPrimitiveVoid = PrimitiveType("void");

#define KILN_INTERFACE(id, jvm_name, parents)                     \
  constinit const Type k##id##Type{.name = jvm_name,              \
                                   .kind = TypeKind::kInterface,  \
                                   .interface = Interface::k##id, \
                                   .interfaces = k##id};
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE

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

bool IsSubtype(const Type* type, const Type* ancestor) {
  if (type == ancestor) return true;
  if (ancestor->interface != Interface::kNone) return type->Implements(ancestor->interface);
  if (ancestor->kind == TypeKind::kInterface) return ListsInterface(type, ancestor);
  if (ancestor->kind == TypeKind::kArray) {
    return type->kind == TypeKind::kArray && IsSubtype(type->component, ancestor->component);
  }
  if (type->public_class != nullptr) type = type->public_class;
  while (type != nullptr && type != ancestor) type = type->superclass;
  return type != nullptr;
}

bool IsInstance(Value value, const Type& type) {
  if (value.IsObject() && value.object->type->superclass == &type) return true;
  return !value.IsNil() && IsSubtype(TypeOf(value), &type);
}

Value CheckCast(Value value, const Type& type) {
  if (!value.IsNil() && !IsSubtype(TypeOf(value), &type)) ThrowWrongType(value, type);
  return value;
}

// The collector never moves an object, so its address will do.
int64_t IdentityHash(Value value) {
  const int64_t identity =
      value.Is(kLongType) ? UnboxLong(value) : static_cast<int64_t>(value.bits);
  return murmur::HashLong(identity) & INT32_MAX;
}

}  // namespace kiln
