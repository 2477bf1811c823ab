// The values that stand for `#tag form` and `#?(...)` when the reader leaves them uninterpreted.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// The first answers to :tag and :form, and the second to :form and :splicing?.
extern const Type kTaggedLiteralType, kReaderConditionalType;

Value NewTaggedLiteral(Value tag, Value form);
Value NewReaderConditional(Value form, bool splices);

}  // namespace kiln
