// The assembly statements of the runtime's headers, which steer the compiler more than the
// processor.
#pragma once

#include <llvm/IR/Function.h>

namespace kiln::whole_program {

// The Site of a KILN_AT, or null for any other instruction.
llvm::Constant* MarkedSite(const llvm::Instruction& instruction);

// Says that Hold, Release and StackPointer touch no object. C++ cannot, so its compiler loads
// everything again after each.
void FreeMemoryFromAssembly(llvm::Function& function);

// Keeps a function that clears the stack for its callee from being inlined, which would undo that.
void KeepClearingFrame(llvm::Function& function);

// Mends what inlining has left: one frame needs one check of the stack, and the held locals of a
// callee no longer vanish when it returns.
void TidyMergedFrames(llvm::Function& function);

// Once the optimiser has finished, most of the assembly has done its work, and would only take
// time. The result register needs clearing only before the calls that are left.
void DropSpentAssembly(llvm::Function& function);

}  // namespace kiln::whole_program
