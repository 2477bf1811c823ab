// What training counts. A build with the profile must find the same places, so both builds
// prepare a function in the same way, here.
#pragma once

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/PassManager.h>

#include <string>
#include <vector>

#include "transpiler/whole_program/frames.h"

namespace kiln::whole_program {

struct ProbedFunction {
  llvm::Function* function;
  std::string name;  // unique, and the same in each build of the program
  // In order: each branch with a choice, which has a count for each successor, and each indirect
  // call, which has one.
  std::vector<llvm::Instruction*> probes;
  uint64_t outline = 0;  // a digest of the kinds of the probes
};

size_t CountsOfProbe(const llvm::Instruction& probe);

// Every function that the module defines, as yet without probes.
std::vector<ProbedFunction> NameFunctions(llvm::Module& module);

// Fills in the probes and the outline. First it copies the runtime's short functions, such as Get
// and Seq, into generated code, so that each call site has counts of its own.
void FindProbes(ProbedFunction& probed, const Frames& frames,
                llvm::FunctionAnalysisManager& analyses);

}  // namespace kiln::whole_program
