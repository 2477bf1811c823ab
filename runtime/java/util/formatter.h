// java.util.Formatter's language.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// String.format. `arguments` is an array of objects, or nil.
Value StringFormat(Value format, Value arguments);

}  // namespace kiln
