// Printing values as `pr` and `print` do.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// `pr-str` of one value, as a String. It honours the *print-...* vars and `print-method`.
Value PrintToString(Value value);

// The same, to a Writer. Lazy sequences are realised as they are written.
void PrintValue(Value value, Value writer);

}  // namespace kiln
