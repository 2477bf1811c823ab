#include "runtime/macros/compiler_vars.h"

namespace kiln {

constinit Var var_compiler_line{{&kVarType}, Fixnum(0), kNil, kNil, kNil, kVarDynamic};
constinit Var var_compiler_column{{&kVarType}, Fixnum(0), kNil, kNil, kNil, kVarDynamic};
constinit Var var_local_env{{&kVarType}, kNil, kNil, kNil, kNil, kVarDynamic};
constinit Var var_loop_locals{{&kVarType}, kNil, kNil, kNil, kNil, kVarDynamic};

}  // namespace kiln
