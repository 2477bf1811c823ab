// The environment variables of docs/runtime-settings.md.
#pragma once

#include <cstddef>

namespace kiln {

// Ends the process with a message unless the variable is unset, or is a number in the range.
size_t ReadSetting(const char* name, size_t least, size_t most, size_t fallback);

}  // namespace kiln
