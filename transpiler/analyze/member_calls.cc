// The call of a member once it is chosen: of its C++ function or its var, or else of an override.
#include <algorithm>
#include <map>

#include "runtime/core/host/selector.h"
#include "runtime/core/state/registry.h"
#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/tree/class_units.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

bool HasExtensibleSubclass(const Type& type) {
  static const std::vector<const Type*> extensible = [] {
    std::vector<const Type*> found;
    std::ranges::copy_if(AllHostClasses(), std::back_inserter(found), &Type::is_extensible);
    return found;
  }();
  return std::ranges::any_of(extensible, [&](const Type* one) { return IsSubtype(one, &type); });
}

// Whether the call must look for an override. The members of Object, of hot interfaces and of the
// abstract classes that have no state do so themselves.
bool MayBeOverridden(const HostMember& member) {
  const Type& owner = *member.owner;
  if (member.kind != MemberKind::kMethod || member.is_final) return false;
  if (HasUserMethods(&owner)) return static_cast<const UserType&>(owner).MayHaveSubclasses();
  if (member.function != nullptr || owner.IsColdInterface()) return true;
  return owner.kind == TypeKind::kClass && &owner != &kObjectType && HasExtensibleSubclass(owner);
}

// Whether the call is a `super/` call that would find no override, since it hides them all.
bool IsOfBuiltInSuperclass(const HostMember& member, Value symbol) {
  return member.function == nullptr && member.owner->kind == TypeKind::kClass && IsSymbol(symbol) &&
         MetaAt(symbol, KILN_KEYWORD("kiln/built-in")).IsTruthy();
}

Value SelectorOf(const HostMember& member) {
  const auto is_rival = [&](const HostMember* other) {
    return other != &member && !other->is_private && other->owner == member.owner &&
           other->kind == member.kind && other->parameters.size == member.parameters.size;
  };
  // A class file's table has each overload's selector, since a subclass may add rivals.
  const bool is_exact = IsOfClassFile(member.function) && member.parameters.size > 1;
  return is_exact || std::ranges::any_of(FindMembers(member.owner, member.name), is_rival)
             ? OverloadSelector(member.name, member.parameters.From(1))
             : MakeKeyword(member.name);
}

}  // namespace

void Analyzer::SeekMembersOf(const std::string& class_name) {
  // The files that would be loaded stand on these, which must require what they need themselves.
  const std::string ns_name = StrText(CurrentNamespace());
  if (ns_name == "clojure.core" || ns_name == "kiln.class" || IsHomeOfClass(ns_name)) return;
  if (evaluator_hooks != nullptr) evaluator_hooks->define_class(class_name);
}

void Analyzer::SeekMembers(const std::string& name, bool of_any_class) {
  // Every class lacks some constructor. Core is most of what is analyzed, and needs no search.
  if (name == "new" || CurrentNamespace() == CoreNamespace()) return;
  if (!CompiledUnits().empty()) return;  // `eval` in a program, which can load no further class
  static auto& known = *new std::map<std::string, std::vector<std::string>>;
  const auto [place, is_new] = known.try_emplace(name);
  if (is_new) place->second = ClassesThatLack(name);
  for (const std::string& owner : place->second) {
    if (of_any_class || FindLoadedClass(owner) != nullptr) SeekMembersOf(owner);
  }
}

Signatures Analyzer::MembersNamed(const Type* type, const std::string& name) {
  SeekMembers(name, false);
  Signatures visible;
  for (const HostMember* member : FindMembers(type, name)) {
    if (member->is_private && !IsInternedIn(member->function, CurrentNamespace())) continue;
    if (member->is_supplied && !environment_.SeesMembersOf(StrText(member->function->ns_name)))
      continue;
    if (member->function != nullptr) NoteUse(member->function);
    visible.push_back(member);
  }
  return visible;
}

// A local for each node, bound in `let`. The caller restores the scope.
ast::Locals Analyzer::BindAll(const ast::Nodes& nodes, ast::Let& let) {
  ast::Locals locals;
  for (Node* node : nodes) {
    const Value name = MakeSymbol("argument__" + std::to_string(let.bindings.size()));
    locals.push_back(let.bindings.emplace_back(AnalyzeBinding(name, node, false)).local);
  }
  return locals;
}

ast::Nodes Analyzer::ReferToAll(const ast::Locals& locals) {
  ast::Nodes nodes;
  for (ast::Local* local : locals) nodes.push_back(ReferToLocal(local));
  return nodes;
}

// `function` takes and gives boxes, so a primitive must be of exactly its parameter's type.
Node* Analyzer::InvokeAs(const HostMember& member, Node* function, const ast::Nodes& arguments) {
  auto* call = Make<ast::Invoke>(Kind::kInvoke);
  call->function = function;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type& type = *member.parameters[i];
    call->arguments.push_back(IsPrimitive(&type) ? ConvertTo(arguments[i], type) : arguments[i]);
  }
  if (function->kind == Kind::kVarRef && CanBeUnboxedInCall(member.result)) {
    call->type = member.result;
  }
  return member.result == &kPrimitiveVoid ? NewDo({call}, Constant(kNil), place_.position)
                                          : WithResultType(call, *member.result);
}

// The arguments are converted already.
Node* Analyzer::CallDirectly(const HostMember& member, const ast::Nodes& arguments) {
  if (member.function == nullptr) return NewConvertedHostCall(member, arguments, place_.position);
  NoteUse(member.function);
  auto* function = Make<ast::VarRef>(Kind::kVarRef);
  function->var = member.function;
  return InvokeAs(member, function, arguments);
}

Node* Analyzer::CallChosen(const HostMember& member, Value symbol, ast::Nodes arguments) {
  // A hint that names a class is checked, although Kiln has the member in one of its interfaces.
  const Type* hint = HasReceiver(member) ? StaticType(arguments[0]) : nullptr;
  if (hint != nullptr && hint->kind == TypeKind::kClass && member.owner->IsColdInterface() &&
      IsSubtype(hint, member.owner)) {
    arguments[0] = CastTo(arguments[0], *hint, false);
  }
  arguments = ConvertArguments(member, std::move(arguments));
  if (!MayBeOverridden(member) || IsOfBuiltInSuperclass(member, symbol))
    return CallDirectly(member, arguments);

  const Nested nested(*this);
  auto* let = Make<ast::Let>(Kind::kLet);
  const ast::Locals locals = BindAll(arguments, *let);
  const bool is_own = member.function != nullptr && !member.is_supplied;
  ast::Nodes key{ReferToLocal(locals[0]), Constant(SelectorOf(member)),
                 Constant(Fixnum(std::ssize(locals)))};
  const auto call_own = [&] {
    return InvokeAs(member, NewPrimitiveCall("RequireOwnMethod", key, place_.position),
                    ReferToAll(locals));
  };
  if (is_own && static_cast<const UserType*>(member.owner)->form >= ClassForm::kAbstract) {
    let->body = call_own();
    let->type = let->body->type;
    return let;
  }
  auto* choice = Make<ast::If>(Kind::kIf);
  Node* direct = CallDirectly(member, ReferToAll(locals));
  if (is_own) {
    auto* test = Make<ast::InstanceOf>(Kind::kInstanceOf, &kPrimitiveBoolean);
    test->tested = member.owner;
    test->is_exact = true;
    test->value = ReferToLocal(locals[0]);
    choice->test = test;
    choice->then = direct;
    choice->otherwise = call_own();
  } else {
    key.push_back(Constant(ClassValue(member.function != nullptr ? kObjectType : *member.owner)));
    ast::Local* found = BindAll({NewPrimitiveCall("FindOverride", key, place_.position)}, *let)[0];
    choice->test = ReferToLocal(found);
    choice->then = InvokeAs(member, ReferToLocal(found), ReferToAll(locals));
    choice->otherwise = direct;
  }
  let->body = choice;
  let->type = choice->type = direct->type;
  return let;
}

// `call` gives a box.
Node* Analyzer::WithResultType(Node* call, const Type& result) {
  if (&result == &kPrimitiveVoid || &result == &kObjectType) return call;
  // In the JVM's signatures, a class that is written in Clojure is a placeholder. A bundled class's
  // own file loads nothing on demand.
  if (result.kind == TypeKind::kUnsupported && CurrentNamespace() != CoreNamespace() &&
      !IsHomeOfClass(StrText(CurrentNamespace()))) {
    if (const Type* defined = FindClassOf(MakeSymbol(result.name))) return WithHint(call, defined);
  }
  return IsPrimitive(&result) ? ConvertTo(call, result) : WithHint(call, &result);
}

}  // namespace kiln
