// The `resources` of a target and of those below it, as the transpiler sees them.
#pragma once

#include "transpiler/driver/arguments.h"

namespace kiln::driver {

// Takes `--resource NAME PATH` or `--jar-resources UNPACKED` if that comes next, and lets macros
// find the files by name. Of two files with one name the first counts, as on a class path.
bool AcceptResource(Arguments& arguments);

}  // namespace kiln::driver
