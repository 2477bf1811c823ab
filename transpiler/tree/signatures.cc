#include "transpiler/tree/signatures.h"

#include <algorithm>

#include "runtime/core/text/munge.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

bool HaveSameParameters(const HostMember& one, const HostMember& other) {
  return std::ranges::equal(one.parameters.From(1), other.parameters.From(1));
}

bool TakesOnlyObjects(const HostMember& signature) {
  const auto is_object = [](const Type* type) { return type == &kObjectType; };
  return std::ranges::all_of(signature.parameters.From(1), is_object);
}

bool HasOnlyObjects(const HostMember& signature) {
  return signature.result == &kObjectType && TakesOnlyObjects(signature);
}

// The methods that one of a class could override, with the JVM's own signatures where it has them.
Signatures Overridable(const Type& type, std::string_view name, size_t count) {
  const TypeFacts* facts = FactsOfType(&type);
  Signatures found = facts != nullptr ? SignaturesOf(*facts, name, count) : Signatures();
  const auto add = [&](const HostMember* method) {
    const auto is_same = [&](const auto* other) { return HaveSameParameters(*method, *other); };
    if (method->kind == MemberKind::kMethod && method->parameters.size == count &&
        std::ranges::none_of(found, is_same)) {
      found.push_back(method);
    }
  };
  // Those of the type itself come from its declarations, when its source is loaded for a macro.
  Signatures members;
  for (const HostMember* member : FindMembers(&type, name)) {
    if (member->owner != &type && !member->is_private) members.push_back(member);
  }
  std::ranges::for_each(members, [&](const auto* one) {
    if (one->function != nullptr) add(one);
  });
  std::ranges::for_each(FindJvmMethods(&type, name), add);
  if (found.empty()) std::ranges::for_each(members, add);
  return found;
}

}  // namespace

const HostMember* NewSignature(const Type& owner, std::string_view name,
                               const GcVector<const Type*>& parameters, const Type* result) {
  auto& types = *GcNew<GcVector<const Type*>>();
  types.push_back(&owner);
  for (const Type* type : parameters) types.push_back(type != nullptr ? type : &kObjectType);
  auto* signature = GcNew<HostMember>();
  signature->owner = &owner;
  signature->kind = MemberKind::kMethod;
  signature->name = Lasting(Munge(name));
  signature->parameters = types;
  signature->result = result != nullptr ? result : &kObjectType;
  return signature;
}

Signatures SignaturesOf(const TypeFacts& facts, std::string_view name, size_t count) {
  const std::string munged = Munge(name);
  Signatures found;
  const auto search = [&](const TypeFacts& declarer) {
    for (const HostMember* signature : declarer.signatures) {
      const auto is_same = [&](const auto* other) {
        return HaveSameParameters(*signature, *other);
      };
      if (signature->name == munged && signature->parameters.size == count &&
          std::ranges::none_of(found, is_same)) {
        found.push_back(signature);
      }
    }
  };
  std::vector<const Type*> interfaces(facts.interfaces.begin(), facts.interfaces.end());
  for (size_t i = 0; i < interfaces.size(); ++i) {
    const TypeFacts* declarer = FactsOfType(interfaces[i]);
    if (declarer == nullptr) continue;
    search(*declarer);
    interfaces.insert(interfaces.end(), declarer->interfaces.begin(), declarer->interfaces.end());
  }
  search(facts);
  return found;
}

const HostMember* ImplementedSignature(const TypeFacts& facts, const HostMember& hinted) {
  Signatures declared = SignaturesOf(facts, hinted.name, hinted.parameters.size);
  for (const HostMember* member : FindMembers(facts.type, hinted.name)) {
    if (member->kind == MemberKind::kMethod && member->parameters.size == hinted.parameters.size) {
      declared.push_back(member);
    }
  }
  if (declared.empty()) {
    for (const JvmMethod* method : FindJvmMethods(facts.type, hinted.name)) {
      if (method->owner->IsColdInterface() && method->parameters.size == hinted.parameters.size) {
        declared.push_back(method);
      }
    }
  }
  for (const HostMember* signature : declared) {
    if (HaveSameParameters(*signature, hinted)) return signature;
  }
  if (!HasOnlyObjects(hinted)) return &hinted;
  return declared.size() == 1 ? declared[0] : nullptr;
}

HostMember CompleteSignature(const HostMember& hinted, bool has_hints) {
  HostMember complete = hinted;
  const Signatures declared = Overridable(*hinted.owner, hinted.name, hinted.parameters.size);
  for (const HostMember* signature : declared) {
    const bool is_meant =
        HaveSameParameters(*signature, hinted) || (declared.size() == 1 && !has_hints);
    if (!is_meant) continue;
    complete.parameters = signature->parameters;
    if (hinted.result == &kObjectType) complete.result = signature->result;
  }
  return complete;
}

bool ServesEveryOverload(const HostMember& method) {
  const auto is_same = [&](const auto* other) { return HaveSameParameters(method, *other); };
  return TakesOnlyObjects(method) &&
         std::ranges::none_of(Overridable(*method.owner, method.name, method.parameters.size),
                              is_same);
}

const HostMember* ProxySignature(const TypeFacts& facts, std::string_view name, size_t count) {
  const Signatures declared = Overridable(*facts.type, name, count);
  const auto differs = [&](const HostMember* one) { return one->result != declared[0]->result; };
  if (declared.empty() || std::ranges::any_of(declared, differs)) return nullptr;
  return NewSignature(*facts.type, name, GcVector<const Type*>(count - 1), declared[0]->result);
}

// The runtime itself checks the objects and booleans that it gets from a method.
bool NeedsConversion(const HostMember& signature, const Type& type) {
  if (IsBuiltIn(signature)) return IsPrimitive(&type) && &type != &kPrimitiveBoolean;
  const Type* element = &type;
  while (element->kind == TypeKind::kArray) element = element->component;
  return &type != &kObjectType && element->kind != TypeKind::kUnsupported;
}

ast::Node* ConvertDeclared(ast::Node* node, const Type& type, bool is_unchecked) {
  const Position position = node->position;
  if (&type == &kPrimitiveVoid) return NewDo({node}, NewConstant(kNil, position), position);
  if (!IsPrimitive(&type)) return CastTo(AdaptTo(node, type), type, true);
  if (!IsIntegral(&type) && !IsFloating(&type)) node = CastTo(node, *BoxOf(&type), false);
  return ConvertTo(node, type, is_unchecked);
}

}  // namespace kiln
