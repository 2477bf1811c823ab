// The expansions of let, loop, fn, defn and defmacro.
#include "runtime/macros/macros.h"

#include <algorithm>

#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/macros/compiler_exception.h"
#include "runtime/macros/destructure.h"

namespace kiln {
namespace macros {
namespace {

bool BindsOnlySymbols(const Forms& pairs) {
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (!IsSymbol(pairs[i]) || Equiv(pairs[i], KILN_SYMBOL("&"))) return false;
  }
  return true;
}

// The binding forms and expressions of a call of `let` or `loop`.
Forms BindingPairs(const std::string& macro, const Forms& call) {
  const Value bindings = call.size() > 1 ? call[1] : kNil;
  if (!IsVector(bindings)) RejectForm(macro + " requires a vector of bindings, not", bindings);
  Forms pairs = FormsOf(bindings);
  if (pairs.size() % 2 != 0) {
    RejectForm(macro + " requires an even number of forms in its binding vector", bindings);
  }
  return pairs;
}

Forms Destructure(const Forms& pairs) {
  Forms bindings;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    BindPattern(pairs[i], i + 1 < pairs.size() ? pairs[i + 1] : kNil, bindings);
  }
  return bindings;
}

Value BindingForm(Value special, Value bindings, Values body) {
  const Value head[] = {special, bindings};
  return Splice(head, body);
}

Value Let(Values bindings, Values body) {
  return BindingForm(KILN_SYMBOL("let*"), NewVector(bindings), body);
}

// Each `([params] body...)` of a function, whether or not it was written in parentheses.
Forms AritiesOf(const std::string& macro, Values forms, Value call) {
  if (forms.empty()) RejectForm(macro + " requires a parameter vector", call);
  if (IsVector(forms[0])) return {NewList(forms)};
  for (Value arity : forms) {
    if (!IsSeq(arity) || !IsVector(First(arity))) {
      RejectForm(macro + " requires a parameter vector, not",
                 IsSeq(arity) && !Seq(arity).IsNil() ? First(arity) : arity);
    }
  }
  return {forms.begin(), forms.end()};
}

// A map counts as :pre and :post conditions only if more of the body follows it.
bool StartsWithConditions(Value body) { return IsMap(First(body)) && !Next(body).IsNil(); }

void AppendAssertions(Value conditions, Forms& body) {
  for (Value condition : Each(conditions)) {
    body.push_back(List(KILN_SYMBOL("clojure.core/assert"), condition));
  }
}

Forms CheckedBody(Value parameters, Value body) {
  Value conditions = Meta(parameters);
  if (StartsWithConditions(body)) {
    conditions = First(body);
    body = Next(body);
  }
  Forms checked;
  AppendAssertions(Get(conditions, KILN_KEYWORD("pre")), checked);
  const Value post = Get(conditions, KILN_KEYWORD("post"));
  if (!post.IsTruthy()) {
    for (Value form : Each(body)) checked.push_back(form);
    return checked;
  }
  const Value result[] = {KILN_SYMBOL("%"), Cons(KILN_SYMBOL("do"), body)};
  Forms after;
  AppendAssertions(post, after);
  after.push_back(KILN_SYMBOL("%"));
  checked.push_back(Let(result, after));
  return checked;
}

// One arity as fn* takes it: plain symbols for parameters, and the conditions in the body.
Value ExpandArity(Value arity) {
  Value parameters = First(arity);
  Forms body = CheckedBody(parameters, Next(arity));
  Forms names = FormsOf(parameters);
  Forms bindings;
  for (Value& name : names) {
    if (IsSymbol(name)) continue;
    const Value pattern = name;
    name = FreshSymbol("argument");
    BindPattern(pattern, name, bindings);
  }
  if (!bindings.empty()) {
    parameters = WithMetaOf(NewVector(names), parameters);
    body = {Let(bindings, body)};
  }
  return WithMetaOf(Splice({&parameters, 1}, body), arity);
}

Value Merge(Value map, Value additions) {
  if (additions.IsNil()) return map;
  return map.IsNil() ? additions : Conj(map, additions);
}

// What :arglists shows of an arity: its parameters, with the conditions as their metadata.
Value ArglistOf(Value arity) {
  const Value parameters = First(arity);
  if (!StartsWithConditions(Next(arity))) return parameters;
  return WithMeta(parameters, Merge(Meta(parameters), First(Next(arity))));
}

struct Definition {
  Value name;  // with all the metadata of the var
  Forms arities;
};

// Parses `(macro name doc? attributes? arities... attributes?)`.
Definition ParseDefinition(const std::string& macro, Value form) {
  const Forms call = FormsOf(form);
  const Value name = call.size() > 1 ? call[1] : kNil;
  if (!IsSymbol(name)) RejectForm(macro + " requires a symbol as its name, not", name);

  Values rest = Values(call).From(2);
  Value attributes;
  if (!rest.empty() && IsString(rest[0])) {
    attributes = Assoc(attributes, KILN_KEYWORD("doc"), rest[0]);
    rest = rest.From(1);
  }
  if (!rest.empty() && IsMap(rest[0])) {
    attributes = Merge(attributes, rest[0]);
    rest = rest.From(1);
  }
  if (rest.size > 1 && !IsVector(rest[0]) && IsMap(rest[rest.size - 1])) {
    attributes = Merge(attributes, rest[--rest.size]);
  }

  Forms arities = AritiesOf(macro, rest, form);
  Forms arglists(arities.size());
  std::transform(arities.begin(), arities.end(), arglists.begin(), ArglistOf);
  const Value meta =
      Assoc(Meta(name), KILN_KEYWORD("arglists"), List(KILN_SYMBOL("quote"), NewList(arglists)));
  return {WithMeta(name, Merge(meta, attributes)), std::move(arities)};
}

Value Flagged(Value name, Value flag) { return WithMeta(name, Assoc(Meta(name), flag, kTrue)); }

// The function has no name of its own, so that it calls itself through its var.
Value Def(Value name, Values arities) {
  const Value fn = KILN_SYMBOL("clojure.core/fn");
  return List(KILN_SYMBOL("def"), name, Splice({&fn, 1}, arities));
}

Value WithMacroParameters(Value arity) {
  Forms parameters = {KILN_SYMBOL("&form"), KILN_SYMBOL("&env")};
  for (Value parameter : Each(First(arity))) parameters.push_back(parameter);
  return WithMetaOf(Cons(WithMetaOf(NewVector(parameters), First(arity)), Next(arity)), arity);
}

}  // namespace
}  // namespace macros

using macros::Forms;
using macros::FormsOf;

Value DestructureBindings(Value bindings) {
  const Forms pairs = FormsOf(bindings);
  return macros::BindsOnlySymbols(pairs) ? bindings : NewVector(macros::Destructure(pairs));
}

Value ExpandLet(Value form) {
  const Forms call = FormsOf(form);
  const Forms pairs = macros::BindingPairs("let", call);
  const Values body = Values(call).From(2);
  if (macros::BindsOnlySymbols(pairs)) {
    return macros::BindingForm(KILN_SYMBOL("let*"), call[1], body);
  }
  return macros::Let(macros::Destructure(pairs), body);
}

Value ExpandLoop(Value form) {
  const Forms call = FormsOf(form);
  const Forms pairs = macros::BindingPairs("loop", call);
  const Values body = Values(call).From(2);
  if (macros::BindsOnlySymbols(pairs)) {
    return macros::BindingForm(KILN_SYMBOL("loop*"), call[1], body);
  }
  // A pattern is taken apart before the loop, for the initial values after it, and on every turn.
  Forms before;
  Forms variables;
  Forms each_turn;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    const Value pattern = pairs[i];
    const Value variable = IsSymbol(pattern) ? pattern : macros::FreshSymbol("state");
    macros::BindPattern(variable, pairs[i + 1], before);
    if (variable != pattern) macros::BindPattern(pattern, variable, before);
    variables.insert(variables.end(), 2, variable);
    macros::BindPattern(pattern, variable, each_turn);
  }
  const Value loop =
      macros::List(KILN_SYMBOL("loop*"), NewVector(variables), macros::Let(each_turn, body));
  return macros::Let(before, {&loop, 1});
}

Value ExpandFn(Value form) {
  const Forms call = FormsOf(form);
  Forms expansion = {KILN_SYMBOL("fn*")};
  if (call.size() > 1 && IsSymbol(call[1])) expansion.push_back(call[1]);
  const Values rest = Values(call).From(std::min(expansion.size(), call.size()));
  for (Value arity : macros::AritiesOf("fn", rest, form)) {
    expansion.push_back(macros::ExpandArity(arity));
  }
  return macros::WithMetaOf(NewList(expansion), form);
}

Value ExpandDefn(Value form) {
  const macros::Definition definition = macros::ParseDefinition("defn", form);
  return macros::Def(definition.name, definition.arities);
}

Value ExpandPrivateDefn(Value form) {
  const macros::Definition definition = macros::ParseDefinition("defn-", form);
  return macros::Def(macros::Flagged(definition.name, KILN_KEYWORD("private")), definition.arities);
}

Value ExpandDefmacro(Value form) {
  macros::Definition definition = macros::ParseDefinition("defmacro", form);
  for (Value& arity : definition.arities) arity = macros::WithMacroParameters(arity);
  return macros::Def(macros::Flagged(definition.name, KILN_KEYWORD("macro")), definition.arities);
}

extern const Type kMacrosType;
constinit const Type kMacrosType{.name = "kiln.lang.Macros"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object let(Object)", ExpandLet),
    KILN_MEMBER("static Object loop(Object)", ExpandLoop),
    KILN_MEMBER("static Object fn(Object)", ExpandFn),
    KILN_MEMBER("static Object defn(Object)", ExpandDefn),
    KILN_MEMBER("static Object privateDefn(Object)", ExpandPrivateDefn),
    KILN_MEMBER("static Object defmacro(Object)", ExpandDefmacro),
    KILN_MEMBER("static Object destructure(Object)", DestructureBindings),
    KILN_MEMBER("static Object call(Object, Object)", CallMacro),
    KILN_MEMBER("static void failToLoad(Throwable, long, long)", ThrowLoadFailure),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kMacrosType, kMembers)};

}  // namespace

KILN_MODULE(Macros, kClasses);

}  // namespace kiln
