// The types of interpreted functions.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

// It lasts for as long as something points to it, so that `eval` of a `fn` leaves nothing behind.
const Type* NewClosureType(const ast::Fn& function, const Calls& calls);

}  // namespace kiln
