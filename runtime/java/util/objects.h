// java.util.Objects.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

Value ObjectsRequire(Value value);

}  // namespace kiln
