// Choosing among the overloads of a member, as the JVM's compiler does.
#include <algorithm>

#include "runtime/core/host/missing.h"
#include "runtime/core/host/selector.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;
using Candidates = GcVector<const HostMember*>;

// Whether an argument of this static type can be given to a parameter. Null stands for nil.
bool Accepts(const Type* parameter, const Type* argument) {
  if (argument == nullptr) return !IsPrimitive(parameter);
  if (!IsPrimitive(parameter)) return !IsPrimitive(argument) && IsSubtype(argument, parameter);
  if (argument == parameter || argument == BoxOf(parameter)) return true;
  if (parameter == &kPrimitiveInt) return IsIntegral(argument) || argument == &kLongType;
  if (parameter == &kPrimitiveLong) return IsIntegral(argument);
  return IsFloating(parameter) && IsFloating(argument);
}

const Type* ArgumentType(const Node* argument) {
  if (IsConstant(argument) && ConstantValue(argument).IsNil()) return nullptr;
  return StaticType(argument) != nullptr ? StaticType(argument) : &kObjectType;
}

bool IsMoreSpecific(const HostMember& one, const HostMember& other, size_t first) {
  for (size_t i = first; i < one.parameters.size; ++i) {
    const Type* own = one.parameters[i];
    const Type* others = other.parameters[i];
    if (own == others || (IsPrimitive(own) && !IsPrimitive(others))) continue;
    if (IsPrimitive(own) || IsPrimitive(others) || !IsSubtype(own, others)) return false;
  }
  return true;
}

// Null if the static types do not single one out.
const HostMember* ChooseOverload(const Candidates& candidates, const ast::Nodes& arguments) {
  if (candidates.size() == 1) return candidates[0];
  const size_t first = HasReceiver(*candidates[0]) ? 1 : 0;
  Candidates fitting;
  for (const HostMember* candidate : candidates) {
    bool fits = true;
    bool is_exact = true;
    for (size_t i = first; i < arguments.size(); ++i) {
      fits = fits && Accepts(candidate->parameters[i], ArgumentType(arguments[i]));
      is_exact = is_exact && candidate->parameters[i] == ArgumentType(arguments[i]);
    }
    if (is_exact) return candidate;
    if (fits) fitting.push_back(candidate);
  }
  for (const HostMember* one : fitting) {
    const auto yields = [&](const HostMember* other) {
      return IsMoreSpecific(*one, *other, first);
    };
    if (std::all_of(fitting.begin(), fitting.end(), yields)) return one;
  }
  return nullptr;
}

// Whether some value of this static type could be given to a parameter.
bool MayAccept(const Type* parameter, const Type* argument) {
  if (Accepts(parameter, argument)) return true;
  if (argument == nullptr) return false;
  const auto is_number = [](const Type* type) { return IsSubtype(BoxOf(type), &kNumberType); };
  // No subclass of a box adds an interface to those of the box.
  return (argument->kind == TypeKind::kInterface && !IsPrimitive(parameter)) ||
         IsSubtype(BoxOf(parameter), argument) || IsSubtype(BoxOf(argument), parameter) ||
         (IsPrimitive(parameter) && is_number(parameter) && is_number(argument));
}

bool AllSuit(const HostMember& member, const ast::Nodes& arguments,
             bool (*suits)(const Type* parameter, const Type* argument)) {
  for (size_t i = HasReceiver(member) ? 1 : 0; i < arguments.size(); ++i) {
    if (!suits(member.parameters[i], ArgumentType(arguments[i]))) return false;
  }
  return true;
}

// Whether the JVM has a rival of this member that Kiln lacks. Core means only what Kiln has.
bool HasMissingRival(const HostMember& member) {
  if (CurrentNamespace() == CoreNamespace()) return false;
  return HasReceiver(member)
             ? LacksOverload(*member.owner, member.name, member.parameters.size - 1)
             : LacksStaticOverload(*member.owner, member.name, member.parameters.size);
}

}  // namespace

const HostMember* Analyzer::Choose(const Signatures& candidates, const ast::Nodes& arguments) {
  return ChooseOverload(candidates, arguments);
}

// Drops the candidates that the :param-tags of `symbol` rule out, unless that is all of them.
void Analyzer::KeepTagged(Signatures& candidates, Value symbol) {
  const Value tags = MetaAt(symbol, KILN_KEYWORD("param-tags"));
  if (!IsVector(tags)) return;
  const Forms wanted = ItemsOf(tags);
  const auto differs = [&](const HostMember* member) {
    const Span<const Type*> parameters = member->parameters.From(HasReceiver(*member) ? 1 : 0);
    for (size_t i = 0; i < std::min(wanted.size(), parameters.size); ++i) {
      const Type* type = ResolveTag(wanted[i]);
      if (type != nullptr && type != parameters[i]) return true;
    }
    return false;
  };
  if (!std::all_of(candidates.begin(), candidates.end(), differs)) {
    std::erase_if(candidates, differs);
  }
}

Node* Analyzer::CallOneOf(Candidates candidates, Value symbol, const std::string& name,
                          const ast::Nodes& arguments) {
  KeepTagged(candidates, symbol);
  const HostMember& first = *candidates[0];
  const HostMember* chosen = ChooseOverload(candidates, arguments);
  const bool is_certain = chosen != nullptr && AllSuit(*chosen, arguments, Accepts);
  Value selector = MakeKeyword(name);
  if (!is_certain && HasMissingRival(first)) {
    const auto may_suit = [&](const HostMember* one) {
      return AllSuit(*one, arguments, MayAccept);
    };
    if (std::ranges::none_of(candidates, may_suit)) return NoSuchOverload(first, symbol, arguments);
    // Only the classes of the arguments can tell whether the call means the missing one.
    const auto is_known = [](const Node* argument) {
      return StaticType(argument) != nullptr && StaticType(argument) != &kObjectType;
    };
    if (!std::ranges::all_of(arguments, is_known)) chosen = nullptr;
    if (!HasReceiver(first)) selector = StaticSelector(*first.owner, name, arguments.size());
  }
  if (chosen != nullptr) return CallChosen(*chosen, symbol, arguments);
  WarnOfReflection(symbol, name, "It has several overloads. Give the arguments type hints.");
  return CallAtRunTime(candidates, selector, HasReceiver(first), arguments);
}

Node* Analyzer::CallAtRunTime(const Candidates& candidates, Value selector, bool has_receiver,
                              const ast::Nodes& arguments) {
  auto* node = Make<ast::DynamicHostCall>(Kind::kDynamicHostCall);
  node->name = selector;
  node->has_receiver = has_receiver;
  node->arguments = arguments;
  const size_t first = has_receiver ? 1 : 0;
  for (const HostMember* candidate : candidates) {
    const auto is_less_specific = [&](const HostMember* placed) {
      return placed->owner == candidate->owner && !IsMoreSpecific(*placed, *candidate, first) &&
             IsMoreSpecific(*candidate, *placed, first);
    };
    node->candidates.insert(
        std::find_if(node->candidates.begin(), node->candidates.end(), is_less_specific),
        candidate);
  }
  return node;
}

}  // namespace kiln
