// The types of interpreted functions.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

// It lasts for as long as something points to it, so that `eval` of a `fn` leaves nothing behind.
const Type* NewClosureType(std::string_view name, const Calls& calls);

}  // namespace kiln
