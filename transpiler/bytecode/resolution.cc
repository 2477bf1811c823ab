// Finding the member that an instruction names, as chapter 5 of the JVM's specification does.
#include <algorithm>

#include "runtime/dynamic/jvm_table.h"
#include "transpiler/bytecode/java_class.h"
#include "transpiler/tree/forms.h"

namespace kiln::bytecode {
namespace {

JavaMethod* DeclaredIn(const JavaClass& owner, const std::string& key) {
  const auto found = owner.declared_methods.find(key);
  return found != owner.declared_methods.end() ? found->second : nullptr;
}

bool Takes(const HostMember& member, const MethodType& type) {
  const auto is_same = [](const Type* parameter, const std::string& descriptor) {
    return parameter->name == NameOfDescriptor(descriptor);
  };
  return !IsField(member) &&
         std::ranges::equal(DeclaredParameters(member), type.parameters, is_same);
}

enum class Presence : uint8_t { kNone, kByName, kAbstract, kConcrete };

// How well a class that comes from no class file has the method.
Presence PresenceIn(const Type& outside, const std::string& name, const MethodType& type) {
  for (const JvmMember* member : FindJvmMembers(outside, name)) {
    if (!Takes(*member, type)) continue;
    const bool is_firm = !member->is_abstract && member->owner->kind != TypeKind::kInterface;
    return is_firm ? Presence::kConcrete : Presence::kAbstract;
  }
  const HostMembers members = FindMembers(&outside, name);
  if (std::ranges::any_of(members, [&](const HostMember* one) { return Takes(*one, type); })) {
    return Presence::kConcrete;
  }
  const TypeFacts* facts = FactsOfType(&outside);
  const bool is_named =
      !members.empty() || outside.kind == TypeKind::kUnsupported ||
      (facts != nullptr && std::ranges::count(facts->method_names, MakeKeyword(name)) != 0);
  return is_named ? Presence::kByName : Presence::kNone;
}

// Among the interfaces' methods that no other overrides, a default comes first.
JavaMethod* MostSpecific(const std::vector<const JavaClass*>& ancestors, const std::string& key) {
  std::vector<JavaMethod*> found;
  for (const JavaClass* ancestor : ancestors) {
    JavaMethod* method = ancestor->file.Has(kInterface) ? DeclaredIn(*ancestor, key) : nullptr;
    if (method != nullptr && method->is_virtual()) found.push_back(method);
  }
  JavaMethod* best = nullptr;
  for (JavaMethod* one : found) {
    const auto overrides = [&](const JavaMethod* other) {
      return other != one && IsSubtype(&other->owner->type(), &one->owner->type());
    };
    if (std::ranges::none_of(found, overrides) && (best == nullptr || best->Has(kAbstract))) {
      best = one;
    }
  }
  return best;
}

}  // namespace

std::vector<const JavaClass*> AncestorsOf(const JavaClass& start) {
  std::vector<const JavaClass*> ancestors;
  for (const JavaClass* each = &start; each != nullptr; each = each->superclass) {
    ancestors.push_back(each);
  }
  for (size_t i = 0; i < ancestors.size(); ++i) {
    for (const JavaClass* interface : ancestors[i]->interfaces) {
      if (std::ranges::count(ancestors, interface) == 0) ancestors.push_back(interface);
    }
  }
  return ancestors;
}

const Type& OutsideBase(const JavaClass& start) {
  return start.superclass != nullptr ? OutsideBase(*start.superclass) : *start.type().superclass;
}

FoundMethod ResolveMethod(const JavaClass& start, const std::string& name,
                          const std::string& descriptor) {
  const std::string key = MemberKey(name, descriptor);
  if (name == kConstructorName) return {DeclaredIn(start, key)};
  for (const JavaClass* each = &start; each != nullptr; each = each->superclass) {
    if (JavaMethod* method = DeclaredIn(*each, key)) return {method};
  }
  const MethodType type = ParseMethodType(descriptor);
  const Type* best = &OutsideBase(start);
  Presence presence = PresenceIn(*best, name, type);
  if (presence == Presence::kConcrete) return {nullptr, best};

  const std::vector<const JavaClass*> ancestors = AncestorsOf(start);
  if (JavaMethod* method = MostSpecific(ancestors, key)) return {method};
  for (const JavaClass* ancestor : ancestors) {
    for (const Type* interface : ancestor->facts->interfaces) {
      const auto is_it = [&](const JavaClass* own) { return &own->type() == interface; };
      if (std::ranges::any_of(ancestor->interfaces, is_it)) continue;
      const Presence there = PresenceIn(*interface, name, type);
      if (there > presence) std::tie(best, presence) = std::pair(interface, there);
    }
  }
  return {nullptr, presence != Presence::kNone ? best : nullptr};
}

const JavaField* ResolveField(const JavaClass& start, const std::string& name,
                              const std::string& descriptor) {
  const auto own = start.declared_fields.find(MemberKey(name, descriptor));
  if (own != start.declared_fields.end()) return &own->second;
  for (const JavaClass* interface : start.interfaces) {
    if (const JavaField* field = ResolveField(*interface, name, descriptor)) return field;
  }
  return start.superclass != nullptr ? ResolveField(*start.superclass, name, descriptor) : nullptr;
}

}  // namespace kiln::bytecode
