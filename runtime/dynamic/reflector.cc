// Reflection over the host table and the user's types: clojure.lang.Reflector, and the Constructors
// and Methods of a Class.
#include "runtime/dynamic/reflector.h"

#include <algorithm>
#include <set>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/record.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/host_table.h"

namespace kiln {

extern const Type kReflectorType, kExecutableType, kConstructorType, kMethodType;
extern const Type kInvocationTargetExceptionType, kNoSuchMethodExceptionType;

namespace {

// A Constructor or a Method.
struct Executable : Object {
  const Type* owner;
  Value name;                // a String
  Value parameter_types;     // a Class[], without the receiver
  const HostMember* member;  // null for that of a user type
};

const Type& ExpectClass(Value value) { return *AsClass(CheckReceiver(value, kClassType)); }

const Type* Supported(const Type& type) {
  if (type.kind != TypeKind::kUnsupported) return &type;
  ThrowNew(kNoClassDefFoundErrorType, "Kiln does not support the class %s", type.name);
}

GcVector<const HostMember*> OfKinds(HostMembers members, MemberKind one, MemberKind other) {
  GcVector<const HostMember*> chosen(members.begin(), members.end());
  std::erase_if(chosen,
                [&](const auto* member) { return member->kind != one && member->kind != other; });
  return chosen;
}

Value ArrayOf(const Type& component, Values items) {
  Array* array = NewArray(*ArrayTypeOf(component), static_cast<int64_t>(items.size));
  std::copy(items.begin(), items.end(), array->elements<Value>());
  return array;
}

// A null parameter type stands for Object.
Value NewExecutable(const Type& type, const Type& owner, std::string_view name,
                    Span<const Type*> parameters, const HostMember* member) {
  GcVector<Value> classes;
  for (const Type* parameter : parameters) {
    classes.push_back(ClassValue(parameter != nullptr ? *parameter : kObjectType));
  }
  auto* executable = New<Executable>(type);
  executable->owner = &owner;
  executable->name = NewString(&type == &kConstructorType ? owner.name : name);
  executable->parameter_types = ArrayOf(kClassType, classes);
  executable->member = member;
  return executable;
}

Value Describe(const HostMember& member) {
  const Type& type = member.kind == MemberKind::kConstructor ? kConstructorType : kMethodType;
  const size_t first = member.kind == MemberKind::kMethod ? 1 : 0;
  return NewExecutable(type, *member.owner, member.name, member.parameters.From(first), &member);
}

bool IsMadeOfFields(const Type& type) {
  return IsUserType(&type) && static_cast<const UserType&>(type).form == ClassForm::kPlain;
}

GcVector<Value> ConstructorsOf(const Type& type) {
  GcVector<Value> all;
  for (const HostMember* member : FindMembers(Supported(type), "new"))
    all.push_back(Describe(*member));
  if (!IsMadeOfFields(type)) return all;
  const auto& own = static_cast<const UserType&>(type);
  std::vector<const Type*> fields(own.field_types.begin(), own.field_types.end());
  fields.resize(own.field_names.size);
  return {NewExecutable(kConstructorType, type, "", fields, nullptr)};
}

GcVector<Value> MethodsOf(const Type& type) {
  GcVector<Value> all;
  std::set<std::pair<std::string, size_t>> overridden;
  for (const UserMethod& method : IsUserType(Supported(type))
                                      ? static_cast<const UserType&>(type).methods
                                      : Span<UserMethod>()) {
    if (!IsPlainSelector(method.name)) continue;
    const std::string name = Munge(ToUtf8(method.name.As<Name>()->name));
    overridden.emplace(name, method.arity);
    all.push_back(NewExecutable(kMethodType, type, name, std::vector<const Type*>(method.arity - 1),
                                nullptr));
  }
  for (const HostMember* member : AllMembers()) {
    if (member->kind != MemberKind::kMethod && member->kind != MemberKind::kStaticMethod) continue;
    if (!IsSubtype(&type, member->owner)) continue;
    const HostMembers visible = FindMembers(&type, member->name);
    if (std::count(visible.begin(), visible.end(), member) != 0 &&
        !overridden.contains({std::string(member->name), member->parameters.size})) {
      all.push_back(Describe(*member));
    }
  }
  return all;
}

Value Select(Values executables, const Type& owner, Value name, Value parameter_types) {
  const GcVector<Value> wanted = ItemsOf(parameter_types);
  for (const Value candidate : executables) {
    const auto* executable = candidate.As<Executable>();
    if (StringsEqual(executable->name, name) && ItemsOf(executable->parameter_types) == wanted) {
      return candidate;
    }
  }
  const std::string text = ToUtf8(name);
  if (LacksMethod(owner, text, wanted.size()) ||
      LacksStaticMember(owner, text == owner.name ? "new" : text, wanted.size())) {
    ThrowNew(kNoSuchMethodErrorType, "Kiln has no member %s of %s with these parameters",
             text.c_str(), owner.name);
  }
  ThrowNew(kNoSuchMethodExceptionType, "%s has no %s with these parameters", owner.name,
           text.c_str());
}

GcVector<Value> WithReceiver(Value receiver, Value arguments) {
  GcVector<Value> all = ItemsOf(arguments);
  all.insert(all.begin(), receiver);
  return all;
}

// `arguments` begin with the receiver, if there is one.
Value Execute(const Executable& executable, bool has_receiver, Values arguments) {
  const size_t expected = executable.parameter_types.As<Array>()->length + (has_receiver ? 1 : 0);
  if (arguments.size != expected) {
    ThrowNew(kIllegalArgumentExceptionType, "wrong number of arguments");
  }
  const Value name = InternKeyword(kNil, executable.name);
  try {
    if (executable.member != nullptr) {
      return CallBestMember({&executable.member, 1}, name, has_receiver, arguments);
    }
    return has_receiver ? CallBestMember({}, name, true, arguments)
                        : ConstructReflectively(*executable.owner, arguments);
  } catch (const Thrown& thrown) {
    if (IsGapError(thrown.value())) throw;
    Throw(NewThrowable(kInvocationTargetExceptionType, kNil, thrown.value()));
  }
}

Value CallOnInstance(Value name, MemberKind other_kind, Values arguments) {
  const std::string text = ToUtf8(name);
  return CallBestMember(OfKinds(FindInstanceMembers(text), MemberKind::kMethod, other_kind),
                        MakeKeyword(text), true, arguments);
}

}  // namespace

Value ConstructReflectively(const Type& type, Values arguments) {
  return IsMadeOfFields(type) ? InstanceFromFields(static_cast<const UserType&>(type), arguments)
                              : CallStaticReflectively(type, "new", arguments);
}

Value CallStaticReflectively(const Type& type, std::string_view name, Values arguments) {
  if (type.kind == TypeKind::kRecord && name == "create" && arguments.size == 1) {
    return RecordFromMap(ClassValue(type), CheckCast(arguments[0], kIPersistentMapType));
  }
  return CallBestMember(OfKinds(FindMembers(Supported(type), name), MemberKind::kConstructor,
                                MemberKind::kStaticMethod),
                        StaticSelector(type, name, arguments.size), false, arguments);
}

Value ReflectorConstruct(Value type, Value arguments) {
  return ConstructReflectively(ExpectClass(type), ItemsOf(arguments));
}
Value ReflectorCallStatic(Value type, Value name, Value arguments) {
  return CallStaticReflectively(ExpectClass(type), ToUtf8(name), ItemsOf(arguments));
}
Value ReflectorCallMethod(Value receiver, Value name, Value arguments) {
  return CallOnInstance(name, MemberKind::kMethod, WithReceiver(receiver, arguments));
}
Value ReflectorReadMember(Value receiver, Value name) {
  return CallOnInstance(name, MemberKind::kField, GcVector<Value>{receiver});
}
Value ReflectorReadField(Value receiver, Value name) {
  const std::string text = ToUtf8(name);
  return CallBestMember(OfKinds(FindInstanceMembers(text), MemberKind::kField, MemberKind::kField),
                        FieldSelector(text), true, {{receiver}});
}
Value ReflectorReadStatic(Value type, Value name) {
  const std::string text = ToUtf8(name);
  const HostMembers members = FindMembers(Supported(ExpectClass(type)), text);
  return CallBestMember(OfKinds(members, MemberKind::kStaticField, MemberKind::kStaticField),
                        StaticSelector(*AsClass(type), text, 0), false, {});
}

Value ClassConstructors(Value self) {
  return ArrayOf(kConstructorType, ConstructorsOf(*AsClass(self)));
}
Value ClassMethods(Value self) { return ArrayOf(kMethodType, MethodsOf(*AsClass(self))); }
Value ClassConstructor(Value self, Value parameter_types) {
  const Type& type = *AsClass(self);
  return Select(ConstructorsOf(type), type, NewString(type.name), parameter_types);
}
Value ClassMethod(Value self, Value name, Value parameter_types) {
  return Select(MethodsOf(*AsClass(self)), *AsClass(self), ExpectString(name), parameter_types);
}
Value ClassNewInstance(Value self) { return ConstructReflectively(*AsClass(self), {}); }

Value ExecutableName(Value self) { return self.As<Executable>()->name; }
Value ExecutableOwner(Value self) { return ClassValue(*self.As<Executable>()->owner); }
Value ExecutableParameterTypes(Value self) {
  return ArrayOf(kClassType, ItemsOf(self.As<Executable>()->parameter_types));
}
int64_t ExecutableParameterCount(Value self) {
  return self.As<Executable>()->parameter_types.As<Array>()->length;
}
Value ConstructorNewInstance(Value self, Value arguments) {
  return Execute(*self.As<Executable>(), false, ItemsOf(arguments));
}
Value MethodReturnType(Value self) {
  const HostMember* member = self.As<Executable>()->member;
  return ClassValue(member != nullptr ? *member->result : kObjectType);
}
Value MethodInvoke(Value self, Value receiver, Value arguments) {
  const Executable& method = *self.As<Executable>();
  if (method.member != nullptr && method.member->kind == MemberKind::kStaticMethod) {
    return Execute(method, false, ItemsOf(arguments));
  }
  return Execute(method, true, WithReceiver(CheckReceiver(receiver, *method.owner), arguments));
}

// The names of the methods that `bean` reads, in a vector.
Value NamesOfGetters(Value instance) {
  GcVector<Value> names;
  for (const Value method : MethodsOf(*ClassOf(CheckReceiver(instance, kObjectType)))) {
    const HostMember* member = method.As<Executable>()->member;
    const std::string name = ToUtf8(ExecutableName(method));
    const bool is_boolean = member == nullptr || member->result == &kPrimitiveBoolean;
    const bool is_getter =
        (name.size() > 3 && name.starts_with("get")) || (is_boolean && name.starts_with("is"));
    if (is_getter && ExecutableParameterCount(method) == 0 &&
        (member == nullptr || member->kind == MemberKind::kMethod)) {
      names.push_back(ExecutableName(method));
    }
  }
  return NewVector(names);
}

constinit const Type kReflectorType{.name = "clojure.lang.Reflector"};
constinit const Type kExecutableType = JvmClass({.name = "java.lang.reflect.Executable"});
constinit const Type kConstructorType{.name = "java.lang.reflect.Constructor",
                                      .superclass = &kExecutableType};
constinit const Type kMethodType{.name = "java.lang.reflect.Method",
                                 .superclass = &kExecutableType};
extern constinit const Type kBeansType{.name = "kiln.lang.Beans"};

namespace {

constexpr Member kReflectorMembers[] = {
    KILN_MEMBER("static Object invokeConstructor(Class, Object[])", ReflectorConstruct),
    KILN_MEMBER("static Object invokeStaticMethod(Class, String, Object[])", ReflectorCallStatic),
    KILN_MEMBER("static Object invokeInstanceMethod(Object, String, Object[])",
                ReflectorCallMethod),
    KILN_MEMBER("static Object invokeNoArgInstanceMember(Object, String)", ReflectorReadMember),
    KILN_MEMBER("static Object getInstanceField(Object, String)", ReflectorReadField),
    KILN_MEMBER("static Object getStaticField(Class, String)", ReflectorReadStatic),
};
constexpr Member kClassMembers[] = {
    KILN_MEMBER("Constructor[] getConstructors()", ClassConstructors),
    KILN_MEMBER("Constructor[] getDeclaredConstructors()", ClassConstructors),
    KILN_MEMBER("Constructor getConstructor(Class[])", ClassConstructor),
    KILN_MEMBER("Constructor getDeclaredConstructor(Class[])", ClassConstructor),
    KILN_MEMBER("Method[] getMethods()", ClassMethods),
    KILN_MEMBER("Method getMethod(String, Class[])", ClassMethod),
    KILN_MEMBER("Object newInstance()", ClassNewInstance),
};
constexpr Member kExecutableMembers[] = {
    KILN_MEMBER("String getName()", ExecutableName),
    KILN_MEMBER("Class getDeclaringClass()", ExecutableOwner),
    KILN_MEMBER("Class[] getParameterTypes()", ExecutableParameterTypes),
    KILN_MEMBER("int getParameterCount()", ExecutableParameterCount),
};
constexpr Member kConstructorMembers[] = {
    KILN_MEMBER("Object newInstance(Object[])", ConstructorNewInstance)};
constexpr Member kMethodMembers[] = {
    KILN_MEMBER("Class getReturnType()", MethodReturnType),
    KILN_MEMBER("Object invoke(Object, Object[])", MethodInvoke),
};
constexpr Member kBeansMembers[] = {KILN_MEMBER("static Object getters(Object)", NamesOfGetters)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kReflectorType, kReflectorMembers),
    KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kExecutableType, kExecutableMembers),
    KILN_CLASS(kConstructorType, kConstructorMembers),
    KILN_CLASS(kMethodType, kMethodMembers),
    KILN_CLASS(kBeansType, kBeansMembers),
    KILN_CLASS(kInvocationTargetExceptionType),
    KILN_CLASS(kNoSuchMethodExceptionType),
};

}  // namespace

KILN_MODULE(Reflector, kClasses);

}  // namespace kiln
