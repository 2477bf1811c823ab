// Makes a program count what it does.
#pragma once

#include "transpiler/whole_program/probes.h"

namespace kiln::whole_program {

// Adds a counter at each probe and each line, and the tables of runtime/training/tables.h.
void Instrument(llvm::Module& module, const std::vector<ProbedFunction>& functions,
                const std::string& destination);

// Whether Instrument has added this call.
bool IsCounting(const llvm::CallBase& call);

}  // namespace kiln::whole_program
