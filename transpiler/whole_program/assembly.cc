#include "transpiler/whole_program/assembly.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace kiln::whole_program {
namespace {

using namespace llvm;

const InlineAsm* AssemblyOf(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  return call != nullptr ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
}

bool IsAssembly(const Value& value, StringRef text) {
  return AssemblyOf(value) != nullptr && AssemblyOf(value)->getAsmString() == text;
}

bool IsStackPointer(const Value& value) {
  if (const auto* cast = dyn_cast<PtrToIntOperator>(&value)) {
    const auto* call = dyn_cast<IntrinsicInst>(cast->getPointerOperand());
    return call != nullptr && call->getIntrinsicID() == Intrinsic::frameaddress;
  }
  return IsAssembly(value, "mov %rsp, $0");
}

bool ClearsResultRegister(const Value& value) { return IsAssembly(value, "xor %eax, %eax"); }

bool HoldsLocal(const CallBase& call) {
  if (!IsAssembly(call, "") || call.arg_size() != 1 || !isa<AllocaInst>(call.getArgOperand(0))) {
    return false;
  }
  return call.getType()->isVoidTy() && call.onlyAccessesInaccessibleMemory();
}

bool IsStackCheck(const Instruction& instruction) {
  const auto* test = dyn_cast<ICmpInst>(&instruction);
  return test != nullptr && test->getPredicate() == CmpInst::ICMP_ULT &&
         IsStackPointer(*test->getOperand(0));
}

void CheckStackOnce(Function& function) {
  SmallVector<Instruction*> checks;
  for (Instruction& instruction : instructions(function)) {
    if (IsStackCheck(instruction)) checks.push_back(&instruction);
  }
  if (checks.size() < 2) return;
  const DominatorTree dominators(function);
  for (Instruction* check : checks) {
    if (any_of(checks, [&](Instruction* other) { return dominators.dominates(other, check); })) {
      check->replaceAllUsesWith(ConstantInt::getFalse(check->getType()));
    }
  }
}

// The compiler drops a Release that no call follows, as the frame is about to go.
void ClearHeldLocalsAtTheirEnd(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    const auto* end = dyn_cast<IntrinsicInst>(&instruction);
    if (end == nullptr || end->getIntrinsicID() != Intrinsic::lifetime_end) continue;
    auto* local = dyn_cast<AllocaInst>(end->getArgOperand(1));
    if (local == nullptr ||
        none_of(local->users(), [](User* use) { return IsAssembly(*use, ""); })) {
      continue;
    }
    const Instruction* next = &instruction;
    while (next->isLifetimeStartOrEnd()) next = next->getNextNode();
    if (isa<ReturnInst, ResumeInst>(next)) continue;
    IRBuilder<> code(&instruction);
    const bool is_word =
        local->getAllocationSize(function.getDataLayout()) == TypeSize::getFixed(8);
    if (is_word) code.CreateStore(code.getInt64(0), local, /*isVolatile=*/true);
  }
}

}  // namespace

Constant* MarkedSite(const Instruction& instruction) {
  const InlineAsm* assembly = AssemblyOf(instruction);
  const bool is_mark =
      assembly != nullptr && StringRef(assembly->getAsmString()).contains(".subsection 1");
  return is_mark ? cast<Constant>(instruction.getOperand(1)) : nullptr;
}

void FreeMemoryFromAssembly(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    const InlineAsm* assembly = AssemblyOf(instruction);
    if (assembly == nullptr || !assembly->hasSideEffects()) continue;
    const StringRef constraints = assembly->getConstraintString();
    if (constraints.contains('*') || constraints.contains("{memory}")) continue;
    const bool holds = IsAssembly(instruction, "") && instruction.getNumOperands() > 1;
    if (holds || IsStackPointer(instruction) || ClearsResultRegister(instruction)) {
      cast<CallInst>(instruction).setOnlyAccessesInaccessibleMemory();
    }
  }
}

void KeepClearingFrame(Function& function) {
  const auto reads_memory = [](const Instruction& instruction) {
    return IsAssembly(instruction, "") &&
           AssemblyOf(instruction)->getConstraintString().starts_with("*m");
  };
  if (any_of(instructions(function), reads_memory)) {
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(Attribute::NoInline);
  }
}

void TidyMergedFrames(Function& function) {
  CheckStackOnce(function);
  ClearHeldLocalsAtTheirEnd(function);
}

void DropSpentAssembly(Function& function) {
  SmallVector<CallBase*> calls;
  FunctionCallee clear;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* call = dyn_cast<CallBase>(&instruction);
    if (call == nullptr || isa<IntrinsicInst>(call)) continue;
    if (!call->isInlineAsm()) {
      if (!call->doesNotReturn()) calls.push_back(call);
    } else if (ClearsResultRegister(*call)) {
      clear = {call->getFunctionType(), call->getCalledOperand()};
      call->eraseFromParent();
    } else if (HoldsLocal(*call) || (IsStackPointer(*call) && call->use_empty())) {
      call->eraseFromParent();
    }
  }
  if (!clear) return;
  for (CallBase* call : calls) IRBuilder<>(call).CreateCall(clear)->setDoesNotThrow();
}

}  // namespace kiln::whole_program
