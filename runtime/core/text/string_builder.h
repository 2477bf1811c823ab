// java.lang.StringBuilder and StringBuffer.
#pragma once

#include "runtime/core/text/text_view.h"

namespace kiln {

extern const Type kStringBuilderType, kStringBufferType;

inline bool IsBuilder(Value value) {
  return value.Is(kStringBuilderType) || value.Is(kStringBufferType);
}

Value NewStringBuilder();
Value NewStringBuffer();
// Returns `builder`, and throws if it is of neither class.
Value AppendToBuilder(Value builder, TextView text);
// `self` must be a builder.
Value BuilderAppendChar(Value self, char16_t unit);

}  // namespace kiln
