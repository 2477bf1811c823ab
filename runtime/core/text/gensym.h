// The numbers in generated names.
#pragma once

#include <cstdint>

namespace kiln {

// The number for the next generated name: `gensym`, `x#`, `#()` and destructuring all draw on it.
// The transpiler resets it for each top-level form, so that an edit renames nothing elsewhere.
int64_t NextGensymId();
// Returns the number that would have come next.
int64_t ResetGensymIds(int64_t next);

}  // namespace kiln
