// Checks the IR's invariants, so that a faulty pass is caught where it runs.
#pragma once

#include <string>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// The first broken invariant, or an empty string. `boxing_is_explicit` also asks that every operand
// has the representation that its user wants.
std::string FindFault(const Function& function, bool boxing_is_explicit);

// Whether some path uses a value that a kRelease has cleared. `function` has no other fault. This
// takes quadratic time, so only tests ask.
bool UsesReleasedValue(const Function& function);

}  // namespace kiln::ir
