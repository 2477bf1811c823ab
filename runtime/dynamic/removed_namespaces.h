// `remove-ns`, and loading a compiled namespace again after it.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Returns the namespace, or nil if there is none of this name.
Value NamespaceRemove(Value name);

}  // namespace kiln
