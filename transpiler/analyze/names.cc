// What a symbol means: a local, a field, a var or a class; and type hints.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/munge.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/load_failures.h"
#include "transpiler/analyze/recovery.h"
#include "transpiler/analyze/short_hints.h"

namespace kiln {
namespace {

using ast::Kind;

// A search looks at no more names than this before it meets an index of the rest.
constexpr size_t kNamesPerIndex = 64;

// Whether a dotted name is shaped like a class's, so that Kiln can take it for one that it lacks.
bool LooksLikeClassName(const std::string& name) {
  const size_t dot = name.rfind('.');
  return dot != std::string::npos && dot > 0 && name[dot + 1] >= 'A' && name[dot + 1] <= 'Z';
}

// For the name of a function's class, such as clojure.core$long, a form for the function. Else nil.
Value FunctionOfClass(Value symbol) {
  if (IsQualified(symbol) || NameOf(symbol).find('$') == std::string::npos) return kNil;
  const Value name = MakeSymbol(Demunge(NameOf(symbol)));
  if (!IsQualified(name) || !ResolveSymbol(CurrentNamespace(), name).Is(kVarType)) return kNil;
  return NewList({{KILN_SYMBOL("clojure.core/deref"), NewList({{KILN_SYMBOL("var"), name}})}});
}

// As in (require [clojure.set]).
bool IsUnquotedLibrary(Value form) {
  return (IsCallOf(form, KILN_SYMBOL("require")) || IsCallOf(form, KILN_SYMBOL("use"))) &&
         !IsSeq(Second(form));
}

}  // namespace

ast::Local* Analyzer::NewLocal(Value name) {
  if (!IsPlainSymbol(name)) {
    Fail(name, "the name of a local must be an unqualified symbol, not " + PrText(name),
         IsSymbol(name) ? "In a syntax-quote, write " + NameOf(name) + "# for a new name." : "");
  }
  auto* local = GcNew<ast::Local>(name);
  const Type* hint = HintOf(name);
  (IsPrimitive(hint) ? local->primitive_hint : local->type) = hint;
  return local;
}

void Analyzer::Bind(ast::Local* local) {
  local->slot = NewSlot();
  place_.scope = GcNew<Scope>(local->name, local, place_.function, place_.scope);
}

Analyzer::Scope* Analyzer::FindInScope(Value symbol) const {
  if (!IsPlainSymbol(symbol)) return nullptr;
  for (Scope* entry = place_.scope; entry != nullptr; entry = entry->outer) {
    if (IsSymbolNamed(entry->name, symbol)) return entry;
    if (entry->length % kNamesPerIndex == 0) {
      return reinterpret_cast<Scope*>(GetOr(IndexOf(*entry), symbol, Fixnum(0)).AsFixnum());
    }
  }
  return nullptr;
}

Value Analyzer::IndexOf(Scope& scope) {
  if (!scope.index.IsNil()) return scope.index;
  std::vector<Scope*> entries;
  Scope* indexed = &scope;
  for (; indexed != nullptr && indexed->index.IsNil(); indexed = indexed->outer)
    entries.push_back(indexed);
  Value index = indexed != nullptr ? indexed->index : kNil;
  for (; !entries.empty(); entries.pop_back()) {
    index = Assoc(index, entries.back()->name, Fixnum(reinterpret_cast<intptr_t>(entries.back())));
  }
  return scope.index = index;
}

ast::Node* Analyzer::ReferTo(Scope& entry) {
  if (Node* snapshot = SnapshotOfCpp(entry)) return snapshot;
  for (Function* method = place_.function; method != entry.owner; method = method->outer) {
    if (method->reification == nullptr) continue;
    GcVector<Scope*>& captured = method->reification->captured;
    const size_t index = std::find(captured.begin(), captured.end(), &entry) - captured.begin();
    if (index == captured.size()) captured.push_back(&entry);
    const FieldFacts field{entry.name,
                           entry.field != nullptr ? entry.field->tag : entry.local->type};
    Node* read = NewFieldRead(ReferToLocal(method->instance, method, *place_.function),
                              method->reification->first_field + index, field);
    if (entry.field == nullptr) read->primitive_hint = entry.local->primitive_hint;
    return read;
  }
  if (entry.field != nullptr) return ReferToField(entry);
  return ReferToLocal(entry.local, entry.owner, *place_.function);
}

ast::Node* Analyzer::ReferToLocal(ast::Local* local, const Function* owner, Function& from) {
  auto* node = Make<ast::LocalRef>(Kind::kLocalRef, local->type);
  node->primitive_hint = local->primitive_hint;
  node->native = local->native;
  node->local = local;
  if (&from == owner) return node;
  ast::Locals& captures = from.node->captures;
  node->capture = std::find(captures.begin(), captures.end(), local) - captures.begin();
  if (static_cast<size_t>(node->capture) == captures.size()) {
    captures.push_back(local);
    from.node->captured_values.push_back(ReferToLocal(local, owner, *from.outer));
  }
  return node;
}

ast::Node* Analyzer::ReferToLocal(ast::Local* local) {
  const Scope* entry = place_.scope;
  while (entry != nullptr && entry->local != local) entry = entry->outer;
  return ReferToLocal(local, entry != nullptr ? entry->owner : place_.function, *place_.function);
}

ast::Node* Analyzer::ReferToField(const Scope& entry) {
  Function* closure = place_.function;
  while (closure != entry.owner && closure->outer != entry.owner) closure = closure->outer;
  const bool takes_snapshot = entry.field->is_mutable &&
                              !FactsOfType(entry.local->type)->type->IsMadeByDefclass() &&
                              closure != entry.owner && closure->snapshots != nullptr;
  Function& reader = takes_snapshot ? *entry.owner : *place_.function;
  Node* read =
      NewFieldRead(ReferToLocal(entry.local, entry.owner, reader), entry.field_index, *entry.field);
  return takes_snapshot ? Snapshot(*closure, entry, read) : read;
}

// Null unless a closure takes a Clojure value in place of this C++ local.
ast::Node* Analyzer::SnapshotOfCpp(const Scope& entry) {
  if (entry.local->native == nullptr || entry.owner == place_.function) return nullptr;
  Function* closure = place_.function;
  bool is_reify = closure->reification != nullptr;
  bool is_scoped = closure->is_scoped;
  while (closure->outer != entry.owner) {
    closure = closure->outer;
    is_reify |= closure->reification != nullptr;
    is_scoped &= closure->is_scoped;
  }
  if (is_scoped) return nullptr;
  Node* value = extension().Capture(ReferToLocal(entry.local, entry.owner, *entry.owner), is_reify,
                                    !is_reify && closure->snapshots != nullptr);
  return value != nullptr ? Snapshot(*closure, entry, value) : nullptr;
}

// Evaluates `value` just before the closure is made, and refers to the result.
ast::Node* Analyzer::Snapshot(Function& closure, const Scope& entry, Node* value) {
  auto* copy = GcNew<ast::Local>(entry.name, value->type, nullptr, entry.owner->frame_size++);
  closure.snapshots->push_back({copy, value});
  return ReferToLocal(copy, entry.owner, *place_.function);
}

ast::Node* Analyzer::AnalyzeSymbol(Value symbol) {
  if (Scope* entry = FindInScope(symbol)) return ReferTo(*entry);
  if (Node* value = AnalyzeCppSymbol(symbol)) return value;
  if (Var* var = FindVar(symbol)) return AnalyzeVarValue(var, symbol);
  if (const Type* type = FindClassOf(symbol)) return Constant(ClassValue(*type));
  if (const Value function = FunctionOfClass(symbol); !function.IsNil()) {
    return Analyze(NewList({{KILN_SYMBOL("clojure.core/class"), function}}));
  }
  if (const Type* type = FindQualifierClass(symbol)) return AnalyzeQualifiedValue(*type, symbol);
  return AnalyzeVarValue(ExpectVar(symbol), symbol);
}

// Null if the symbol means something else, or nothing.
Var* Analyzer::FindVar(Value symbol) {
  if (FindInScope(symbol) != nullptr) return nullptr;
  const Value meaning = ResolveSymbol(CurrentNamespace(), symbol);
  if (!meaning.Is(kVarType)) return nullptr;
  Var* var = meaning.As<Var>();
  NoteUse(var);
  return var;
}

void Analyzer::NoteUse(Var* var) {
  environment_.WillUse(var);
  (IsAtTopLevel() ? top_level_->named : top_level_->named_in_functions).push_back(var);
}

Var* Analyzer::ExpectVar(Value symbol) {
  if (Var* var = FindVar(symbol)) return var;
  // An earlier form may intern it.
  environment_.CatchUp();
  if (Var* var = FindVar(symbol)) return var;
  FailUnresolved(symbol);
}

void Analyzer::CheckAccess(Var* var, Value symbol) {
  if (!HasFlag(var, kVarPrivate) || IsInternedIn(var, CurrentNamespace())) return;
  // Core's macros may expand to its private helpers.
  if (IsCoreVar(var) && FindPosition(symbol).line == 0) return;
  FailWith(kIllegalStateExceptionType, symbol, VarName(var) + " is private",
           "Only " + StrText(var->ns_name) + " may name it. From elsewhere, use #'" +
               StrText(symbol) + " or make it public.");
}

const Type* Analyzer::FindClassOf(Value form) {
  if (form.Is(kClassType)) return AsClass(form);
  if (!IsSymbol(form) || FindInScope(form) != nullptr) return nullptr;
  const Value meaning = ResolveSymbol(CurrentNamespace(), form);
  if (meaning.Is(kClassType)) {
    if (const TypeFacts* facts = FactsOfType(AsClass(meaning))) environment_.WillUse(*facts);
    return AsClass(meaning);
  }
  if (!meaning.IsNil() || IsQualified(form)) return nullptr;
  const std::string name = NameOf(form);
  if (LooksLikeClassName(name) && !name.ends_with('.')) {
    const bool may_exist =
        !environment_.is_eval || environment_.is_lenient || JvmMayHaveClass(name);
    return may_exist ? UnsupportedClass(name) : nullptr;
  }
  if (CurrentNamespace() == CoreNamespace()) return FindClass("clojure.core." + name);
  // A class of the default package needs no import.
  return name[0] >= 'A' && name[0] <= 'Z' ? FindClass(name) : nullptr;
}

// For where only a class can stand, so that a local of the same name does not hide it.
const Type* Analyzer::FindClassPastLocals(Value form) {
  const Nested nested(*this);
  place_.scope = nullptr;
  return FindClassOf(form);
}

// The class in `Class/member`. A namespace of the same name comes first.
const Type* Analyzer::FindQualifierClass(Value symbol) {
  if (!IsQualified(symbol)) return nullptr;
  const Value qualifier = NewSymbol(kNil, symbol.As<Symbol>()->ns);
  if (!FindAlias(CurrentNamespace(), qualifier).IsNil() || !FindNamespace(qualifier).IsNil()) {
    return nullptr;
  }
  return FindClassPastLocals(qualifier);
}

// Null for a tag that names nothing: a hint is never an error.
const Type* Analyzer::ResolveTag(Value tag) {
  if (IsCallOf(tag, KILN_SYMBOL("quote"))) tag = Second(tag);
  if (IsString(tag)) tag = NewSymbol(kNil, tag);
  if (IsPlainSymbol(tag)) {
    if (const Type* type = FindShortHint(NameOf(tag))) return type;
  }
  const Type* type = FindClassPastLocals(tag);
  return type == &kPrimitiveVoid ? nullptr : type;
}

ast::Node* Analyzer::WithHint(Node* node, const Type* hint) {
  if (hint == nullptr || IsPrimitive(node->type) || node->kind == Kind::kCast) return node;
  node->primitive_hint = IsPrimitive(hint) ? hint : nullptr;
  if (!IsPrimitive(hint)) node->type = hint;
  return node;
}

void Analyzer::FailUnresolved(Value symbol) {
  const Value ns = CurrentNamespace();
  const std::string name = NameOf(symbol);
  const std::string path = StrText(source_.file->path);
  Recovery* recovery = RecoveryOf(environment_);
  if (recovery != nullptr && recovery->damage().excuses.CoversSymbol(symbol)) {
    recovery->ExcuseNext();
    Fail(symbol, "unable to resolve the symbol " + StrText(symbol));
  }
  // One change to the file, such as an import, may mend all the uses of a name.
  const auto blame = [&](const std::string& missing) {
    if (recovery != nullptr) recovery->BlameNextOn(path + " " + missing);
  };
  if (!IsQualified(symbol)) {
    if (name == "catch" || name == "finally") Fail(symbol, name + " must be directly inside a try");
    const bool is_class = name.find('.', 1) != std::string::npos;
    std::vector<std::string> locals;
    for (const Scope* entry = place_.scope; entry != nullptr; entry = entry->outer) {
      locals.push_back(StrText(entry->name));
    }
    if (IsUnquotedLibrary(top_form_) && recovery != nullptr) {
      recovery->damage().excuses.AddBroughtInBy(top_form_, NameOf(First(top_form_)) == "use");
      Fail(symbol, "unable to resolve the symbol " + name,
           "Outside the ns form, a library is quoted, as in (require '[clojure.set :as set]).");
    }
    const std::string advice = AdviseOnSymbol(name, locals, path, Locate(symbol));
    if (advice.starts_with(kDefinedLater) || (name[0] >= 'A' && name[0] <= 'Z')) {
      blame(name);
    } else if (FindPosition(symbol).line > 0) {
      blame(name + " " + std::to_string(source_.position.line));
    }
    FailWith(is_class ? kClassNotFoundExceptionType : kRuntimeExceptionType, symbol,
             "unable to resolve the symbol " + name, advice);
  }

  const Value qualifier = NewSymbol(kNil, symbol.As<Symbol>()->ns);
  const std::string prefix = StrText(qualifier);
  Value home = FindAlias(ns, qualifier);
  if (home.IsNil()) home = FindNamespace(qualifier);
  if (home.IsNil()) {
    blame(prefix);
    FailWith(LooksLikeClassName(prefix) ? kClassNotFoundExceptionType : kRuntimeExceptionType,
             symbol, "no such namespace, alias or class: " + prefix, AdviseOnQualifier(prefix));
  }
  if (const std::string failure = DescribeLoadFailure(home); !failure.empty()) {
    blame(prefix);
    Fail(symbol, failure);
  }
  const bool is_syntax_quoted = place_.macro != nullptr && FindPosition(symbol).line == 0 &&
                                StrText(place_.macro->ns_name) == prefix;
  std::string advice = SuggestVar(home, symbol);
  if (advice.empty() && is_syntax_quoted) {
    advice =
        "In a syntax-quote, write ~" + name + " for a parameter, or " + name + "# for a local.";
  }
  if (advice.empty() && recovery != nullptr && recovery->MayIntern(StrText(home))) {
    advice = "If " + StrText(home) +
             " interns it in a form that cannot run at build time, use (resolve '" + StrText(home) +
             "/" + name + ").";
  }
  Fail(symbol, "no such var: " + StrText(home) + "/" + name, advice);
}

std::string Analyzer::SuggestVar(Value home, Value symbol) {
  std::vector<std::string> candidates;
  for (const Value entry : Each(home.As<Namespace>()->mappings)) {
    const Var* var = FindInternedVar(home, Key(entry));
    if (var != nullptr && !HasFlag(var, kVarPrivate)) candidates.push_back(StrText(var->name));
  }
  return SuggestName(NameOf(symbol), candidates);
}

}  // namespace kiln
