// The linker drops what a program cannot reach, but only after all of it has been compiled. Until
// then it counts as needed whatever any object file names, and the tables of
// runtime/core/program_tables.h, which reach every var and class.
#pragma once

#include <llvm/IR/Module.h>

namespace kiln::whole_program {

// Lets the removal of dead code take all that only such things reach. `plain_program` is the path
// of the same program after an ordinary link, whose symbols show what it needs.
void ReleaseDeadCode(llvm::Module& module, const std::string& plain_program);

}  // namespace kiln::whole_program
