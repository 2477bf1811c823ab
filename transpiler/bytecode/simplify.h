// Rewrites the instructions that the translation does not know as ones that it does.
#pragma once

#include "transpiler/bytecode/class_file.h"
#include "transpiler/bytecode/flow.h"

namespace kiln::bytecode {

// Makes each `invokedynamic` a call of a static method, as its bootstrap would at run time. Returns
// the classes of the lambdas. Throws BadClassFile.
std::vector<ClassFile> LinkCallSites(ClassFile& file);

// Gives each `jsr`, which compilers before Java 6 wrote for `finally`, a copy of its subroutine.
// Throws BadClassFile.
void InlineSubroutines(Method& method);

// Splits each loop that has several entries, as Kotlin's coroutines do, since the IR has none such.
// Returns the flow of the result. Throws BadClassFile.
Flow GiveLoopsOneEntry(Method& method);

}  // namespace kiln::bytecode
