// The tables of runtime/core/program_tables.h reach every var and class. The linker drops one that
// nothing reads, but only after all that it reaches has been compiled.
#pragma once

#include <llvm/IR/Module.h>

namespace kiln::whole_program {

// Lets the removal of dead code take each table that the program cannot read.
void ReleaseUnreadTables(llvm::Module& module);

}  // namespace kiln::whole_program
