// clojure.lang.Atom.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

Value NewAtom(Value value);

}  // namespace kiln
