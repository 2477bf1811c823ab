// What ties loading to *loaded-libs* and `remove-ns`. Most programs use neither, so they link
// neither.
#pragma once

#include <optional>

#include "runtime/core/value.h"

namespace kiln {

// Names are symbols.
void NoteLoadedLib(Value name);
// Whether *loaded-libs* has the name. Nothing if that set has no say, as before its first use.
std::optional<bool> IsAmongLoadedLibs(Value name);
// From now on these two functions of a name serve the two above. Returns the names so far.
Value HandOverLoadedLibs(Value note, Value is_among);

// Called with a compiled namespace's name before its forms run. Null until one is removed.
inline constinit void (*refill_removed_namespace)(Value name) = nullptr;

}  // namespace kiln
