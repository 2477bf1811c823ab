// How a debugger shows a value.
#pragma once

#include <string>

#include "runtime/core/value.h"

namespace kiln::debug {

// Prints as `pr` does, but runs none of the program's code, and cuts short what is long, deep or
// not yet realised. It replaces `print-method` for good, so it is for a process that does no more.
std::string Describe(Value value);

}  // namespace kiln::debug
