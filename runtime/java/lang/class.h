// The members of java.lang.Class that other files use.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

Value ClassSimpleName(Value self);
Value ClassTypeName(Value self);

}  // namespace kiln
