// Finds the calls that look constant names up.
#pragma once

#include "transpiler/ir/ir.h"
#include "transpiler/ir/lookups.h"

namespace kiln::ir {

// The "quoted" function of clojure.core that can take this call, or null. Records the call's names.
Var* ChooseQuotedFunction(const Family& callee, const Instructions& arguments, Lookups& lookups);

}  // namespace kiln::ir
