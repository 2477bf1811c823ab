#include "transpiler/tree/signatures.h"

#include <algorithm>

#include "runtime/core/text/munge.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

bool HaveSameParameters(const HostMember& one, const HostMember& other) {
  return std::ranges::equal(one.parameters.From(1), other.parameters.From(1));
}

bool HasOnlyObjects(const HostMember& signature) {
  const auto is_object = [](const Type* type) { return type == &kObjectType; };
  return is_object(signature.result) &&
         std::ranges::all_of(signature.parameters.From(1), is_object);
}

}  // namespace

const HostMember* NewSignature(const TypeFacts& owner, std::string_view name,
                               const GcVector<const Type*>& parameters, const Type* result) {
  const std::string munged = Munge(name);
  auto* text = static_cast<char*>(AllocatePointerFree(munged.size() + 1));
  auto& types = *GcNew<GcVector<const Type*>>();
  types.push_back(owner.type);
  for (const Type* type : parameters) types.push_back(type != nullptr ? type : &kObjectType);
  auto* signature = GcNew<HostMember>();
  signature->owner = owner.type;
  signature->kind = MemberKind::kMethod;
  signature->name = {text, munged.copy(text, munged.size())};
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
  for (const Type* interface : facts.interfaces) {
    if (const TypeFacts* declarer = FactsOfType(interface)) search(*declarer);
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

// The runtime itself checks the objects and booleans that it gets from a method.
bool NeedsConversion(const HostMember& signature, const Type& type) {
  if (IsBuiltIn(signature)) return IsPrimitive(&type) && &type != &kPrimitiveBoolean;
  return &type != &kObjectType && type.kind != TypeKind::kUnsupported;
}

ast::Node* ConvertDeclared(ast::Node* node, const Type& type, bool is_unchecked) {
  const Position position = node->position;
  if (&type == &kPrimitiveVoid) return NewDo({node}, NewConstant(kNil, position), position);
  if (!IsPrimitive(&type)) return CastTo(AdaptTo(node, type), type, true);
  if (!IsIntegral(&type) && !IsFloating(&type)) node = CastTo(node, *BoxOf(&type), false);
  return ConvertTo(node, type, is_unchecked);
}

}  // namespace kiln
