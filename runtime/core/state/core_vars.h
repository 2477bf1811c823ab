// The vars of core_vars.def.
#pragma once

#include "runtime/core/state/var.h"
#include "runtime/core/text/string.h"

namespace kiln {

#define KILN_CORE_VAR(symbol, name, flags, root) extern Var symbol;
#include "runtime/core/state/core_vars.def"
#undef KILN_CORE_VAR

inline constinit StaticString clojure_core_name("clojure.core");

#define KILN_DEFINE_CORE_VAR(symbol, name, flags, root) \
  static constinit StaticString symbol##_name(name);    \
  constinit Var symbol{{&kVarType}, root, &clojure_core_name, &symbol##_name, kNil, flags};

}  // namespace kiln
