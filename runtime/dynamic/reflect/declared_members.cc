#include "runtime/dynamic/reflect/declared_members.h"

#include <algorithm>
#include <map>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/jvm_overloads.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reflect/class_files.h"
#include "runtime/dynamic/reflector.h"

namespace kiln {
namespace {

using Types = GcVector<const Type*>;

// Calls the very overload that `member` is, in the receiver's class.
Value Use(const Reflected& member, Values arguments) {
  const std::string name = ToUtf8(member.name);
  if (member.kind == MemberKind::kField) return ReadFieldReflectively(arguments[0], name);
  const Type& type = member.HasReceiver() ? *ClassOf(arguments[0]) : *member.owner;
  const GcVector<Value> parameters = ItemsOf(member.parameters);
  JvmOverloads overloads = FindJvmOverloads(type, name, member.kind, arguments.size);
  std::erase_if(overloads, [&](const JvmOverload& overload) {
    return !std::ranges::equal(
        DeclaredParameters(*overload.signature), parameters,
        [](const Type* one, Value other) { return IsSameClass(one, AsClass(other)); });
  });
  if (!overloads.empty()) return CallOneOf(overloads, name, member.HasReceiver(), arguments);
  // It is a bridge, or a member that a type has only by its definition.
  return member.HasReceiver() ? CallMethodReflectively(name, arguments)
                              : CallStaticReflectively(type, name, arguments);
}

// The JVM's table does not know the classes that are written in Clojure. Null stands for Object.
const Type* Resolved(const Type* type) {
  if (type == nullptr) return &kObjectType;
  if (type->kind == TypeKind::kArray) return ArrayTypeOf(*Resolved(type->component));
  return type->kind == TypeKind::kUnsupported ? ClassNamed(type->name) : type;
}

Value ClassVector(Span<const Type*> types) {
  GcVector<Value> classes;
  for (const Type* type : types) classes.push_back(ClassValue(*Resolved(type)));
  return NewVector(classes);
}

// Gathers what one class declares. Of two members with one signature, it keeps the first.
class Declarations {
 public:
  explicit Declarations(const Type& owner) : owner_(owner) {}

  ReflectedMembers Take() { return std::move(members_); }

  void AddFromJvm() {
    for (const JvmMember* member : DeclaredJvmMembers(owner_)) {
      members_.push_back(Make(member->kind, member->name, DeclaredParameters(*member),
                              member->result, member->modifiers, member->exceptions));
    }
  }

  // Where the table has the class, it has spoken for C++.
  void AddFromKiln() {
    for (const HostMember* member : AllMembers()) {
      if (member->owner != &owner_) continue;
      if (member->is_supplied && member->is_private) AddPrivate(*member);
      if (!IsPublic(*member)) continue;
      if (member->native != nullptr && HasJvmMembers(owner_)) continue;
      if (member->is_supplied && IsMethodOnJvm(*member)) continue;
      Add(member->kind, Munge(member->name), DeclaredParameters(*member), member->result,
          member->is_final ? modifier::kFinal : 0);
    }
  }

  void AddFromDefinition(const UserType& type) {
    if (!type.IsMadeByDefclass()) {
      for (const UserMethod& method : type.methods) AddMethod(type, method);
    }
    if (HasJvmMembers(type) || type.form == ClassForm::kProxy || HasOnlyCapturedFields(type))
      return;
    Types fields(type.field_types.begin(), type.field_types.end());
    fields.resize(type.field_names.size);
    const size_t inherited = HasUserMethods(type.superclass)
                                 ? static_cast<const UserType*>(type.superclass)->field_names.size
                                 : 0;
    for (size_t i = inherited; i < fields.size(); ++i) {
      if (ToUtf8(type.field_names[i].As<Name>()->name).starts_with(kPrivateFieldMark)) continue;
      Add(MemberKind::kField, MungedName(type.field_names[i]), {}, fields[i], modifier::kFinal);
    }
    if (type.form != ClassForm::kPlain) return;
    Add(MemberKind::kConstructor, "new", fields, &type);
    Add(MemberKind::kStaticMethod, "getBasis", {}, &kIPersistentVectorType);
    if (type.kind == TypeKind::kRecord) AddOfRecord(fields);
  }

 private:
  // Kiln may supply to a class what the JVM's class only inherits.
  bool IsMethodOnJvm(const HostMember& member) const {
    return member.kind == MemberKind::kMethod && HasJvmMembers(owner_) &&
           std::ranges::any_of(FindJvmMethods(&owner_, member.name), [&](const JvmMember* method) {
             return TakesSameClasses(*method, member);
           });
  }

  static std::string MungedName(Value keyword) { return Munge(ToUtf8(keyword.As<Name>()->name)); }

  static bool HasOnlyCapturedFields(const UserType& type) {
    return !type.field_names.empty() && type.field_names[0] == KILN_KEYWORD("__meta");
  }

  Reflected* Make(MemberKind kind, std::string_view name, Span<const Type*> parameters,
                  const Type* result, int modifiers, Span<const Type*> exceptions = {}) {
    const bool is_field = kind == MemberKind::kField || kind == MemberKind::kStaticField;
    auto* member = New<Reflected>(is_field                           ? kFieldType
                                  : kind == MemberKind::kConstructor ? kConstructorType
                                                                     : kMethodType);
    member->owner = &owner_;
    member->kind = kind;
    member->modifiers = modifiers;
    member->name = NewString(name);
    member->parameters = ClassVector(parameters);
    member->exceptions = ClassVector(exceptions);
    member->result = Resolved(result);
    member->use = Use;
    return member;
  }

  // Adds a public member.
  void Add(MemberKind kind, std::string_view name, Span<const Type*> parameters, const Type* result,
           int modifiers = 0, Span<const Type*> exceptions = {}) {
    if (kind == MemberKind::kStaticMethod || kind == MemberKind::kStaticField) {
      modifiers |= modifier::kStatic;
    }
    const Reflected* added =
        Make(kind, name, parameters, result, modifiers | modifier::kPublic, exceptions);
    const auto is_same = [&](const Reflected* other) {
      return other->kind == kind && StringsEqual(other->name, added->name) &&
             Equals(other->parameters, added->parameters);
    };
    if (std::ranges::none_of(members_, is_same)) members_.push_back(added);
  }

  // A built-in class shows those of the JVM's private members that `extend-class` gives it.
  void AddPrivate(const HostMember& supplied) {
    Reflected* member = Make(supplied.kind, supplied.name, DeclaredParameters(supplied),
                             supplied.result, modifier::kPrivate);
    member->function = supplied.function;
    member->use = [](const Reflected& self, Values arguments) {
      return InvokeWith(DerefVar(*self.function), arguments);
    };
    members_.push_back(member);
  }

  void AddOverride(const JvmMember& method) {
    Add(MemberKind::kMethod, method.name, DeclaredParameters(method), method.result, 0,
        method.exceptions);
  }

  // A method has the signatures of those that it overrides. The hints of others are not kept.
  void AddMethod(const UserType& type, const UserMethod& method) {
    if (!IsPlainSelector(method.name)) return;
    const std::string name = MungedName(method.name);
    JvmMembers overridden = FindJvmMethods(&type, name);
    std::erase_if(overridden, [&](auto* one) { return one->parameters.size != method.arity; });
    for (const JvmMember* each : overridden) AddOverride(*each);
    if (overridden.empty()) Add(MemberKind::kMethod, name, Types(method.arity - 1), nullptr);
  }

  void AddOfRecord(Types fields) {
    for (const char* name : {"__meta", "__extmap"}) {
      Add(MemberKind::kField, name, {}, nullptr, modifier::kFinal);
      fields.push_back(nullptr);
    }
    Add(MemberKind::kConstructor, "new", fields, &owner_);
    Add(MemberKind::kStaticMethod, "create", Types{&kIPersistentMapType}, &owner_);
    for (const Type* ancestor : AncestorsOnJvm(owner_)) {
      const bool is_of_every_record = ancestor->interface != Interface::kNone &&
                                      (ancestor->interfaces & ~kRecordInterfaces) == 0;
      if (!is_of_every_record) continue;
      for (const JvmMember* method : DeclaredJvmMembers(*ancestor)) {
        if (method->is_abstract) AddOverride(*method);
      }
    }
  }

  const Type& owner_;
  ReflectedMembers members_;
};

// `nearer` comes before `member` among the ancestors of some class.
bool Overrides(const Reflected& nearer, const Reflected& member) {
  return nearer.type == &kMethodType && member.type == &kMethodType &&
         nearer.result == member.result && Equals(nearer.parameters, member.parameters) &&
         (nearer.owner->kind != TypeKind::kInterface || IsSubtype(nearer.owner, member.owner));
}

}  // namespace

ReflectedMembers DeclaredMembers(const Type& type) {
  if (std::optional<ReflectedMembers> known = MembersFromClassFile(type)) return std::move(*known);
  Declarations declarations(type);
  declarations.AddFromJvm();
  declarations.AddFromKiln();
  if (HasUserMethods(&type)) declarations.AddFromDefinition(static_cast<const UserType&>(type));
  return declarations.Take();
}

ReflectedMembers PublicMembers(const Type& type) {
  ReflectedMembers members;
  std::multimap<std::string, const Reflected*> by_name;
  for (const Type* ancestor : AncestorsOnJvm(type)) {
    if (ancestor == &kObjectType && type.kind == TypeKind::kInterface) continue;
    const bool only_implements_its_superclass =
        HasUserMethods(ancestor) &&
        static_cast<const UserType*>(ancestor)->form == ClassForm::kInherited;
    if (only_implements_its_superclass) continue;
    for (const Reflected* member : DeclaredMembers(*Resolved(ancestor))) {
      const HostMember outline{.owner = ancestor, .kind = member->kind};
      if (!member->Has(modifier::kPublic) || !IsMemberOf(type, outline)) continue;
      const std::string name = ToUtf8(member->name);
      const auto [first, last] = by_name.equal_range(name);
      if (std::any_of(first, last, [&](auto& each) { return Overrides(*each.second, *member); })) {
        continue;
      }
      members.push_back(member);
      by_name.emplace(name, member);
    }
  }
  return members;
}

}  // namespace kiln
