// Why a namespace is certain to throw as it loads. Its later definitions are then missing, and the
// error for one of those must name the cause.
#pragma once

#include <string>

#include "runtime/core/value.h"

namespace kiln {

void NoteLoadFailure(Value ns, const std::string& cause);
// "the namespace NAME cannot be loaded: CAUSE", or an empty string.
std::string DescribeLoadFailure(Value ns);

}  // namespace kiln
