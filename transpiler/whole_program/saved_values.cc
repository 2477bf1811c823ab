#include "transpiler/whole_program/saved_values.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace kiln::whole_program {
namespace {

using namespace llvm;
using Calls = SmallVector<CallBase*>;
using CallsByBlock = MapVector<const BasicBlock*, Calls>;

// A Value is a 64-bit integer to LLVM, but one that no arithmetic has made.
bool MayBeReference(const Value& value) {
  if (!value.getType()->isPointerTy() && !value.getType()->isIntegerTy(64)) return false;
  SmallVector<const Value*> sources;
  getUnderlyingObjects(&value, sources);
  return any_of(sources, [](const Value* source) {
    return !isa<Constant, AllocaInst, BinaryOperator, SExtInst, ZExtInst, IntrinsicInst>(source);
  });
}

// The calls after which the value is still needed.
Calls CallsOutlived(const Instruction& value, const CallsByBlock& calls) {
  SmallPtrSet<const BasicBlock*, 16> live_out;
  DenseMap<const BasicBlock*, const Instruction*> last_use;
  SmallVector<const BasicBlock*> live_in;
  for (const Use& use : value.uses()) {
    const auto* user = cast<Instruction>(use.getUser());
    if (const auto* phi = dyn_cast<PHINode>(user)) {
      live_in.push_back(phi->getIncomingBlock(use));
      live_out.insert(live_in.back());
    } else {
      live_in.push_back(user->getParent());
      const Instruction*& last = last_use[user->getParent()];
      if (last == nullptr || last->comesBefore(user)) last = user;
    }
  }
  Calls outlived;
  SmallPtrSet<const BasicBlock*, 16> seen;
  SmallVector<const BasicBlock*> blocks;
  while (!live_in.empty()) {
    const BasicBlock* block = live_in.pop_back_val();
    if (!seen.insert(block).second) continue;
    blocks.push_back(block);
    if (block == value.getParent()) continue;
    append_range(live_in, predecessors(block));
    live_out.insert(pred_begin(block), pred_end(block));
  }
  for (const BasicBlock* block : blocks) {
    for (CallBase* call : calls.lookup(block)) {
      const bool is_defined = block != value.getParent() || value.comesBefore(call);
      if (is_defined && (live_out.contains(block) || call->comesBefore(last_use[block]))) {
        outlived.push_back(call);
      }
    }
  }
  return outlived;
}

Instruction* PlaceAfter(CallBase& call) {
  auto* invoke = dyn_cast<InvokeInst>(&call);
  return invoke != nullptr ? &*invoke->getNormalDest()->getFirstInsertionPt() : call.getNextNode();
}

CallsByBlock ChooseCalls(Function& function, function_ref<bool(const CallBase&)> is_chosen) {
  CallsByBlock calls;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallBase>(&instruction);
    if (call != nullptr && !call->doesNotReturn() && is_chosen(*call)) {
      calls[call->getParent()].push_back(call);
    }
  }
  // What follows a call that may throw needs a block without other ways in.
  for (const auto& [block, in_block] : calls) {
    if (auto* invoke = dyn_cast<InvokeInst>(in_block.back())) {
      SplitCriticalEdge(invoke, 0);
      FoldSingleEntryPHINodes(invoke->getNormalDest());
    }
  }
  return calls;
}

// Gives a copy of `value`, and clears its register unless it is still needed.
Value* Move(Value* value, IRBuilder<>& code) {
  const Triple target(code.GetInsertBlock()->getModule()->getTargetTriple());
  Type* type = value->getType();
  InlineAsm* move =
      InlineAsm::get(FunctionType::get(StructType::get(type, type), {type}, /*isVarArg=*/false),
                     target.isX86() ? "mov $1, $0; xor ${1:k}, ${1:k}" : "mov $0, $1; mov $1, xzr",
                     target.isX86() ? "=&r,=r,1,~{flags}" : "=&r,=r,1", /*hasSideEffects=*/true);
  CallInst* both = code.CreateCall(move, {value});
  both->setDoesNotThrow();
  return code.CreateExtractValue(both, 0);
}

}  // namespace

void MoveArgumentsIntoCalls(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallBase>(&instruction);
    if (call == nullptr || call->isInlineAsm() || isa<IntrinsicInst>(call) ||
        call->doesNotReturn()) {
      continue;
    }
    IRBuilder<> code(call);
    for (Use& argument : call->args()) {
      // A parameter or a result comes in a register that callees overwrite.
      if (isa<Instruction>(argument) && !isa<CallBase>(argument) && MayBeReference(*argument)) {
        argument = Move(argument, code);
      }
    }
  }
}

void SaveValuesAround(Function& function, function_ref<bool(const CallBase&)> is_chosen) {
  const CallsByBlock calls = ChooseCalls(function, is_chosen);
  if (calls.empty()) return;
  IRBuilder<> entry(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  // Only an instruction can be moved to memory.
  for (Argument& argument : function.args()) {
    if (!MayBeReference(argument)) continue;
    Value* copy = entry.CreateFreeze(&argument);
    argument.replaceUsesWithIf(copy, [&](Use& use) { return use.getUser() != copy; });
  }
  SmallVector<std::pair<Instruction*, Calls>> references;
  for (Instruction& value : instructions(function)) {
    if (!MayBeReference(value)) continue;
    Calls outlived = CallsOutlived(value, calls);
    if (!outlived.empty()) references.emplace_back(&value, std::move(outlived));
  }

  // Each becomes a variable, which is assigned again after each call, and then a value once more.
  SmallVector<AllocaInst*> variables;
  variables.reserve(references.size());
  for (const auto& [value, outlived] : references) variables.push_back(DemoteRegToStack(*value));
  SmallVector<AllocaInst*> slots;
  DenseMap<CallBase*, size_t> slots_in_use;
  for (const auto& [variable, reference] : zip(variables, references)) {
    Type* type = variable->getAllocatedType();
    for (CallBase* call : reference.second) {
      IRBuilder<> code(&function.getEntryBlock().front());
      const size_t index = slots_in_use[call]++;
      if (index == slots.size()) slots.push_back(code.CreateAlloca(code.getInt64Ty()));
      code.SetInsertPoint(call);
      code.CreateStore(code.CreateLoad(type, variable), slots[index], /*isVolatile=*/true);
      code.SetInsertPoint(PlaceAfter(*call));
      code.CreateStore(code.CreateLoad(type, slots[index], /*isVolatile=*/true), variable);
      code.CreateStore(code.getInt64(0), slots[index], /*isVolatile=*/true);
    }
  }
  DominatorTree dominators(function);
  PromoteMemToReg(variables, dominators);
}

}  // namespace kiln::whole_program
