#include "transpiler/whole_program/inlining_budget.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

namespace kiln::whole_program {

using namespace llvm;

void LimitInlinedCalls(Function& function, FunctionAnalysisManager& analyses) {
  constexpr size_t kMostCalls = 250;
  std::vector<CallBase*> calls;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallBase>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee != nullptr && !callee->isDeclaration() &&
        !call->hasFnAttr(Attribute::AlwaysInline) && !call->isNoInline()) {
      calls.push_back(call);
    }
  }
  if (calls.size() <= kMostCalls) return;
  const BlockFrequencyInfo& frequencies = analyses.getResult<BlockFrequencyAnalysis>(function);
  stable_sort(calls, [&](const CallBase* one, const CallBase* other) {
    return frequencies.getBlockFreq(one->getParent()) >
           frequencies.getBlockFreq(other->getParent());
  });
  for (CallBase* call : drop_begin(calls, kMostCalls)) call->setIsNoInline();
}

}  // namespace kiln::whole_program
