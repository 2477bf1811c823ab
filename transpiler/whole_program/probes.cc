#include "transpiler/whole_program/probes.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "runtime/training/format.h"

namespace kiln::whole_program {
namespace {

using namespace llvm;

// In LLVM's instructions: the longest function that is copied, and the length at which a caller
// takes no more.
constexpr unsigned kShortFunction = 60;
constexpr unsigned kLongCaller = 20'000;
constexpr int kCopyingDepth = 2;

bool IsShortRuntimeCall(const CallBase& call, const Frames& frames) {
  Function* callee = call.getCalledFunction();
  return callee != nullptr && !callee->isDeclaration() && !callee->isInterposable() &&
         !frames.IsGenerated(*callee) && !call.isNoInline() && !call.doesNotReturn() &&
         !call.hasFnAttr(Attribute::Cold) && callee->getInstructionCount() <= kShortFunction &&
         AttributeFuncs::areInlineCompatible(*call.getCaller(), *callee) &&
         callee->getFnAttribute("target-features") ==
             call.getCaller()->getFnAttribute("target-features") &&
         isInlineViable(*callee).isSuccess();
}

void CopyShortRuntimeFunctions(Function& function, const Frames& frames) {
  SmallVector<CallBase*> calls;
  for (Instruction& instruction : instructions(function)) {
    if (auto* call = dyn_cast<CallBase>(&instruction)) calls.push_back(call);
  }
  unsigned length = function.getInstructionCount();
  for (int depth = 0; depth < kCopyingDepth; ++depth) {
    for (CallBase* call : std::exchange(calls, {})) {
      if (length >= kLongCaller || !IsShortRuntimeCall(*call, frames)) continue;
      length += call->getCalledFunction()->getInstructionCount();
      InlineFunctionInfo copy;
      if (InlineFunction(*call, copy).isSuccess()) append_range(calls, copy.InlinedCallSites);
    }
  }
}

// Lets the constants of each site decide what they can of its copy.
void Simplify(Function& function, FunctionAnalysisManager& analyses) {
  analyses.invalidate(function, PreservedAnalyses::none());
  FunctionPassManager passes;
  passes.addPass(EarlyCSEPass());
  passes.addPass(InstCombinePass());
  passes.addPass(SimplifyCFGPass());
  passes.run(function, analyses);
  analyses.clear(function, function.getName());
}

}  // namespace

size_t CountsOfProbe(const Instruction& probe) {
  if (const auto* call = dyn_cast<CallBase>(&probe)) return call->isIndirectCall() ? 1 : 0;
  return isa<BranchInst, SwitchInst>(probe) && probe.getNumSuccessors() > 1
             ? probe.getNumSuccessors()
             : 0;
}

std::vector<ProbedFunction> NameFunctions(Module& module) {
  std::vector<ProbedFunction> functions;
  StringMap<int> uses;
  for (Function& function : module) {
    if (function.isDeclarationForLinker()) continue;
    // The linker tells private functions of one name apart by a number that any change may shift.
    StringRef name = function.getName();
    if (const StringRef stem = name.rtrim("0123456789"); stem.ends_with("."))
      name = stem.drop_back();
    const int use = ++uses[name];
    functions.push_back({&function, name.str() + (use > 1 ? " " + std::to_string(use) : ""), {}});
  }
  return functions;
}

void FindProbes(ProbedFunction& probed, const Frames& frames, FunctionAnalysisManager& analyses) {
  Function& function = *probed.function;
  // Top-level forms are much of a program's code, and run once.
  if (frames.IsGenerated(function) && !function.getName().contains("[form#")) {
    CopyShortRuntimeFunctions(function, frames);
    Simplify(function, analyses);
  }
  training::Checksum outline;
  for (Instruction& instruction : instructions(function)) {
    const size_t counts = CountsOfProbe(instruction);
    if (counts == 0) continue;
    probed.probes.push_back(&instruction);
    outline.Add(std::to_string(counts) + " ");
  }
  probed.outline = outline.value;
}

}  // namespace kiln::whole_program
