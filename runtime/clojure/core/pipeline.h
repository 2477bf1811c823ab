// The stages of fused pipelines that the compiler knows more of than their names.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// kiln.lang.Pipelines. Each of its members makes a stage.
extern const Type kPipelinesType;

Value FusedMap(Value f, Value input);
Value FusedFilter(Value f, Value input);
Value FusedRemove(Value f, Value input);

// `(apply str items)`, where `items` may be a stage.
Value StrOfAll(Value items);

}  // namespace kiln
