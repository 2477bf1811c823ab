#include "transpiler/analyze/recovery.h"

#include <algorithm>
#include <utility>

#include "runtime/core/throwable.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

bool IsCoreName(Value symbol) {
  const Value meaning = ResolveSymbol(CurrentNamespace(), symbol);
  return meaning.Is(kVarType) && IsCoreVar(meaning.As<Var>());
}

bool HasHeadNamed(Value form, const char* name) {
  const Value head = First(PartsOf(form));
  return (IsSymbol(head) || IsKeyword(head)) && NameOf(head) == name;
}

bool IsNsForm(Value form) {
  return HasHeadNamed(form, "ns") && IsSymbol(First(form)) && IsCoreName(First(form)) &&
         IsPlainSymbol(Second(form));
}

// `libspec`, without this very symbol in any of its lists.
Value Without(Value libspec, Value symbol) {
  if (IsMap(libspec) || PartsOf(libspec).IsNil()) return libspec;
  Forms kept;
  for (const Value part : Each(libspec)) {
    if (part != symbol) kept.push_back(Without(part, symbol));
  }
  return NewVector(kept);
}

// The libraries of a `require` can be loaded one by one, unless an option has strayed among them.
bool AreSeparate(Values arguments) {
  return std::ranges::none_of(arguments, [](Value argument) {
    return IsKeyword(argument) && !NameOf(argument).starts_with("reload");
  });
}

// What is wrong with a clause of `ns`, or an empty string.
std::string FaultOfClause(Value name, Value clause) {
  try {
    ExpandNsForm(NewList({{KILN_SYMBOL("ns"), name, clause}}));
    return "";
  } catch (const Thrown& thrown) {
    return StrText(ThrowableMessage(thrown.value()));
  }
}

}  // namespace

void Recovery::BeginForm() {
  has_form_failed_ = uses_cpp_ = false;
  latest_unavailable_.clear();
}

bool Recovery::TakeFailure() { return std::exchange(has_piece_failed_, false); }

void Recovery::WillFailAtBuildTime(const Var* macro, const NotAtBuildTime& unavailable) {
  // Once a form has used up its steps, each further macro in it fails.
  if (std::exchange(latest_unavailable_, unavailable.reason) == unavailable.reason) {
    ExcuseNext();
  } else if (!IsCoreVar(macro)) {
    damage_.unavailable_macros.insert(macro);
  }
}

void Recovery::Note(const CompileError& error) {
  std::string cause = std::exchange(next_cause_, "");
  if (cause.empty()) cause = CauseInExpansion(error);
  // C++ cannot choose an overload for a placeholder.
  const bool follows = std::exchange(excuses_next_, false) || (uses_cpp_ && has_form_failed_);
  if (!follows || damage_.mistakes.empty()) damage_.mistakes.Add(error, cause);
  has_piece_failed_ = has_form_failed_ = true;
}

bool Recovery::Absorb(const CompileError& error) {
  // An error elsewhere has left a dependency half loaded.
  if (error.file != path_ || uses_cpp_) return false;
  Note(error);
  return true;
}

bool Recovery::AbandonForm(const CompileError& error, Value form) {
  // Without a header or a declaration, any later use of C++ may fail.
  const bool is_definition =
      IsSeq(form) && IsSymbol(First(form)) && NameOf(First(form)).starts_with("def");
  if (error.file != path_ || (uses_cpp_ && !is_definition)) return false;
  Note(error);
  damage_.excuses.AddDefinedBy(form, false);
  Abandoned();
  return true;
}

void Recovery::Skip(Analyzer& analyzer, Value form, bool is_top_level) {
  if (!IsSeq(form) || !IsSymbol(First(form))) return;
  const Value head = First(form);
  const bool is_built_in = IsCoreName(head) || NameOf(head) == "def" || NameOf(head).ends_with('*');
  damage_.excuses.AddDefinedBy(form, is_top_level && !is_built_in);
  if (HasHeadNamed(form, "import")) damage_.excuses.AddBroughtInBy(form, false);
  if (analyzer.FindPosition(form).line == 0) return;
  for (const Value part : Each(Next(PartsOf(form)))) CheckQualifiedNames(analyzer, part);
}

void Recovery::CheckQualifiedNames(Analyzer& analyzer, Value form) {
  CheckStack();
  if (HasHeadNamed(form, "quote") || HasHeadNamed(form, "comment")) return;
  for (const Value part : Each(PartsOf(form))) CheckQualifiedNames(analyzer, part);
  if (!IsSymbol(form) || !IsQualified(form) || analyzer.FindPosition(form).line == 0) return;
  const Value ns = CurrentNamespace();
  const bool has_alias = !FindAlias(ns, NewSymbol(kNil, form.As<Symbol>()->ns)).IsNil();
  if (has_alias && ResolveSymbol(ns, form).IsNil()) analyzer.Analyze(form);
}

Value Recovery::Replace(Analyzer& analyzer, Value form) {
  if (!IsNsForm(form)) {
    Skip(analyzer, form, true);
    return kNil;
  }
  // The rest of the file needs its namespace, and the clauses that are sound.
  const Value name = Second(form);
  Directives::InNs(name);
  Forms kept{KILN_SYMBOL("clojure.core/ns"), name};
  bool is_first_fault = true;  // which is the one that the macro has reported
  for (const Value clause : Each(Next(Next(form)))) {
    if (IsString(clause) || IsMap(clause)) continue;
    const std::string fault = FaultOfClause(name, clause);
    if (fault.empty()) {
      kept.push_back(clause);
      continue;
    }
    if (!std::exchange(is_first_fault, false)) Note({path_, analyzer.Locate(clause), fault});
    damage_.excuses.AddBroughtInBy(clause, HasHeadNamed(clause, "use"));
  }
  return ExpandNsForm(NewList(kept));
}

void Recovery::RetryDirective(
    const std::string& name, Values arguments, const std::function<void(Value)>& run,
    const std::function<std::optional<CompileError>(const DirectiveError&)>& describe) {
  Excuses& excuses = damage_.excuses;
  const bool refers = name == "use" || name == "refer";
  const std::function<void(Value)> retry = [&](Value part) {
    try {
      run(part);
      excuses.AddReferredBy(part, refers);
    } catch (const DirectiveError& error) {
      const bool lacks_var = !error.home.IsNil();
      if (const std::optional<CompileError> mistake = describe(error)) {
        if (lacks_var ? excuses.Covers(StrText(error.home), StrText(error.form))
                      : excuses.Covers(StrText(error.form), "")) {
          ExcuseNext();
        }
        Note(*mistake);
      }
      if (const Value rest = lacks_var ? Without(part, error.form) : part; !Equiv(rest, part)) {
        excuses.AddReferred(StrText(error.home), StrText(error.form));
        return retry(rest);
      }
      excuses.AddBroughtInBy(part, refers);
      if (name == "load") excuses.AddEverythingIn(StrText(CurrentNamespace()));
    }
  };
  if ((name == "require" || name == "use" || name == "load") && AreSeparate(arguments)) {
    for (const Value argument : arguments) retry(NewList({{argument}}));
  } else {
    retry(NewList(arguments));
  }
}

Recovery* RecoveryOf(Environment& environment) {
  return environment.is_imported ? nullptr : dynamic_cast<Recovery*>(&environment);
}

Value FaultyPartOf(Value call) {
  if (!IsNsForm(call)) return call;
  for (const Value clause : Each(Next(Next(call)))) {
    if (IsSeq(clause) && !FaultOfClause(Second(call), clause).empty()) return clause;
  }
  return call;
}

std::string CauseInExpansion(const CompileError& error) {
  return error.hint.starts_with(kInExpansion) ? error.message + error.hint : "";
}

// No program has a call of nil, which is itself a mistake.
ast::Node* NewPlaceholder(Position position) {
  auto* node = NewNode<ast::Invoke>(ast::Kind::kInvoke, position);
  node->function = NewConstant(kNil, position);
  return node;
}

bool IsPlaceholder(const ast::Node* node) {
  if (node->kind != ast::Kind::kInvoke) return false;
  const ast::Node* function = node->As<ast::Invoke>().function;
  return IsConstant(function) && ConstantValue(function).IsNil();
}

}  // namespace kiln
