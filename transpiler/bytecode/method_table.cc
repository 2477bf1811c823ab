// The table through which calls find an object's methods, which is that of any user type.
//
// A class file's calls know their overload, and ask for its selector. The plain name serves calls
// that are resolved at run time, and those of the runtime. A table hides all inherited methods that
// share a name and an arity with one of its own, so it has a forwarder for each of those.
#include <algorithm>

#include "runtime/core/host/selector.h"
#include "runtime/dynamic/jvm_table.h"
#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/class_path.h"
#include "transpiler/tree/forms.h"

namespace kiln::bytecode {
namespace {

using Table = GcVector<ast::DefType::Method>;
using Group = std::pair<std::string, size_t>;  // a name, and how many parameters follow `this`

constexpr char kObject[] = "Ljava.lang.Object;";

bool IsOfPackage(const Method& method) { return !method.Has(kPublic | kProtected); }
bool IsOpen(const JavaMethod& method) { return method.is_virtual() && !IsOfPackage(method); }
Group GroupOf(const JavaMethod& method) { return {method.name, method.type.parameters.size()}; }

std::string PackageOf(const JavaClass& owner) {
  return owner.file.name.substr(0, owner.file.name.rfind('.') + 1);
}

MethodType TypeOfMember(const HostMember& member) {
  MethodType type{.result = DescriptorOfName(member.result->name)};
  for (const Type* parameter : DeclaredParameters(member)) {
    type.parameters.push_back(DescriptorOfName(parameter->name));
  }
  return type;
}

class TableMaker {
 public:
  explicit TableMaker(JavaClass& owner) : owner_(owner), ancestors_(AncestorsOf(owner)) {}

  Table Make() {
    std::set<Group> groups;
    for (const auto& [key, method] : owner_.declared_methods) {
      if (!method->is_virtual()) continue;
      AddToPackage(key, *method);
      if (IsOpen(*method) && !method->Has(kAbstract)) groups.insert(GroupOf(*method));
    }
    for (const JavaClass* interface : owner_.interfaces) {
      for (const JavaClass* ancestor : AncestorsOf(*interface)) {
        for (const auto& [key, method] : ancestor->declared_methods) {
          if (IsOpen(*method)) groups.insert(GroupOf(*method));
        }
      }
    }
    for (const Group& group : groups) AddGroup(group);
    AddHooks();
    return table_;
  }

 private:
  // One of a group's overloads, in the class that implements it.
  struct Overload {
    MethodType type;
    const Type* home;    // null if it is abstract
    JavaMethod* method;  // null unless that is a class file
  };

  JavaMethod& AddForwarder(Op call, const std::string& home, const std::string& name,
                           const MethodType& type, int access = kPublic) {
    Assembler code(access, name, type.Descriptor());
    code.LoadThis();
    code.LoadParameters();
    code.Add(OnMember(call, home, name, type.Descriptor()));
    return AddMethod(owner_, code.Finish());
  }

  // A public method that overrides one of its package passes that one's calls on to its own
  // overrides.
  void AddToPackage(const std::string& key, const JavaMethod& method) {
    if (IsOfPackage(method)) {
      if (!method.Has(kAbstract)) table_.push_back({SelectorOf(method), method.function});
      return;
    }
    for (const JavaClass* each = owner_.superclass; each != nullptr; each = each->superclass) {
      const auto found = each->declared_methods.find(key);
      if (found == each->declared_methods.end() || PackageOf(*each) != PackageOf(owner_) ||
          !found->second->is_virtual() || !IsOfPackage(*found->second)) {
        continue;
      }
      const JavaMethod& forwarder =
          AddForwarder(Op::kInvokeVirtual, owner_.file.name, method.name, method.type);
      table_.push_back({SelectorOf(*found->second), forwarder.function});
      return;
    }
  }

  // Of methods that differ only in their results, the bridges just call the other.
  std::vector<Overload> OverloadsOf(const Group& group) const {
    std::vector<Overload> overloads;
    const auto is_new = [&](const MethodType& type) {
      return std::ranges::none_of(
          overloads, [&](const Overload& one) { return one.type.parameters == type.parameters; });
    };
    for (const JavaClass* ancestor : ancestors_) {
      for (const bool wants_bridge : {false, true}) {
        const auto& declared = ancestor->declared_methods;
        for (auto entry = declared.lower_bound(MemberKey(group.first, ""));
             entry != declared.end() && entry->second->name == group.first; ++entry) {
          const JavaMethod& method = *entry->second;
          if (!IsOpen(method) || GroupOf(method) != group || method.Has(kBridge) != wants_bridge ||
              !is_new(method.type)) {
            continue;
          }
          const auto [found, outside] = ResolveMethod(owner_, method.name, method.descriptor);
          const bool has_body = found != nullptr && found->is_virtual() && !found->Has(kAbstract);
          overloads.push_back({method.type, has_body ? &found->owner->type() : outside, found});
        }
      }
    }
    for (const HostMember* member : FindMembers(&owner_.type(), group.first)) {
      const bool has_body =
          member->function != nullptr || IsSubtype(owner_.type().superclass, member->owner);
      if (member->kind != MemberKind::kMethod || member->is_private || !has_body ||
          member->parameters.size != group.second + 1 ||
          owner_.class_path->Find(*member->owner) != nullptr || !is_new(TypeOfMember(*member))) {
        continue;
      }
      overloads.push_back({TypeOfMember(*member), member->owner, nullptr});
    }
    std::erase_if(overloads, [](const Overload& one) { return one.home == nullptr; });
    return overloads;
  }

  void AddGroup(const Group& group) {
    const std::vector<Overload> overloads = OverloadsOf(group);
    if (overloads.empty()) return;
    // What one other table has, or Object, is found without help.
    const Type* home = overloads[0].home;
    const auto is_at_home = [&](const Overload& one) { return one.home == home; };
    if (home != &owner_.type() && (overloads[0].method != nullptr || home == &kObjectType) &&
        std::ranges::all_of(overloads, is_at_home)) {
      return;
    }
    std::vector<const JavaMethod*> methods;
    for (const auto& [type, its_home, method] : overloads) {
      const int access = kPublic | (method != nullptr ? method->access & kBridge : 0);
      methods.push_back(
          its_home == &owner_.type()
              ? method
              : &AddForwarder(Op::kInvokeSpecial, its_home->name, group.first, type, access));
      if (group.second > 0)
        table_.push_back({SelectorOf(*methods.back()), methods.back()->function});
    }
    table_.push_back({MakeKeyword(group.first), ForPlainName(group, methods).function});
  }

  const JavaMethod& ForPlainName(const Group& group, std::vector<const JavaMethod*> methods) {
    // The runtime calls such methods as `equals` and `compareTo` by their plain names.
    const std::vector<std::string> objects(group.second, kObject);
    for (const JavaMethod* method : methods) {
      if (method->type.parameters == objects && (method->Has(kBridge) || method->name == "equals"))
        return *method;
    }
    const auto is_bridge = [](const JavaMethod* method) { return method->Has(kBridge); };
    if (!std::ranges::all_of(methods, is_bridge)) std::erase_if(methods, is_bridge);
    if (methods.size() == 1) return *methods[0];

    JavaMethod& chooser = AddMethod(
        owner_,
        Assembler(kPublic, group.first, MethodType{objects, kObject}.Descriptor()).Finish());
    chooser.role = JavaMethod::Role::kChoosesOverload;
    KeepForever(chooser.overloads = GcNew<GcVector<const HostMember*>>());
    for (const JavaMethod* method : methods) chooser.overloads->push_back(&method->member);
    return chooser;
  }

  void AddHook(const std::string& name, Instruction instruction, const std::string& result) {
    Assembler code(kStatic | kPrivate, name, MethodType{{kObject}, result}.Descriptor());
    code.Add(std::move(instruction));
    table_.push_back({MakeKeyword(name), AddMethod(owner_, code.Finish()).function});
  }

  // As in Clojure, a function stands for an interface only if that is marked as functional.
  const JavaMethod* FunctionalMethod() const {
    if (!owner_.file.Has(kInterface) ||
        !owner_.file.detailed_classes.contains("java.lang.FunctionalInterface")) {
      return nullptr;
    }
    for (const JavaClass* ancestor : ancestors_) {
      for (const auto& [key, method] : ancestor->declared_methods) {
        const JavaMethod* nearest = ResolveMethod(owner_, method->name, method->descriptor).method;
        if (nearest == method && method->Has(kAbstract) &&
            FindMembers(&kObjectType, method->name).empty()) {
          return method;
        }
      }
    }
    return nullptr;
  }

  // For reflection: see runtime/core/host/class_hooks.h.
  void AddHooks() {
    const ClassFile& file = owner_.file;
    const std::string of_values = "()[" + DescriptorOfClass(file.name);
    if (file.Has(kEnum) && owner_.declared_methods.contains(MemberKey("values", of_values))) {
      AddHook("$values", OnMember(Op::kInvokeStatic, file.name, "values", of_values), kObject);
    }
    if (owner_.has_visible_start) AddHook("$initialize", OnClass(Op::kInitialize, file.name), "V");
    const int modifiers = (file.as_nested ? file.as_nested->access : file.access) & ~kSuper;
    if (&owner_ == owner_.unit->classes[0] &&
        (modifiers & ~(kFinal | kAbstract | kInterface)) != kPublic) {
      AddHook("$modifiers", Push({Constant::Tag::kInt, modifiers}), "I");
    }
    if (const JavaMethod* sole = FunctionalMethod()) {
      const std::string words = sole->name + " " + sole->type.result.substr(0, 1) +
                                std::to_string(sole->type.parameters.size());
      AddHook("$functional",
              Push({.tag = Constant::Tag::kString, .text = ToUtf16(NewString(words))}), kObject);
    }
    if (file.as_nested) {
      const std::u16string name = ToUtf16(NewString(file.as_nested->name));
      AddHook("$name", Push({.tag = Constant::Tag::kString, .text = name}), kObject);
    }
  }

  JavaClass& owner_;
  const std::vector<const JavaClass*> ancestors_;
  Table table_;
};

}  // namespace

// Only a method of the same package overrides one that has no modifier, so the name includes that.
Value SelectorOf(const JavaMethod& method) {
  if (IsOfPackage(method)) {
    return InternKeyword(kNil,
                         NewString(PackageOf(*method.owner) + method.name + method.descriptor));
  }
  return method.type.parameters.empty()
             ? MakeKeyword(method.name)
             : OverloadSelector(method.name, DeclaredParameters(method.member));
}

Table MakeMethodTable(JavaClass& owner) { return TableMaker(owner).Make(); }

}  // namespace kiln::bytecode
