// The evaluator's copy of clojure.core, which it interprets from source, each part on first use.
//
// Indexing reads every form and interns every name, so that each definition sees all the others.
// A definition is analyzed when code first names its var and runs when the var is first read, and
// the body of a function is analyzed at its first call.
#pragma once

#include <string_view>

#include "transpiler/tree/ast.h"

namespace kiln {

class Session;

// Calling it again does nothing.
void IndexCore(Session& session);

// These do nothing for a var or a class that core does not define.
void AnalyzeCoreVar(Var* var);
void DefineCoreClass(std::string_view name);
void RunCoreVar(Var* var);

// Analyzes the body of an arity that is deferred. Hold the lock of analysis.
void CompleteCoreArity(const ast::Fn& function, ast::Arity& arity);

}  // namespace kiln
