// Calling constructors and static methods whose class is known only at run time. Code that reaches
// these links every host member.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

Value ConstructReflectively(const Type& type, Values arguments);
Value CallStaticReflectively(const Type& type, std::string_view name, Values arguments);

}  // namespace kiln
