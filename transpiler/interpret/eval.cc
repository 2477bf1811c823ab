// Evaluating one form, and learning the facts of compiled vars from their metadata.
#include "transpiler/interpret/eval.h"

#include <utility>

#include "runtime/core/host/missing.h"
#include "runtime/core/state/registry.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/short_hints.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/tree/facts.h"

namespace kiln {
namespace {

// The type that a :tag in the metadata of `var` names, or null.
const Type* TagType(const Var& var, Value tag) {
  if (IsString(tag)) tag = NewSymbol(kNil, tag);
  if (IsSymbol(tag)) {
    if (const Type* type = FindShortHint(NameOf(tag))) return type;
    tag = ResolveSymbol(NamespaceNamed(NewSymbol(kNil, var.ns_name)), tag);
  }
  return tag.Is(kClassType) ? AsClass(tag) : nullptr;
}

Signature SignatureOf(const Var& var, Value parameters) {
  Signature signature{.result = TagType(var, MetaAt(parameters, KILN_KEYWORD("tag")))};
  if (IsPrimitive(signature.result) && !CanBeUnboxedInCall(signature.result)) {
    signature.result = nullptr;
  }
  for (const Value parameter : Each(parameters)) {
    signature.is_variadic = signature.is_variadic || IsSymbolNamed(parameter, KILN_SYMBOL("&"));
    if (!signature.is_variadic) ++signature.required;
  }
  return signature;
}

class CompiledProgram final : public Interpreting {
 public:
  void WillUse(Var* var) override {
    VarFacts& facts = FactsOf(var);
    if (std::exchange(facts.has_read_metadata, true)) return;
    const Value meta = VarMeta(var);
    facts.tag = TagType(*var, Get(meta, KILN_KEYWORD("tag")));
    facts.is_const = Get(meta, KILN_KEYWORD("const")).IsTruthy();
    facts.has_inline = Get(meta, KILN_KEYWORD("inline")).IsTruthy();
    const Value arglists = Get(meta, KILN_KEYWORD("arglists"));
    // Those of a macro often describe its syntax, and not its arities.
    if (HasFlag(var, kVarMacro) || !IsSeq(arglists)) return;
    for (const Value parameters : Each(arglists)) {
      if (IsVector(parameters)) facts.signatures.push_back(SignatureOf(*var, parameters));
    }
  }

  // The old metadata must not overwrite what the new definition says.
  void WillDefine(Value name, Position /*position*/) override {
    WillUse(InternVar(CurrentNamespace(), name));
  }
};

[[noreturn]] void ThrowToProgram(const CompileError& error, CompilerFailure failure) {
  if (failure.cause.IsNil()) {
    failure = {KILN_KEYWORD("compile-syntax-check"),
               NewThrowable(kRuntimeExceptionType, NewString(error.message))};
  }
  const std::string message = error.message + (error.hint.empty() ? "" : "\n" + error.hint);
  if (IsGapError(failure.cause)) {
    ThrowNew(*TypeOf(failure.cause), "%s:%d:%d: %s", StrText(SourceInErrors()).c_str(),
             error.position.line, error.position.column, message.c_str());
  }
  ThrowCompilerFailure(failure, error.position, message);
}

}  // namespace

void Interpreting::Accept(ast::TopLevel* form) { last_value = Evaluate(*form); }

// A macro gets the steps that it would get in a build.
Value Interpreting::RunMacro(Value macro, Value arguments) {
  if (outside_world_guard != nullptr) return Apply(macro, arguments);  // this is a build
  try {
    const EvaluationLimits limits(EvaluationLimits::kStepsForMacros, false);
    return Apply(macro, arguments);
  } catch (const NotAtBuildTime& unavailable) {
    Throw(NewThrowable(kIllegalStateExceptionType, NewString(unavailable.reason)));
  }
}

Value EvalForm(Value form, Interpreting& environment) {
  environment.is_eval = true;
  const auto* file = GcNew<SourceFile>(NewString(""), SourceInErrors());
  auto* source = GcNew<SourceForm>(form, file);
  source->first_id = NextGensymId();
  try {
    Analyzer(environment, *source).AnalyzeTopLevel();
  } catch (const CompileError& error) {
    if (!error.file.empty()) throw;
    ThrowToProgram(error, environment.failure);
  }
  return environment.last_value;
}

Value EvalOverRegistry(Value form, bool is_lenient) {
  CompiledProgram environment;
  environment.is_lenient = is_lenient;
  return EvalForm(form, environment);
}

}  // namespace kiln
