// Keeps the inliner from making a function that takes minutes to compile.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/PassManager.h>

namespace kiln::whole_program {

// LLVM weighs each call alone, so a macro's hundreds of hot calls in one function would all be
// inlined. This leaves only the most frequent of them to the inliner.
void LimitInlinedCalls(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

}  // namespace kiln::whole_program
