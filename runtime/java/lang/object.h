// What the members of Object and of Class share.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

bool ObjectIsTrue(Value value);

Value ClassOrNil(const Type* type);
const Type& ExpectClass(Value value);
bool ObjectIsInstance(Value type, Value value);
Value ObjectCast(Value type, Value value);

}  // namespace kiln
