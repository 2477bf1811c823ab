#include "runtime/macros/compiler_exception.h"

#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/edn/positions.h"
#include "runtime/macros/compiler_vars.h"

namespace kiln {

Value SourceInErrors() {
  const Value loading = DerefVar(var_file);
  return IsString(loading) ? loading : NewString("NO_SOURCE_PATH");
}

void ThrowCompilerFailure(const CompilerFailure& failure, Position position,
                          const std::string& message) {
  if (failure.phase.IsNil() || failure.cause.Is(kCompilerExceptionType) ||
      IsGapError(failure.cause))
    Throw(failure.cause);
  const Value source = SourceInErrors();
  const std::string text = StrText(source) + ":" + std::to_string(position.line) + ":" +
                           std::to_string(position.column) + ": " + message;
  Throw(NewCompilerException(failure, source, position, text));
}

Value NewCompilerException(const CompilerFailure& failure, Value source, Position position,
                           const std::string& message) {
  Value data = NewArrayMap(
      {{KILN_KEYWORD("clojure.error/phase"), failure.phase, KILN_KEYWORD("clojure.error/line"),
        BoxInt(position.line), KILN_KEYWORD("clojure.error/column"), BoxInt(position.column)}});
  if (!source.IsNil()) data = Assoc(data, KILN_KEYWORD("clojure.error/source"), source);
  if (!failure.symbol.IsNil()) {
    data = Assoc(data, KILN_KEYWORD("clojure.error/symbol"), failure.symbol);
  }
  const Value exception = NewThrowable(kCompilerExceptionType, NewString(message), failure.cause);
  exception.As<Throwable>()->data = data;
  return exception;
}

CompilerFailure FailureOfMacro(Value macro, Value form, Value throwable) {
  if (throwable.Is(kArityExceptionType)) {
    // The macro's own function has two hidden parameters, which the count must leave out.
    const std::string name = Demunge(TypeOf(macro)->name);
    const bool is_own = StrText(ThrowableMessage(throwable)).ends_with(": " + name);
    return {kNil, is_own ? NewArityException(Count(form) - 1, NewString(name)) : throwable};
  }
  const bool is_deliberate = throwable.Is(kExceptionType) || throwable.Is(kExceptionInfoType) ||
                             IsInstance(throwable, kIllegalArgumentExceptionType) ||
                             IsInstance(throwable, kIllegalStateExceptionType);
  return {is_deliberate ? KILN_KEYWORD("macro-syntax-check") : KILN_KEYWORD("macroexpansion"),
          throwable, First(form)};
}

Value CallMacro(Value var, Value form) {
  const Value macro = DerefVar(*Expect<Var>(var, kVarType));
  try {
    return Apply(macro, Cons(form, Cons(DerefVar(var_local_env), Next(form))));
  } catch (const Thrown& thrown) {
    const Value cause = thrown.value();
    ThrowCompilerFailure(FailureOfMacro(macro, form, cause),
                         {static_cast<int>(ToInt(DerefVar(var_compiler_line))), 0},
                         "the macro " + StrText(First(form)) + " failed: " + StrText(cause));
  }
}

void ThrowLoadFailure(Value throwable, int64_t line, int64_t column) {
  const bool is_from_reader = CheckReceiver(throwable, kThrowableType).Is(kReaderExceptionType);
  const Value cause = is_from_reader ? ThrowableCause(throwable) : throwable;
  ThrowCompilerFailure(
      {is_from_reader ? KILN_KEYWORD("read-source") : KILN_KEYWORD("execution"), cause},
      {static_cast<int>(line), static_cast<int>(column)}, StrText(cause));
}

}  // namespace kiln
