// Choosing among the overloads of a member, as the JVM's compiler does.
#include <algorithm>

#include "runtime/core/host/functional.h"
#include "runtime/core/host/selector.h"
#include "runtime/dynamic/jvm_overloads.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;
using Candidates = GcVector<const HostMember*>;
using Types = GcVector<const Type*>;

// Core means only what Kiln has, so it pays for no knowledge of the rest.
bool IsInCore() { return CurrentNamespace() == CoreNamespace(); }

// The static types of the arguments that `member` declares. Null stands for nil.
Types ArgumentTypes(const HostMember& member, const ast::Nodes& arguments) {
  Types types;
  for (size_t i = HasReceiver(member) ? 1 : 0; i < arguments.size(); ++i) {
    const Type* type = StaticType(arguments[i]);
    const bool is_nil = IsConstant(arguments[i]) && ConstantValue(arguments[i]).IsNil();
    types.push_back(type != nullptr || is_nil ? type : &kObjectType);
  }
  return types;
}

// Whether an argument of this static type can be given to a parameter.
bool Accepts(const Type* parameter, const Type* argument) {
  if (argument == nullptr) return !IsPrimitive(parameter);
  if (!IsPrimitive(parameter)) {
    if (IsPrimitive(argument)) return false;
    return IsSubtypeOnJvm(argument, parameter) ||
           (argument->Implements(Interface::kIFn) && IsFunctionalInterface(*parameter));
  }
  if (argument == parameter || argument == BoxOf(parameter)) return true;
  if (parameter == &kPrimitiveInt) return IsIntegral(argument) || argument == &kLongType;
  if (parameter == &kPrimitiveLong) return IsIntegral(argument);
  return IsFloating(parameter) && IsFloating(argument);
}

// Whether some value of this static type could be given to a parameter.
bool MayAccept(const Type* parameter, const Type* argument) {
  if (Accepts(parameter, argument)) return true;
  if (argument == nullptr) return false;
  const auto is_number = [](const Type* type) { return IsSubtype(BoxOf(type), &kNumberType); };
  // No subclass of a box adds an interface to those of the box.
  return (argument->kind == TypeKind::kInterface && !IsPrimitive(parameter)) ||
         IsSubtypeOnJvm(BoxOf(parameter), argument) || IsSubtypeOnJvm(BoxOf(argument), parameter) ||
         (IsPrimitive(parameter) && is_number(parameter) && is_number(argument));
}

// Whether `one` wins where both fit. The JVM's compiler prefers a class to a primitive.
bool Subsumes(const HostMember& one, const HostMember& other) {
  const auto is_no_worse = [](const Type* own, const Type* others) {
    return own == others ||
           (!IsPrimitive(own) && (IsPrimitive(others) || IsSubtypeOnJvm(own, others)));
  };
  return std::ranges::equal(DeclaredParameters(one), DeclaredParameters(other), is_no_worse);
}

// Null if the static types do not single one out. The JVM rejects some such calls, depending on the
// order of its methods; here the arguments decide them all at run time.
const HostMember* ChooseOverload(const Candidates& candidates, const ast::Nodes& arguments) {
  if (candidates.size() == 1) return candidates[0];
  const Types types = ArgumentTypes(*candidates[0], arguments);
  const auto is_exact = [](const Type* parameter, const Type* argument) {
    return argument != nullptr && IsSameClass(parameter, argument);
  };
  Candidates fitting;
  for (const HostMember* candidate : candidates) {
    const Span<const Type*> parameters = DeclaredParameters(*candidate);
    if (std::ranges::equal(parameters, types, is_exact)) return candidate;
    if (std::ranges::equal(parameters, types, Accepts)) fitting.push_back(candidate);
  }
  for (const HostMember* one : fitting) {
    const auto yields = [&](const HostMember* other) { return Subsumes(*one, *other); };
    if (std::ranges::all_of(fitting, yields)) return one;
  }
  return nullptr;
}

// An overload that the call may mean and Kiln lacks, unless it may also mean one that Kiln has.
const HostMember* CertainGap(const JvmOverloads& overloads, const ast::Nodes& arguments) {
  const HostMember* gap = nullptr;
  for (const auto& [signature, implementation] : overloads) {
    const Types types = ArgumentTypes(*signature, arguments);
    if (!std::ranges::equal(DeclaredParameters(*signature), types, MayAccept)) continue;
    if (implementation != nullptr) return nullptr;
    gap = signature;
  }
  return gap;
}

// For the order in which a call at run time meets the overloads.
bool IsNarrower(const HostMember& one, const HostMember& other) {
  const auto is_no_wider = [](const Type* own, const Type* others) {
    return IsSubtype(own, others) || (IsPrimitive(own) && !IsPrimitive(others));
  };
  return !TakesSameClasses(one, other) &&
         std::ranges::equal(DeclaredParameters(one), DeclaredParameters(other), is_no_wider);
}

// The JVM's table has only a placeholder for a class that is not in C++, even as an array's
// element.
bool IsPlaceholder(const Type* type) {
  return type->kind == TypeKind::kArray ? IsPlaceholder(type->component)
                                        : type->kind == TypeKind::kUnsupported;
}

// Gives the arguments the types of `signature`, where the implementation would take more.
ast::Nodes Narrowed(ast::Nodes arguments, const JvmOverload& overload) {
  // The JVM casts a receiver to the class that declares the method, such as Long for `longValue`.
  const Type* owner = overload.signature->owner;
  if (HasReceiver(*overload.signature) && overload.implementation != nullptr &&
      owner->kind != TypeKind::kUnsupported && owner != overload.implementation->owner &&
      IsSubtype(owner, overload.implementation->owner)) {
    arguments[0] = CastTo(arguments[0], *owner, false);
  }
  for (size_t i = HasReceiver(*overload.signature) ? 1 : 0; i < arguments.size(); ++i) {
    const Type* wanted = overload.signature->parameters[i];
    const bool is_done =
        overload.implementation != nullptr && wanted == overload.implementation->parameters[i];
    if (!is_done && !IsPlaceholder(wanted)) {
      arguments[i] = ConvertDeclared(arguments[i], *wanted, IsMathUnchecked());
    }
  }
  return arguments;
}

}  // namespace

const HostMember* Analyzer::Choose(const Signatures& candidates, const ast::Nodes& arguments) {
  return ChooseOverload(candidates, arguments);
}

// Leaves the one candidate that the :param-tags of `symbol` select.
void Analyzer::KeepTagged(Signatures& candidates, Value symbol) {
  const Value tags = MetaAt(symbol, KILN_KEYWORD("param-tags"));
  if (!IsVector(tags) || candidates.empty()) return;
  const Forms wanted = ItemsOf(tags);
  const auto matches = [&](Value tag, const Type* parameter) {
    const Type* type = ResolveTag(tag);
    return type == nullptr || IsSameClass(type, parameter);
  };
  std::erase_if(candidates, [&](const HostMember* member) {
    return !std::ranges::equal(wanted, DeclaredParameters(*member), matches);
  });
  if (candidates.size() == 1) return;
  FailWith(kIllegalArgumentExceptionType, symbol,
           "the param-tags " + PrText(tags) + " fit " +
               (candidates.empty() ? "no overload" : "several overloads") + " of " +
               StrText(symbol) + " that takes these arguments");
}

// The class in which the JVM's compiler looks for the overloads of `member`.
const Type& Analyzer::ClassOfCall(const HostMember& member, Value symbol,
                                  const ast::Nodes& arguments) {
  const Type* type = IsSymbol(symbol) ? FindQualifierClass(symbol) : nullptr;
  if (type == nullptr && HasReceiver(member)) type = BoxOf(StaticType(arguments[0]));
  return type != nullptr && IsSubtype(type, member.owner) ? *type : *member.owner;
}

// `candidates` are Kiln's members of one kind that take this many arguments.
Node* Analyzer::CallOneOf(Candidates candidates, Value symbol, const std::string& name,
                          const ast::Nodes& arguments) {
  const HostMember& first = *candidates[0];
  const Type& type = ClassOfCall(first, symbol, arguments);
  JvmOverloads overloads;
  if (IsInCore()) {
    for (const HostMember* member : candidates) overloads.push_back({member, member});
  } else {
    overloads = PairWithJvm(type, first.name, first.kind, arguments.size(), candidates);
  }
  if (overloads.empty()) return NoSuchStaticMember(type, symbol, name, arguments);

  Signatures signatures;
  for (const JvmOverload& overload : overloads) signatures.push_back(overload.signature);
  // The JVM reads param-tags only on a `Class/member`.
  if (IsSymbol(symbol) && IsQualified(symbol)) KeepTagged(signatures, symbol);
  if (const HostMember* chosen = ChooseOverload(signatures, arguments)) {
    return CallOverload(type, *std::ranges::find(overloads, chosen, &JvmOverload::signature),
                        symbol, arguments);
  }
  if (const HostMember* gap = CertainGap(overloads, arguments)) {
    return CallOverload(type, {gap, nullptr}, symbol, arguments);
  }
  WarnOfReflection(symbol, name, "It has several overloads. Give the arguments type hints.");
  const std::vector<const HostMember*> own = ImplementationsOf(overloads);
  Node* call =
      CallAtRunTime({own.begin(), own.end()}, MakeKeyword(name), HasReceiver(first), arguments);
  static_cast<ast::DynamicHostCall*>(call)->lacking = LackingText(overloads);
  return call;
}

// A call of exactly this overload of `type`, with the result type that it has on the JVM.
Node* Analyzer::CallOverload(const Type& type, const JvmOverload& overload, Value symbol,
                             const ast::Nodes& arguments) {
  const auto& [signature, implementation] = overload;
  Node* call = nullptr;
  if (implementation != nullptr) {
    call = CallChosen(*implementation, symbol, Narrowed(arguments, overload));
    if (signature->result == implementation->result) return call;
  } else {
    // The receiver's own class may have what its static type lacks.
    Candidates others;
    for (const HostMember* member : FindInstanceMembers(signature->name)) {
      if (member->kind == signature->kind && TakesSameClasses(*member, *signature) &&
          (type.kind == TypeKind::kInterface || IsSubtype(member->owner, &type))) {
        others.push_back(member);
      }
    }
    const Value keyword = MakeKeyword(signature->name);
    const bool may_be_own =
        HasReceiver(*signature) && type.kind == TypeKind::kInterface &&
        (static_cast<const JvmMember*>(signature)->is_abstract || IsUserMethodName(keyword));
    if (others.empty() && !may_be_own) return NoSuchOverload(type, *signature, symbol, arguments);
    call = CallAtRunTime(others, keyword, true, Narrowed(arguments, overload));
  }
  return IsPlaceholder(signature->result) ? call : WithResultType(call, *signature->result);
}

Node* Analyzer::CallAtRunTime(const Candidates& candidates, Value selector, bool has_receiver,
                              const ast::Nodes& arguments) {
  auto* node = Make<ast::DynamicHostCall>(Kind::kDynamicHostCall);
  node->name = selector;
  node->has_receiver = has_receiver;
  node->arguments = arguments;
  for (const HostMember* candidate : candidates) {
    const auto is_wider = [&](const HostMember* placed) {
      return placed->owner == candidate->owner && IsNarrower(*candidate, *placed);
    };
    node->candidates.insert(std::ranges::find_if(node->candidates, is_wider), candidate);
  }
  if (has_receiver && !IsInCore()) {
    node->lacking =
        LackingInstanceText(NameOf(selector), arguments.size(), IsFieldSelector(selector));
  }
  return node;
}

}  // namespace kiln
