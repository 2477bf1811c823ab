// java.util.regex.Pattern, as the printer needs it.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Its slots do not reach PCRE2, so only programs that compile a pattern link the engine.
extern const Type kPatternType;

Value PatternSource(Value pattern);

}  // namespace kiln
