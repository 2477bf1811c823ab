// `Class/forName`, which links classes but not their members.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

Value ClassForName(Value name);
Value ClassForNameIn(Value name, bool initializes, Value loader);
// For a name that transpiler/ir/lookups.h has recorded.
Value ClassForQuotedName(Value name);

using ClassFinder = const Type* (*)(std::string_view name);
// What `find` gives for a JVM name, or for the element class in one such as "[[Ljava.lang.Long;".
const Type* FindClassOrArray(std::string_view name, ClassFinder find);

}  // namespace kiln
