// Compiling a Pattern, as the reader and generated code do.
#pragma once

#include "runtime/core/text/pattern.h"
#include "runtime/core/value.h"

namespace kiln {

// `source` is a String. Throws PatternSyntaxException.
Value CompilePattern(Value source);
// CompilePattern of items[0], as a Literal's builder.
Value BuildPattern(Values items);

}  // namespace kiln
