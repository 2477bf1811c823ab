// The members of java.lang.Enum.
#include "runtime/core/host/enum.h"

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"

namespace kiln {

// An enum that is written in Clojure has these methods itself.
Value AnyEnumName(Value self) {
  KILN_PREFER_OWN(Value, "name");
  return EnumName(self);
}
int64_t AnyEnumOrdinal(Value self) {
  KILN_PREFER_OWN(ToLong, "ordinal");
  return EnumOrdinal(self);
}
// In a class file, a constant with a body is of a subclass.
Value EnumClass(Value self) {
  const Type* type = TypeOf(self);
  const bool has_body = HasUserMethods(type) && HasUserMethods(type->superclass->superclass);
  return ClassValue(has_body ? *type->superclass : *type);
}

// The constants of an enum that is written in Clojure, or else nil. `defclass` adds the method,
// which ignores its instance.
Value DefinedEnumConstants(Value enum_class) {
  if (!HasUserMethods(AsClass(enum_class))) return kNil;
  const auto& type = *static_cast<const UserType*>(AsClass(enum_class));
  const Value method = FindUserMethod(type, KILN_KEYWORD("$values"), 1);
  return method.IsNil() ? kNil : Invoke(method, NewInstance(type, type.field_names.size));
}

extern constinit const Type kEnumsType{.name = "kiln.lang.Enums"};

namespace {

constexpr Member kEnumsMembers[] = {
    KILN_MEMBER("static Object[] definedConstants(Class)", DefinedEnumConstants)};

constexpr Member kMembers[] = {
    KILN_MEMBER("String name()", AnyEnumName),
    KILN_MEMBER("int ordinal()", AnyEnumOrdinal),
    KILN_MEMBER("Class getDeclaringClass()", EnumClass),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kEnumType, kMembers),
                                  KILN_CLASS(kEnumsType, kEnumsMembers)};

}  // namespace

KILN_MODULE(Enum, kClasses);

}  // namespace kiln
