// clojure.lang.Reflector, and what `bean` needs.
#include "runtime/dynamic/reflector.h"

#include <algorithm>
#include <set>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/errors.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/record.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/object.h"

namespace kiln {
namespace {

Value CallOnInstance(std::string_view name, Value selector, Values arguments,
                     bool (*is_wanted)(const HostMember* member)) {
  GcVector<const HostMember*> members;
  std::ranges::copy_if(FindInstanceMembers(name), std::back_inserter(members), is_wanted);
  return CallBestMember(members, selector, true, arguments,
                        LackingInstanceText(name, arguments.size, IsFieldSelector(selector)));
}

// The constructors and static methods that deftype and defrecord give a type. It gives kAbsent for
// any other.
Value CallOfDefinition(const UserType& type, std::string_view name, Values arguments) {
  const bool is_record = type.kind == TypeKind::kRecord;
  const size_t count = type.field_names.size;
  if (name == "new") {
    if (!is_record || arguments.size != count + 2) return InstanceFromFields(type, arguments);
    return RecordWithExtras(InstanceFromFields(type, {arguments.data, count}), arguments[count],
                            arguments[count + 1]);
  }
  if (name == "create" && is_record && arguments.size == 1) {
    return RecordFromMap(ClassValue(type), CheckCast(arguments[0], kIPersistentMapType));
  }
  if (name != "getBasis" || !arguments.empty()) return kAbsent;
  GcVector<Value> names;
  for (const Value field : type.field_names) {
    names.push_back(NewSymbol(kNil, field.As<Name>()->name));
  }
  return NewVector(names);
}

}  // namespace

const Type& Supported(const Type* type) {
  if (type->kind != TypeKind::kUnsupported) return *type;
  ThrowNew(kNoClassDefFoundErrorType, "Kiln does not support the class %s", type->name);
}

Value CallOneOf(const JvmOverloads& overloads, std::string_view name, bool has_receiver,
                Values arguments) {
  return CallBestMember(ImplementationsOf(overloads), InternKeyword(kNil, NewString(name)),
                        has_receiver, arguments, LackingText(overloads));
}

Value CallStaticReflectively(const Type& type, std::string_view name, Values arguments) {
  if (IsUserType(&type) && static_cast<const UserType&>(type).form == ClassForm::kPlain) {
    const Value result = CallOfDefinition(static_cast<const UserType&>(type), name, arguments);
    if (result != kAbsent) return result;
  }
  const MemberKind kind = name == "new" ? MemberKind::kConstructor : MemberKind::kStaticMethod;
  return CallOneOf(FindJvmOverloads(Supported(&type), name, kind, arguments.size), name, false,
                   arguments);
}

Value CallMethodReflectively(std::string_view name, Values arguments) {
  return CallOnInstance(name, MakeKeyword(name), arguments,
                        [](const HostMember* member) { return !IsField(*member); });
}

Value ReadFieldReflectively(Value receiver, std::string_view name) {
  return CallOnInstance(name, FieldSelector(name), GcVector<Value>{receiver},
                        [](const HostMember* member) { return IsField(*member); });
}

Value ReflectorConstruct(Value type, Value arguments) {
  return ConstructReflectively(ExpectClass(type), ItemsOf(arguments));
}
Value ReflectorCallStatic(Value type, Value name, Value arguments) {
  return CallStaticReflectively(ExpectClass(type), ToUtf8(name), ItemsOf(arguments));
}
Value ReflectorCallMethod(Value receiver, Value name, Value arguments) {
  GcVector<Value> all = ItemsOf(arguments);
  all.insert(all.begin(), receiver);
  return CallMethodReflectively(ToUtf8(name), all);
}
Value ReflectorReadMember(Value receiver, Value name) {
  const std::string text = ToUtf8(name);
  return CallOnInstance(text, MakeKeyword(text), GcVector<Value>{receiver},
                        [](const HostMember* /*member*/) { return true; });
}
Value ReflectorReadField(Value receiver, Value name) {
  return ReadFieldReflectively(receiver, ToUtf8(name));
}
Value ReflectorReadStatic(Value type, Value name) {
  const std::string text = ToUtf8(name);
  return CallOneOf(
      FindJvmOverloads(Supported(&ExpectClass(type)), text, MemberKind::kStaticField, 0), text,
      false, {});
}

// The names of the methods that `bean` reads, in a vector: only those that Kiln has.
Value NamesOfGetters(Value instance) {
  const Type& type = *ClassOf(CheckReceiver(instance, kObjectType));
  GcVector<Value> names;
  std::set<std::string> seen;
  const auto consider = [&](const std::string& name, bool may_be_boolean) {
    const bool is_getter =
        (name.size() > 3 && name.starts_with("get")) || (may_be_boolean && name.starts_with("is"));
    if (is_getter && seen.insert(name).second) names.push_back(NewString(name));
  };
  if (HasUserMethods(&type)) {
    for (const UserMethod& method : static_cast<const UserType&>(type).methods) {
      if (method.arity == 1) consider(Munge(ToUtf8(method.name.As<Name>()->name)), true);
    }
  }
  for (const HostMember* member : AllMembers()) {
    if (member->kind == MemberKind::kMethod && member->parameters.size == 1 &&
        !member->is_private && IsSubtype(&type, member->owner)) {
      consider(std::string(member->name), member->result == &kPrimitiveBoolean);
    }
  }
  return NewVector(names);
}

extern constinit const Type kReflectorType{.name = "clojure.lang.Reflector"};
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
constexpr Member kBeansMembers[] = {KILN_MEMBER("static Object getters(Object)", NamesOfGetters)};

constexpr HostClass kClasses[] = {KILN_CLASS(kReflectorType, kReflectorMembers),
                                  KILN_CLASS(kBeansType, kBeansMembers)};

}  // namespace

KILN_MODULE(Reflector, kClasses);

}  // namespace kiln
