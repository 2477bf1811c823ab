// The rewrites that come before translation. Most replace instructions that it does not know.
#pragma once

#include "transpiler/bytecode/class_file.h"
#include "transpiler/bytecode/flow.h"

namespace kiln::bytecode {

// Makes each `invokedynamic` a call of a static method, as its bootstrap would at run time. Returns
// the classes of the lambdas. Throws BadClassFile.
std::vector<ClassFile> LinkCallSites(ClassFile& file);

// Lets code that only takes a seed from the clock run at build time, where the seed is zero.
void FixSeedsInBuilds(ClassFile& file);

// Gives each `jsr`, which compilers before Java 6 wrote for `finally`, a copy of its subroutine.
// Throws BadClassFile.
void InlineSubroutines(Method& method);

// Splits each loop that has several entries, as Kotlin's coroutines do, since the IR has none such.
// Returns the flow of the result. Throws BadClassFile.
Flow GiveLoopsOneEntry(Method& method);

}  // namespace kiln::bytecode
