// Destructuring: turns a binding form into bindings of plain symbols.
#include "runtime/macros/destructure.h"

#include "runtime/core/equality.h"

namespace kiln::macros {
namespace {

bool IsAmpersand(Value form) { return Equiv(form, KILN_SYMBOL("&")); }
bool IsName(Value form) { return IsSymbol(form) || IsKeyword(form); }

Value Bind(Value symbol, Value expression, Forms& bindings) {
  bindings.push_back(symbol);
  bindings.push_back(expression);
  return symbol;
}

void BindAlias(Value alias, Value whole, Forms& bindings) {
  if (!IsSymbol(alias)) RejectForm(":as must be followed by a symbol, not by", alias);
  Bind(alias, whole, bindings);
}

// The parts of `[a b & rest :as alias]`. What is missing is kAbsent.
struct SequencePattern {
  Forms elements;
  Value rest = kAbsent;
  Value alias = kAbsent;
};

SequencePattern ParseSequencePattern(Value pattern) {
  const Forms items = FormsOf(pattern);
  SequencePattern parsed;
  size_t at = 0;
  while (at < items.size() && !IsAmpersand(items[at]) && items[at] != KILN_KEYWORD("as")) {
    parsed.elements.push_back(items[at++]);
  }
  if (at + 1 < items.size() && IsAmpersand(items[at])) {
    parsed.rest = items[at + 1];
    at += 2;
  }
  if (at + 1 < items.size() && items[at] == KILN_KEYWORD("as")) {
    parsed.alias = items[at + 1];
    at += 2;
  }
  if (at != items.size()) {
    RejectForm("A binding vector may end only in `& rest`, `:as name` or both", pattern);
  }
  return parsed;
}

void BindSequence(Value pattern, Value source, Forms& bindings) {
  const SequencePattern parsed = ParseSequencePattern(pattern);
  const Value whole = Bind(FreshSymbol("items"), source, bindings);
  if (parsed.rest == kAbsent) {
    int64_t index = 0;
    for (Value element : parsed.elements) {
      BindPattern(element, List(KILN_SYMBOL("clojure.core/nth"), whole, Fixnum(index++), kNil),
                  bindings);
    }
  } else {
    // With a rest, any seqable will do, and it is walked only once.
    const Value cursor = FreshSymbol("cursor");
    Bind(cursor, List(KILN_SYMBOL("clojure.core/seq"), whole), bindings);
    for (Value element : parsed.elements) {
      const Value head = IsSymbol(element) ? element : FreshSymbol("head");
      BindPattern(head, List(KILN_SYMBOL("clojure.core/first"), cursor), bindings);
      Bind(cursor, List(KILN_SYMBOL("clojure.core/next"), cursor), bindings);
      if (head != element) BindPattern(element, head, bindings);
    }
    BindPattern(parsed.rest, cursor, bindings);
  }
  if (parsed.alias != kAbsent) BindAlias(parsed.alias, whole, bindings);
}

// The key that `name` stands for in the vector after `directive`, which is :keys or the like.
Value KeyForName(Value directive, Value name) {
  if (!IsName(name)) RejectForm(PrText(directive) + " takes names, not", name);
  const Name* kind = directive.As<Name>();
  const Name* parts = name.As<Name>();
  const Value ns = kind->ns.IsNil() ? parts->ns : kind->ns;
  const std::string kind_name = ToUtf8(kind->name);
  if (kind_name == "keys") return InternKeyword(ns, parts->name);
  if (kind_name == "syms") return List(KILN_SYMBOL("quote"), NewSymbol(ns, parts->name));
  return Str(name);
}

bool IsNamesDirective(Value keyword) {
  const std::string name = ToUtf8(keyword.As<Name>()->name);
  return name == "keys" || name == "syms" || name == "strs";
}

// A map from each binding form of `pattern` to its key. A default may use an earlier binding, so
// the order matters: it is that of a map to which the names are added one at a time.
Value LookupsOf(Value pattern) {
  Value lookups = Dissoc(Dissoc(pattern, KILN_KEYWORD("as")), KILN_KEYWORD("or"));
  for (Value entry : Each(lookups)) {
    const Value directive = Key(entry);
    if (!IsKeyword(directive)) continue;
    if (!IsNamesDirective(directive)) RejectForm("Unknown key in a binding map", directive);
    if (!IsVector(Val(entry))) {
      RejectForm(PrText(directive) + " must be followed by a vector, not by", Val(entry));
    }
    lookups = Dissoc(lookups, directive);
    for (Value name : Each(Val(entry))) lookups = Assoc(lookups, name, KeyForName(directive, name));
  }
  return lookups;
}

// `:a`, `ns/a` and `:ns/a` all bind `a`.
Value LocalFor(Value target) {
  if (!IsName(target) || (IsSymbol(target) && target.As<Name>()->ns.IsNil())) return target;
  return WithMetaOf(NewSymbol(kNil, target.As<Name>()->name), target);
}

void BindMap(Value pattern, Value source, Forms& bindings) {
  const Value defaults = Get(pattern, KILN_KEYWORD("or"));
  if (!defaults.IsNil() && !IsMap(defaults)) {
    RejectForm(":or must be followed by a map, not by", defaults);
  }
  const Value map =
      Bind(FreshSymbol("map"), List(KILN_SYMBOL("kiln.lang.Collections/mapToDestructure"), source),
           bindings);
  if (const Value alias = GetOr(pattern, KILN_KEYWORD("as"), kAbsent); alias != kAbsent) {
    BindAlias(alias, map, bindings);
  }
  const Value get = KILN_SYMBOL("clojure.core/get");
  for (Value lookup : Each(LookupsOf(pattern))) {
    const Value local = LocalFor(Key(lookup));
    const Value fallback = GetOr(defaults, local, kAbsent);
    BindPattern(
        local,
        fallback == kAbsent ? List(get, map, Val(lookup)) : List(get, map, Val(lookup), fallback),
        bindings);
  }
}

}  // namespace

void BindPattern(Value pattern, Value source, Forms& bindings) {
  CheckStack();
  if (IsSymbol(pattern) && !IsAmpersand(pattern)) {
    Bind(pattern, source, bindings);
  } else if (IsVector(pattern)) {
    BindSequence(pattern, source, bindings);
  } else if (IsMap(pattern)) {
    BindMap(pattern, source, bindings);
  } else {
    RejectForm("Unsupported binding form", pattern);
  }
}

}  // namespace kiln::macros
