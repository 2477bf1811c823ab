// clojure.lang.Compiler$CompilerException: how `eval`, `macroexpand` and loading report a mistake.
#pragma once

#include <string>

#include "runtime/state/var.h"
#include "runtime/syntax/reader.h"

namespace kiln {

// What went wrong, apart from where.
struct CompilerFailure {
  Value phase;  // a keyword, such as :compile-syntax-check
  Value cause;
  Value symbol;  // of the macro or the special form, or nil
};

// The name of the file that is being loaded, as errors give it: a String.
Value SourceInErrors();

// Throws the CompilerException. A cause that is one already, or that reports a gap in Kiln, is
// thrown as it is.
[[noreturn]] void ThrowCompilerFailure(const CompilerFailure& failure, Position position,
                                       const std::string& message);

// The phase in which a macro has failed if it throws this.
Value PhaseOfMacroFailure(Value throwable);

// These are members of kiln.lang.Macros. The first calls the macro in `var` on a form, as
// `macroexpand-1` does. The second throws for a failure of the form that was loaded at this place.
Value CallMacro(Value var, Value form);
void ThrowLoadFailure(Value throwable, int64_t line, int64_t column);

}  // namespace kiln
