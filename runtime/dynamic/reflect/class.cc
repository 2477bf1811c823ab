// The members of java.lang.Class that list and find its constructors, methods and fields.
#include <algorithm>

#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/class_hooks.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/core/user_type.h"
#include "runtime/dynamic/reflect/declared_members.h"
#include "runtime/dynamic/reflector.h"

namespace kiln {

extern const Type kNoSuchMethodExceptionType, kNoSuchFieldExceptionType, kClassFilesType;

namespace {

using Lister = ReflectedMembers (*)(const Type&);

// `kind` is Constructor, Method or Field.
GcVector<Value> MembersOf(Value type, Lister list, const Type& kind) {
  GcVector<Value> members;
  for (const Reflected* member : list(Supported(AsClass(type)))) {
    if (member->type == &kind) members.emplace_back(member);
  }
  return members;
}

Value ListMembers(Value type, Lister list, const Type& kind) {
  return ArrayOf(kind, MembersOf(type, list, kind));
}

// Among methods that differ only in their results, it finds the narrowest.
Value FindMember(Value type, Lister list, const Type& kind, Value name, Value parameter_types) {
  const std::string text = ToUtf8(ExpectString(name));
  const GcVector<Value> wanted = ItemsOf(parameter_types);
  const Reflected* found = nullptr;
  for (const Value each : MembersOf(type, list, kind)) {
    const auto* member = each.As<Reflected>();
    if (!StringsEqual(member->name, name) || ItemsOf(member->parameters) != wanted) continue;
    if (found == nullptr || (&kind == &kMethodType && member->result != found->result &&
                             IsSubtypeOnJvm(member->result, found->result))) {
      found = member;
    }
  }
  if (found != nullptr) return found;
  if (&kind == &kFieldType) Throw(NewThrowable(kNoSuchFieldExceptionType, name));
  std::string types;
  for (const Value each : wanted) {
    types += types.empty() ? "" : ",";
    types += each.Is(kClassType) ? AsClass(each)->name : "null";
  }
  ThrowNew(kNoSuchMethodExceptionType, "%s.%s(%s)", AsClass(type)->name,
           &kind == &kConstructorType ? "<init>" : text.c_str(), types.c_str());
}

}  // namespace

#define KILN_DEFINE_SEARCHES(Scope, list)                                                  \
  Value Class##Scope##Constructors(Value self) {                                           \
    return ListMembers(self, list, kConstructorType);                                      \
  }                                                                                        \
  Value Class##Scope##Methods(Value self) { return ListMembers(self, list, kMethodType); } \
  Value Class##Scope##Fields(Value self) { return ListMembers(self, list, kFieldType); }   \
  Value Class##Scope##Constructor(Value self, Value parameter_types) {                     \
    return FindMember(self, list, kConstructorType, NewString("new"), parameter_types);    \
  }                                                                                        \
  Value Class##Scope##Method(Value self, Value name, Value parameter_types) {              \
    return FindMember(self, list, kMethodType, name, parameter_types);                     \
  }                                                                                        \
  Value Class##Scope##Field(Value self, Value name) {                                      \
    return FindMember(self, list, kFieldType, name, kNil);                                 \
  }
KILN_DEFINE_SEARCHES(Public, PublicMembers)
KILN_DEFINE_SEARCHES(Declared, DeclaredMembers)
#undef KILN_DEFINE_SEARCHES

Value ClassNewInstance(Value self) { return ConstructReflectively(*AsClass(self), {}); }

int64_t ClassModifiers(Value self) {
  using namespace modifier;
  const Type& type = *AsClass(self);
  if (const std::optional<int> known = JvmModifiersOf(type)) return *known;
  if (const Value own = DeclaredModifiers(type); !own.IsNil()) return own.AsSmallInteger();
  switch (Supported(&type).kind) {
    case TypeKind::kInterface: return kPublic | kAbstract | kInterface;
    case TypeKind::kPrimitive: return kPublic | kAbstract | kFinal;
    case TypeKind::kArray:
      return (ClassModifiers(ClassValue(*type.component)) & kAccess) | kAbstract | kFinal;
    default: break;
  }
  const ClassForm form =
      HasUserMethods(&type) ? static_cast<const UserType&>(type).form : ClassForm::kFinal;
  if (form == ClassForm::kAbstract) return kPublic | kAbstract;
  return form == ClassForm::kOpen || form == ClassForm::kProxy ? kPublic : kPublic | kFinal;
}

// Of the JDK's annotations, Kiln knows only which interfaces are functional.
bool ClassIsFunctional(Value self) {
  const Type* type = AsClass(CheckReceiver(self, kClassType));
  return IsFunctionalInterface(*type) || type == &kRunnableType || type == &kCallableType ||
         type == &kComparatorType;
}

Value NewFieldMiss(Value message) { return NewThrowable(kNoSuchFieldExceptionType, message); }
Value NewPlainFieldMiss() { return NewFieldMiss(kNil); }
Value NewMethodMiss(Value message) { return NewThrowable(kNoSuchMethodExceptionType, message); }
Value NewPlainMethodMiss() { return NewMethodMiss(kNil); }

constinit const Type kNoSuchFieldExceptionType =
    PlainThrowableType("java.lang.NoSuchFieldException", kReflectiveOperationExceptionType);

namespace {

constexpr Member kClassMembers[] = {
    KILN_MEMBER("Constructor[] getConstructors()", ClassPublicConstructors),
    KILN_MEMBER("Method[] getMethods()", ClassPublicMethods),
    KILN_MEMBER("Field[] getFields()", ClassPublicFields),
    KILN_MEMBER("Constructor getConstructor(Class[])", ClassPublicConstructor),
    KILN_MEMBER("Method getMethod(String, Class[])", ClassPublicMethod),
    KILN_MEMBER("Field getField(String)", ClassPublicField),
    KILN_MEMBER("Constructor[] getDeclaredConstructors()", ClassDeclaredConstructors),
    KILN_MEMBER("Method[] getDeclaredMethods()", ClassDeclaredMethods),
    KILN_MEMBER("Field[] getDeclaredFields()", ClassDeclaredFields),
    KILN_MEMBER("Constructor getDeclaredConstructor(Class[])", ClassDeclaredConstructor),
    KILN_MEMBER("Method getDeclaredMethod(String, Class[])", ClassDeclaredMethod),
    KILN_MEMBER("Field getDeclaredField(String)", ClassDeclaredField),
    KILN_MEMBER("int getModifiers()", ClassModifiers),
    KILN_MEMBER("Object newInstance()", ClassNewInstance),
};

constexpr Member kClassFilesMembers[] = {
    KILN_MEMBER("static boolean isFunctional(Class)", ClassIsFunctional)};

constexpr Member kFieldMissMembers[] = {KILN_MEMBER("new()", NewPlainFieldMiss),
                                        KILN_MEMBER("new(String)", NewFieldMiss)};
constexpr Member kMethodMissMembers[] = {KILN_MEMBER("new()", NewPlainMethodMiss),
                                         KILN_MEMBER("new(String)", NewMethodMiss)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kClassFilesType, kClassFilesMembers),
    KILN_CLASS(kNoSuchMethodExceptionType, kMethodMissMembers),
    KILN_CLASS(kNoSuchFieldExceptionType, kFieldMissMembers),
};

}  // namespace

KILN_MODULE(ClassReflection, kClasses);

}  // namespace kiln
