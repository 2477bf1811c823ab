// Keeps inlining from holding on to the head of a lazy seq.
//
// A function keeps a value across a call in a register or a stack slot, where the collector sees it
// until the function returns. Inlined, it does not return, and its caller may go on to walk the
// seq.
#pragma once

#include <llvm/IR/InstrTypes.h>

namespace kiln::whole_program {

// Has each reference that outlives one of these calls wait in a slot that is cleared after the
// call.
void SaveValuesAround(llvm::Function& function,
                      llvm::function_ref<bool(const llvm::CallBase&)> is_chosen);

// Has each reference that a call takes leave its register. That may be one that callees preserve,
// where it would otherwise stay for the whole call.
void MoveArgumentsIntoCalls(llvm::Function& function);

}  // namespace kiln::whole_program
