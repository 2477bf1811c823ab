// The vars of stream_vars.def.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

#define KILN_CORE_VAR(symbol, name, flags, root) extern Var symbol;
#include "runtime/java/io/stream_vars.def"
#undef KILN_CORE_VAR

}  // namespace kiln
