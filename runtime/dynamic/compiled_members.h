// Entering the members of a program's compiled units in the host table, each when it is first
// wanted.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

// Those that FindMembers can give for this name and class, which may be null.
void AddCompiledMembers(const Type* type, std::string_view name);

}  // namespace kiln
