// The members of java.lang.Class that need no search by name. The others are in runtime/dynamic.
#include "runtime/java/lang/class.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/class_hooks.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/java/lang/object.h"
#include "runtime/java/lang/small_members.h"

namespace kiln {
namespace {

constexpr const Type* kBuiltInInterfaces[] = {
#define KILN_INTERFACE(name, jvm_name, parents) &k##name##Type,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

// The name as Java source has it, after `shorten` has been at the innermost class of an array.
std::string SourceNameOf(const Type* type, std::string (*shorten)(const Type&)) {
  return type->kind == TypeKind::kArray ? SourceNameOf(type->component, shorten) + "[]"
                                        : shorten(*type);
}

}  // namespace

Value ClassName(Value self) { return NewString(AsClass(self)->name); }

Value ClassSimpleName(Value self) {
  return NewString(SourceNameOf(AsClass(self), [](const Type& type) {
    if (const Value nested = NestedName(type); !nested.IsNil()) return ToUtf8(nested);
    // The `$` in a function's name is just a character.
    const std::string name = type.name;
    return name.substr(name.find_last_of(IsPlatformName(name) ? ".$" : ".") + 1);
  }));
}

Value ClassTypeName(Value self) {
  return NewString(
      SourceNameOf(AsClass(self), [](const Type& type) { return std::string(type.name); }));
}

// The compiler numbers local and anonymous classes, which have no such name.
Value ClassCanonicalName(Value self) {
  const std::string canonical = SourceNameOf(AsClass(self), [](const Type& type) {
    std::string name = type.name;
    if (!IsPlatformName(name) && NestedName(type).IsNil()) return name;
    for (char& letter : name) letter = letter == '$' ? '.' : letter;
    return name;
  });
  for (size_t dot = canonical.find('.'); dot != canonical.npos;
       dot = canonical.find('.', dot + 1)) {
    const bool is_numbered = canonical[dot + 1] >= '0' && canonical[dot + 1] <= '9';
    if (is_numbered && !NestedName(*AsClass(self)).IsNil()) return kNil;
  }
  return NewString(canonical);
}

Value ClassPackageName(Value self) {
  const Type* type = AsClass(self);
  while (type->kind == TypeKind::kArray) type = type->component;
  if (type->kind == TypeKind::kPrimitive) return NewString("java.lang");
  const std::string_view name = type->name;
  const size_t dot = name.rfind('.');
  return NewString(name.substr(0, dot == std::string_view::npos ? 0 : dot));
}

bool ClassIsInterface(Value self) { return AsClass(self)->kind == TypeKind::kInterface; }
bool ClassIsPrimitive(Value self) { return AsClass(self)->kind == TypeKind::kPrimitive; }
Value ClassComponentType(Value self) { return ClassOrNil(AsClass(self)->component); }
Value ClassArrayType(Value self) { return ClassValue(*ArrayTypeOf(*AsClass(self))); }

bool ClassIsAssignableFrom(Value self, Value other) {
  return IsSubtype(&ExpectClass(other), AsClass(self));
}

Value ClassSuperclass(Value self) {
  const Type* superclass = ClassIsInterface(self) ? nullptr : AsClass(self)->superclass;
  while (superclass != nullptr && HasUserMethods(superclass) &&
         static_cast<const UserType*>(superclass)->form == ClassForm::kInherited) {
    superclass = superclass->superclass;
  }
  return ClassOrNil(superclass);
}

// Those that the class lists, and any hot one that it gets neither from these nor its superclass.
Value ClassInterfaces(Value self) {
  const Type* type = AsClass(self);
  GcVector<Value> direct;
  InterfaceSet inherited = type->superclass != nullptr ? type->superclass->interfaces : 0;
  for (const Type* listed : type->listed_interfaces()) {
    direct.push_back(ClassValue(*listed));
    inherited |= listed->interfaces;
  }
  // Children come after their parents, so going backwards meets each child first.
  for (size_t index = std::size(kBuiltInInterfaces); index-- > 0;) {
    const Type* interface = kBuiltInInterfaces[index];
    if (interface == type || ((type->interfaces & ~inherited) >> index & 1) == 0) continue;
    direct.push_back(ClassValue(*interface));
    inherited |= interface->interfaces;
  }
  Array* array = NewArray(*ArrayTypeOf(kClassType), static_cast<int64_t>(direct.size()));
  for (size_t i = 0; i < direct.size(); ++i) array->elements<Value>()[i] = direct[i];
  return array;
}

extern constinit const Type kFunctionalsType{.name = "kiln.lang.Functionals"};

namespace {

constexpr Member kFunctionalsMembers[] = {
    KILN_MEMBER("static Object asFunctional(Object, Class)", AsFunctional, kInert),
    KILN_MEMBER("static Object adaptedFunction(Object)", AdaptedFunction, kInert)};

constexpr Member kClassMembers[] = {
    KILN_MEMBER("String getName()", ClassName),
    KILN_MEMBER("String getSimpleName()", ClassSimpleName),
    KILN_MEMBER("String getTypeName()", ClassTypeName),
    KILN_MEMBER("String getCanonicalName()", ClassCanonicalName),
    KILN_MEMBER("String getPackageName()", ClassPackageName),
    KILN_MEMBER("boolean isArray()", ClassIsArray),
    KILN_MEMBER("boolean isInterface()", ClassIsInterface),
    KILN_MEMBER("boolean isPrimitive()", ClassIsPrimitive),
    KILN_MEMBER("boolean isInstance(Object)", ObjectIsInstance),
    KILN_MEMBER("boolean isAssignableFrom(Class)", ClassIsAssignableFrom),
    KILN_MEMBER("Object cast(Object)", ObjectCast),
    KILN_MEMBER("Class getSuperclass()", ClassSuperclass),
    KILN_MEMBER("Class[] getInterfaces()", ClassInterfaces),
    KILN_MEMBER("Class getComponentType()", ClassComponentType),
    KILN_MEMBER("Class componentType()", ClassComponentType),
    KILN_MEMBER("Class arrayType()", ClassArrayType),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kFunctionalsType, kFunctionalsMembers),
#define KILN_JVM_TYPE(id, ...) KILN_CLASS(k##id##Type),
#define KILN_JVM_SUPERTYPE(...)
#define KILN_JVM_LEAF(...)
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_LEAF
#undef KILN_JVM_SUPERTYPE
#undef KILN_JVM_TYPE
};

}  // namespace

KILN_MODULE(Class, kClasses);

}  // namespace kiln
