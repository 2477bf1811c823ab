// Expanding `form into the code that builds it, with the JVM's calls, since macros can see them.
#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/gensym.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reader/code_reader.h"
#include "runtime/dynamic/reader/resolver.h"

namespace kiln {
namespace {

// Each syntax-quote around another multiplies its size.
constexpr int64_t kMaxQuotedForms = 100'000;

bool IsSpecialForm(std::string_view name) {
  static constexpr std::string_view kNames[] = {
      "&",     ".",     "case*",  "catch",  "def",   "deftype*",      "do",           "finally",
      "fn*",   "if",    "let*",   "letfn*", "loop*", "monitor-enter", "monitor-exit", "new",
      "quote", "recur", "reify*", "set!",   "throw", "try",           "var"};
  return std::find(std::begin(kNames), std::end(kNames), name) != std::end(kNames);
}

bool IsCallOf(Value form, Value head) { return IsSeq(form) && Equiv(First(form), head); }
bool IsUnquote(Value form) { return IsCallOf(form, KILN_SYMBOL("clojure.core/unquote")); }
bool IsSplice(Value form) { return IsCallOf(form, KILN_SYMBOL("clojure.core/unquote-splicing")); }

Value Quote(Value form) { return NewList({{KILN_SYMBOL("quote"), form}}); }
Value NameOfNamespace(Value ns) { return NamespaceName(ns).As<Symbol>()->name; }
Value NameOfClass(Value type) { return NewString(AsClass(type)->name); }

// What the resolver has for `name`, a String, as a class or else by its other `method`.
Value AskAboutClassOr(Value resolver, Value method, Value name) {
  const Value type = AskResolver(resolver, KILN_KEYWORD("resolveClass"), NewSymbol(kNil, name));
  return type.IsNil() ? AskResolver(resolver, method, NewSymbol(kNil, name)) : type;
}

// The full name of what `name`, a String, means in `ns`.
Value QualifyName(Value ns, Value name) {
  if (const Value resolver = ReaderResolver(); !resolver.IsNil()) {
    const Value found = AskAboutClassOr(resolver, KILN_KEYWORD("resolveVar"), name);
    return found.IsNil() ? NewSymbol(NamespaceOfResolver(resolver).As<Symbol>()->name, name)
                         : found;
  }
  const Value target = FindMapping(ns, NewSymbol(kNil, name));
  if (target.Is(kClassType)) return NewSymbol(kNil, NameOfClass(target));
  if (target.Is(kVarType)) return NewSymbol(target.As<Var>()->ns_name, target.As<Var>()->name);
  return NewSymbol(NameOfNamespace(ns), name);
}

// Spells out the class or the alias before a symbol's slash.
Value ExpandQualifier(Value ns, const Symbol& symbol) {
  if (const Value resolver = ReaderResolver(); !resolver.IsNil()) {
    const Value found = AskAboutClassOr(resolver, KILN_KEYWORD("resolveAlias"), symbol.ns);
    return NewSymbol(found.IsNil() ? symbol.ns : found.As<Symbol>()->name, symbol.name);
  }
  const Value qualifier = NewSymbol(kNil, symbol.ns);
  if (const Value target = FindMapping(ns, qualifier); target.Is(kClassType)) {
    return NewSymbol(NameOfClass(target), symbol.name);
  }
  const Value aliased = FindAlias(ns, qualifier);
  return NewSymbol(aliased.IsNil() ? symbol.ns : NameOfNamespace(aliased), symbol.name);
}

// One syntax-quote, within which each `name#` is the same symbol.
class Expansion {
 public:
  Value Expand(Value form) {
    CheckStack();
    if (++size_ > kMaxQuotedForms) {
      ThrowNew(kRuntimeExceptionType,
               "this syntax-quote holds more than %ld forms, once those inside it are expanded",
               kMaxQuotedForms);
    }
    if (IsUnquote(form)) return First(Next(form));
    if (IsSplice(form)) ThrowNew(kIllegalStateExceptionType, "~@ must be inside a collection");

    const Value code = ExpandWithoutMeta(form);
    const Value meta = Implements(form, Interface::kIObj) ? Meta(form) : kNil;
    const int64_t position_keys =
        Contains(meta, KILN_KEYWORD("line")) + Contains(meta, KILN_KEYWORD("column"));
    if (Count(meta) == position_keys) return code;
    return NewList({{KILN_SYMBOL("clojure.core/with-meta"), code, Expand(meta)}});
  }

 private:
  Value ExpandWithoutMeta(Value form) {
    if (IsSymbol(form)) return Quote(Resolve(*form.As<Symbol>()));
    if (IsKeyword(form) || IsString(form) || form.IsChar() || IsNumber(form)) return form;
    if (Implements(form, Interface::kIRecord)) return form;
    if (IsVector(form)) return Applying(KILN_SYMBOL("clojure.core/vector"), form);
    if (IsSet(form)) return Applying(KILN_SYMBOL("clojure.core/hash-set"), form);
    if (IsMap(form)) {
      GcVector<Value> items;
      for (const Value entry : Each(form)) items.insert(items.end(), {Key(entry), Val(entry)});
      return Applying(KILN_SYMBOL("clojure.core/hash-map"), NewList(items));
    }
    if (!IsSeq(form)) return Quote(form);
    if (!Seq(form).IsNil()) return Concatenating(form);
    return Cons(KILN_SYMBOL("clojure.core/list"), kNil);
  }

  Value Applying(Value constructor, Value items) {
    return NewList({{KILN_SYMBOL("clojure.core/apply"), constructor, Concatenating(items)}});
  }

  Value Concatenating(Value items) {
    GcVector<Value> call{KILN_SYMBOL("clojure.core/concat")};
    for (const Value item : Each(items)) {
      call.push_back(IsSplice(item) ? First(Next(item))
                                    : NewList({{KILN_SYMBOL("clojure.core/list"), Expand(item)}}));
    }
    return NewList({{KILN_SYMBOL("clojure.core/seq"), NewList(call)}});
  }

  Value Resolve(const Symbol& symbol) {
    if (!symbol.ns.IsNil()) return ExpandQualifier(CurrentNamespace(), symbol);

    std::string name = ToUtf8(symbol.name);
    if (IsSpecialForm(name) || name.starts_with('.')) return NewSymbol(kNil, symbol.name);
    if (name.ends_with('#')) return Generate(symbol.name, name.substr(0, name.size() - 1));

    const bool is_constructor = name.ends_with('.');
    if (is_constructor) name.pop_back();
    if (name.find('.') != std::string::npos) return NewSymbol(kNil, symbol.name);
    if (!is_constructor) return QualifyName(CurrentNamespace(), symbol.name);
    const Value type = QualifyName(CurrentNamespace(), NewString(name));
    return NewSymbol(kNil, NewString(ToUtf8(type.As<Symbol>()->name) + "."));
  }

  Value Generate(Value name, const std::string& stem) {
    Value symbol = Get(generated_, name);
    if (symbol.IsNil()) {
      symbol = MakeSymbol(stem + "__" + std::to_string(NextGensymId()) + "__auto__");
      generated_ = Assoc(generated_, name, symbol);
    }
    return symbol;
  }

  Value generated_;  // a map from names that end in '#'
  int64_t size_ = 0;
};

}  // namespace

Value ExpandSyntaxQuote(Value form) { return Expansion().Expand(form); }

}  // namespace kiln
