// What Keyword shares with Symbol.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kNamePrimitivesType;

// Throws unless `value` is a String or nil.
Value StringOrNil(Value value);
// As `symbol` of one argument.
Value SymbolOf(Value value);

}  // namespace kiln
