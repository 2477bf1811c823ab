// `eval`, both while code is interpreted and in a compiled program.
#pragma once

#include "transpiler/analyze/environment.h"

namespace kiln {

// Runs each form as soon as it is analyzed.
class Interpreting : public Environment {
 public:
  void Accept(ast::TopLevel* form) override;
  Value RunMacro(Value macro, Value arguments) override;

  Value last_value;
};

// Analyzes and runs a form in *ns*. A mistake in it is thrown as a CompilerException, and a use
// of what Kiln lacks as a LinkageError.
Value EvalForm(Value form, Interpreting& environment);

// EvalForm over the vars, macros and types of the registry, with no source at hand.
Value EvalOverRegistry(Value form, bool is_lenient = false);

}  // namespace kiln
