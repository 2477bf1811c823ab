// clojure.lang.Compiler$CompilerException: how `eval`, `macroexpand` and loading report a mistake.
#pragma once

#include <string>

#include "runtime/edn/positions.h"

namespace kiln {

// What went wrong, apart from where.
struct CompilerFailure {
  Value phase;  // a keyword, such as :compile-syntax-check, or nil
  Value cause;
  Value symbol;  // of the macro or the special form, or nil
};

// The name of the file that is being loaded, as errors give it: a String.
Value SourceInErrors();

// `source` is a String or nil.
Value NewCompilerException(const CompilerFailure& failure, Value source, Position position,
                           const std::string& message);

// Throws the CompilerException. A cause is thrown as it is if it has no phase, is such an exception
// already, or reports a gap in Kiln.
[[noreturn]] void ThrowCompilerFailure(const CompilerFailure& failure, Position position,
                                       const std::string& message);

// For a macro's function that has thrown when called on `form`. An ArityException has no phase,
// since the JVM does not wrap it here.
CompilerFailure FailureOfMacro(Value macro, Value form, Value throwable);

// These are members of kiln.lang.Macros. The first calls the macro in `var` on a form, as
// `macroexpand-1` does. The second throws for a failure of the form that was loaded at this place.
Value CallMacro(Value var, Value form);
void ThrowLoadFailure(Value throwable, int64_t line, int64_t column);

}  // namespace kiln
