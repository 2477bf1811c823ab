// java.util.regex.Pattern, as the reader, the printer and generated code need it.
#pragma once

#include "runtime/core/text/string.h"

namespace kiln {

// Its slots do not reach PCRE2, so only programs that compile a pattern link the engine.
extern const Type kPatternType;

// `source` is a String. Throws PatternSyntaxException.
Value CompilePattern(Value source);
Value PatternSource(Value pattern);
// CompilePattern of items[0], as a Literal's builder.
Value BuildPattern(Values items);

}  // namespace kiln
