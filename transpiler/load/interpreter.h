// Interpreting a whole program from its sources, as `kiln run` does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/state/var.h"

namespace kiln {

// Loads a namespace and what it requires from the sources under `roots`, running every top-level
// form in the evaluator, and returns its -main. Call it inside RunProgram. Throws CompileError.
Var* InterpretNamespace(const std::vector<std::string>& roots, std::string_view ns_name,
                        bool is_lenient = false);

// Loads every class and member that the standard library at `root` writes in Clojure.
void InterpretBundledClasses(const std::string& root);

}  // namespace kiln
