// What the back end knows of code that comes from class files.
#pragma once

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Whether it is a method of a class that this target compiles.
bool IsJavaMethod(const Family* family);
// Whether a copy of the function in `unit` still has the lines of its own source, for stack traces.
bool KeepsLinesIn(const Family& family, const Unit& unit);
// Whether it is a class's static initialiser, or the code that sets its constants.
bool InitializesClass(const Function& function);

// Whether it finds the function of a virtual call. Its operands are the receiver, the selector, the
// arity and the class that the call names.
bool SeeksJavaMethod(const Instruction& call);
// The same search without a cache, and without the last operand.
const HostMember& UncachedMethodSearch();
// Whether it tests that a class has been initialised.
bool TestsClassIsReady(const Instruction& call);

}  // namespace kiln::ir
