// What a class or a proxy has from its superclass: constructors and methods.
#include <algorithm>

#include "runtime/core/host/selector.h"
#include "runtime/core/subclass.h"
#include "runtime/dynamic/jvm_table.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// `(. receiver method arguments...)`, where the receiver is taken for a `type`.
Value CallFormAs(const Type& type, Value method, const ast::Locals& arguments) {
  const Value hint = NewArrayMap({{KILN_KEYWORD("tag"), ClassValue(type)}});
  Forms call{KILN_SYMBOL("."), WithMeta(arguments[0]->name, hint), method};
  for (size_t i = 1; i < arguments.size(); ++i) call.push_back(arguments[i]->name);
  return NewList(call);
}

}  // namespace

const Type* Analyzer::ResolveSuperclass(Value symbol) {
  const Type* type = FindClassPastLocals(symbol);
  if (type == nullptr && IsSymbol(symbol) && FindVar(symbol) == nullptr) FailUnresolved(symbol);
  if (type == nullptr || type->kind == TypeKind::kInterface) {
    Fail(symbol, PrText(symbol) + " is not a class, so nothing can extend it");
  }
  if (HasUserMethods(type) ? !static_cast<const UserType*>(type)->MayHaveSubclasses()
                           : (JvmModifiersOf(*type).value_or(0) & modifier::kFinal) != 0) {
    FailWith(kIncompatibleClassChangeErrorType, symbol,
             std::string("cannot extend the final class ") + type->name);
  }
  if (type == &kObjectType || HasUserMethods(type)) return type;
  if (const Type* inherited = FindClass(type->name + std::string(kInheritedSuffix))) {
    return FindClassOf(ClassValue(*inherited));
  }
  return type->is_extensible ? type : nullptr;
}

Node* Analyzer::RefuseSuperclass(Value symbol) {
  const std::string name = FindClassPastLocals(symbol)->name;
  return Unsupported(kNoClassDefFoundErrorType, symbol, "proxy of " + name,
                     "Kiln cannot extend the class " + name, {});
}

// Calls would ignore an override that is private, or that of a final method.
void Analyzer::CheckOverride(const Type& type, Value name, size_t parameter_count) const {
  if (type.superclass == nullptr) return;
  for (const HostMember* member : FindMembers(type.superclass, NameOf(name))) {
    if (!HasReceiver(*member) || member->is_private || member->parameters.size != parameter_count)
      continue;
    if (member->is_final) {
      Fail(name, "cannot override " + NameOf(name) + ", which is final in " + member->owner->name);
    }
    if (MetaAt(name, KILN_KEYWORD("private")).IsTruthy()) {
      Fail(name, "a private method cannot override " + NameOf(name) + " of " + member->owner->name);
    }
  }
}

// An instance whose fields are nil, zero or false. `count` of them are given a value.
ast::NewInstance* Analyzer::NewBlank(const TypeFacts& facts, size_t count) {
  auto* blank = Make<ast::NewInstance>(Kind::kNewInstance, facts.type);
  blank->instantiated = facts.type;
  for (size_t i = 0; i < count; ++i) {
    const Type* tag = facts.fields[i].tag;
    const Value zero = tag == &kPrimitiveBoolean ? kFalse : Fixnum(0);
    blank->arguments.push_back(IsPrimitive(tag) ? ConvertTo(Constant(zero), *tag) : Constant(kNil));
  }
  return blank;
}

// Runs a constructor of `type` for `blank`, which is of a subclass, and yields the object. That is
// `blank` itself unless the root is written in C++.
Node* Analyzer::Initialize(const Type& type, Value symbol, Node* blank, ast::Nodes arguments) {
  if (type.is_extensible) {
    Node* object = CallConstructor(type, symbol, arguments);
    return NewPrimitiveCall("Adopt", {object, blank}, place_.position);
  }
  Signatures candidates;
  for (const HostMember* member : FindMembers(&type, kInitializerName)) {
    if (member->owner != &type || member->parameters.size != arguments.size() + 1) continue;
    if (member->is_private && !IsInternedIn(member->function, CurrentNamespace())) continue;
    NoteUse(member->function);
    candidates.push_back(member);
  }
  if (!HasUserMethods(&type) && arguments.empty()) return blank;
  if (candidates.empty()) {
    FailWith(kIllegalArgumentExceptionType, symbol,
             std::string(type.name) + " has no constructor that takes " +
                 std::to_string(arguments.size()) +
                 (arguments.size() == 1 ? " argument" : " arguments"));
  }
  arguments.insert(arguments.begin(), WithHint(blank, &type));
  return CallOneOf(candidates, symbol, "new", arguments);
}

// (super/.method this arguments...)
Node* Analyzer::AnalyzeSuperCall(Value form) {
  const Value head = First(form);
  const std::string name = NameOf(head);
  if (!name.starts_with('.') || Next(form).IsNil()) {
    Fail(head, "an inherited method is called as (super/.method this arguments...)",
         "(super/new arguments...) can only be the first form of a constructor.");
  }
  const Type& superclass = *place_.defined_class->type->superclass;
  const ast::Nodes arguments = AnalyzeAll(ItemsOf(Next(form)));
  Signatures candidates = MembersNamed(&superclass, name.substr(1));
  std::erase_if(candidates, [&](const HostMember* member) {
    return member->kind != MemberKind::kMethod || member->parameters.size != arguments.size();
  });
  if (candidates.empty()) {
    Fail(head, std::string(BuiltInBase(&superclass)->name) + " has no method " + name.substr(1) +
                   " with these arguments for this class to inherit");
  }
  KeepTagged(candidates, head);
  return CallInherited(superclass, Choose(candidates, arguments),
                       WithMeta(MakeSymbol(name.substr(1)), Meta(head)), arguments);
}

// `chosen` is null if only run time can choose among the overloads.
Node* Analyzer::CallInherited(const Type& superclass, const HostMember* chosen, Value method,
                              ast::Nodes arguments) {
  if (chosen != nullptr) arguments = ConvertArguments(*chosen, std::move(arguments));
  if (chosen != nullptr && chosen->function != nullptr) return CallDirectly(*chosen, arguments);
  // A C++ member may look for an override itself, so the overrides are hidden while it runs.
  const Nested nested(*this);
  auto* let = Make<ast::Let>(Kind::kLet);
  const ast::Locals locals = BindAll(arguments, *let);
  const Value marked =
      WithMeta(method, Assoc(Meta(method), KILN_KEYWORD("kiln/built-in"),
                             BoxBoolean(chosen != nullptr && !HasUserMethods(&superclass))));
  const Value thunk =
      NewList({{KILN_SYMBOL("fn*"), NewVector({}), CallFormAs(superclass, marked, locals)}});
  const Value selector = chosen != nullptr
                             ? OverloadSelector(NameOf(method), chosen->parameters.From(1))
                             : MakeKeyword(NameOf(method));
  let->body = NewPrimitiveCall("CallAsBase",
                               {ReferToLocal(locals[0]), Constant(selector),
                                Constant(ClassValue(superclass)), Analyze(thunk)},
                               place_.position);
  return chosen != nullptr ? WithResultType(let, *chosen->result) : let;
}

// A `reify*` whose vector of interfaces has this metadata: [superclass arguments...].
Node* Analyzer::AnalyzeProxy(const Special& special, Value construction) {
  const Value symbol = First(construction);
  const Type* superclass = ResolveSuperclass(symbol);
  if (superclass == nullptr) return RefuseSuperclass(symbol);
  const std::string base_name = FindClassPastLocals(symbol)->name;
  TypeFacts& facts =
      NewSubclass(NewClassName("proxy$" + base_name.substr(base_name.rfind('.') + 1), true),
                  ClassForm::kProxy, *superclass, CurrentNamespace());
  // The first of its own fields is for `update-proxy`: see runtime/dynamic/proxies.cc.
  GcVector<FieldFacts> fields = facts.fields;
  fields.push_back({.name = KILN_SYMBOL("__mappings"), .is_mutable = true, .is_private = true});
  facts.SetFields(fields);
  auto* reification = GcNew<Reification>(facts.fields.size());
  ast::DefType* definition =
      AnalyzeMethods(facts, special.operands[0], special.operands.From(1), reification);
  definition->is_anonymous = true;

  ast::NewInstance* blank = NewBlank(facts, reification->first_field);
  for (Scope* entry : reification->captured) {
    blank->arguments.push_back(ReferTo(*entry));
    fields.push_back(
        {.name = entry->name, .tag = blank->arguments.back()->type, .is_private = true});
  }
  facts.SetFields(fields);
  const ast::Nodes arguments = AnalyzeAll(ItemsOf(Next(construction)));
  // The macro has taken a superclass that it could not resolve for an interface.
  const Recovery* recovery = superclass == &kObjectType ? RecoveryOf(environment_) : nullptr;
  if (recovery != nullptr && recovery->has_form_failed()) return NewPlaceholder(place_.position);
  Node* object = Initialize(*superclass, symbol, blank, arguments);
  return NewDo({definition}, WithHint(object, facts.type), place_.position);
}

}  // namespace kiln
