// Destructuring: turns a binding form into bindings of plain symbols.
#pragma once

#include "runtime/macros/forms.h"

namespace kiln::macros {

// Appends symbols and expressions, in turn, that bind `pattern` to the value of `source`.
// `source` is evaluated once.
void BindPattern(Value pattern, Value source, Forms& bindings);

}  // namespace kiln::macros
