// The vars of core_vars.def.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

#define KILN_CORE_VAR(symbol, name, flags, root) extern Var symbol;
#include "runtime/core/state/core_vars.def"
#undef KILN_CORE_VAR

}  // namespace kiln
