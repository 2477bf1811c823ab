// Which instructions get their commonest case in line (runtime/clojure/core/short_paths.h).
#pragma once

#include <string>
#include <string_view>

#include "transpiler/ir/ir.h"

namespace kiln::emit {

// Whether a function's code is better small than fast.
bool IsCold(const ir::Function& function);

// The in-line function that stands for a call, and takes a last argument that marks its slow path.
// Empty if there is none.
std::string_view ShortPathOf(const ir::Instruction& call, bool is_cold);

// What to call in place of `function`, the C++ function of a host call that needs no mark.
std::string InLineForm(const ir::Instruction& call, const std::string& function);

}  // namespace kiln::emit
