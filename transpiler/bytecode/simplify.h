// The rewrites that come before translation. Most replace instructions that it does not know.
#pragma once

#include "transpiler/bytecode/class_file.h"
#include "transpiler/bytecode/flow.h"

namespace kiln::bytecode {

// Makes each `invokedynamic` a call of a static method, as its bootstrap would at run time. Returns
// the classes of the lambdas. Throws BadClassFile.
std::vector<ClassFile> LinkCallSites(ClassFile& file);

// Makes each call of a MethodHandle or a VarHandle pass its arguments in an array, and tells
// MethodHandles.lookup its caller. Throws BadClassFile.
void LinkHandleCalls(ClassFile& file);

// Java code tests for a part of the JDK by giving a constant to Class.forName. Where Kiln lacks
// that class, this has the call throw what the code expects, as on a JVM without the module.
void AnswerProbes(Method& method);

// Gives each `jsr`, which compilers before Java 6 wrote for `finally`, a copy of its subroutine.
// Throws BadClassFile.
void InlineSubroutines(Method& method);

// Splits each loop that has several entries, as Kotlin's coroutines do, since the IR has none such.
// Returns the flow of the result. Throws BadClassFile.
Flow GiveLoopsOneEntry(Method& method);

}  // namespace kiln::bytecode
