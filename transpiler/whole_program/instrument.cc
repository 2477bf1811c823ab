#include "transpiler/whole_program/instrument.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <map>

#include "runtime/training/tables.h"
#include "transpiler/whole_program/tables.h"

namespace kiln::whole_program {
namespace {

using namespace llvm;

constexpr StringLiteral kCountTarget = "KilnCountTarget";

Constant* Word(Module& module, uint64_t number) {
  return ConstantInt::get(Type::getInt64Ty(module.getContext()), number);
}

Constant* NewZeroes(Module& module, size_t bytes) {
  auto* type = ArrayType::get(Type::getInt8Ty(module.getContext()), bytes);
  return NewTable(module, Constant::getNullValue(type), /*is_constant=*/false);
}

// Which of a probe's counts this passage adds to.
Value* ChoiceAt(Instruction& probe, IRBuilder<>& code) {
  Value* choice = code.getInt64(0);
  if (auto* branch = dyn_cast<BranchInst>(&probe)) {
    return code.CreateSelect(branch->getCondition(), choice, code.getInt64(1));
  }
  if (auto* table = dyn_cast<SwitchInst>(&probe)) {
    for (const auto& row : table->cases()) {
      choice = code.CreateSelect(code.CreateICmpEQ(table->getCondition(), row.getCaseValue()),
                                 code.getInt64(row.getSuccessorIndex()), choice);
    }
  }
  return choice;
}

void Increment(IRBuilder<>& code, Constant* counts, Value* index) {
  Value* place = code.CreateGEP(code.getInt64Ty(), counts, index);
  code.CreateStore(code.CreateAdd(code.CreateLoad(code.getInt64Ty(), place), code.getInt64(1)),
                   place);
}

// Returns the function's CountedFunction.
Constant* InstrumentFunction(Module& module, const ProbedFunction& probed) {
  size_t count_size = 1;
  size_t call_size = 0;
  for (const Instruction* probe : probed.probes) {
    count_size += CountsOfProbe(*probe);
    call_size += isa<CallBase>(probe) ? 1 : 0;
  }
  Constant* counts = NewZeroes(module, count_size * sizeof(uint64_t));
  Constant* calls = NewZeroes(module, call_size * sizeof(training::CallTargets));

  Function& function = *probed.function;
  IRBuilder<> code(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  const FunctionCallee count_target =
      module.getOrInsertFunction(kCountTarget, code.getVoidTy(), code.getPtrTy(), code.getPtrTy());
  Increment(code, counts, code.getInt64(0));
  size_t first = 1;
  size_t call_offset = 0;
  for (Instruction* probe : probed.probes) {
    code.SetInsertPoint(probe);
    Increment(code, counts, code.CreateAdd(code.getInt64(first), ChoiceAt(*probe, code)));
    first += CountsOfProbe(*probe);
    if (auto* call = dyn_cast<CallBase>(probe)) {
      code.CreateCall(count_target, {code.CreateConstGEP1_64(code.getInt8Ty(), calls, call_offset),
                                     call->getCalledOperand()})
          ->setDoesNotThrow();
      call_offset += sizeof(training::CallTargets);
    }
  }
  Constant* address =
      function.hasAddressTaken() ? &function : Constant::getNullValue(code.getPtrTy());
  return ConstantStruct::getAnon({NewText(module, probed.name), address,
                                  Word(module, probed.outline), counts, Word(module, count_size),
                                  calls, Word(module, call_size)});
}

// Returns a CountedLine for each line.
std::vector<Constant*> InstrumentLines(Module& module) {
  std::map<std::string, Constant*> counts;
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      const std::string place = Frames::PlaceOf(instruction);
      if (place.empty()) continue;
      Constant*& count = counts[place];
      if (count == nullptr) count = NewZeroes(module, sizeof(uint64_t));
      IRBuilder<> code(&instruction);
      Increment(code, count, code.getInt64(0));
    }
  }
  std::vector<Constant*> rows;
  rows.reserve(counts.size());
  for (const auto& [place, count] : counts) {
    rows.push_back(ConstantStruct::getAnon({NewText(module, place), count}));
  }
  return rows;
}

// What the compiler has found out about a function's effects is untrue once it counts.
void ForgetEffects(Function& function) {
  function.removeFnAttr(Attribute::Memory);
  function.removeFnAttr(Attribute::Speculatable);
  for (User* user : function.users()) {
    if (auto* call = dyn_cast<CallBase>(user)) call->removeFnAttr(Attribute::Memory);
  }
}

}  // namespace

bool IsCounting(const CallBase& call) { return call.getCalledOperand()->getName() == kCountTarget; }

void Instrument(Module& module, const std::vector<ProbedFunction>& functions,
                const std::string& destination) {
  std::vector<Constant*> rows;
  for (const ProbedFunction& probed : functions) {
    ForgetEffects(*probed.function);
    rows.push_back(InstrumentFunction(module, probed));
  }
  const std::vector<Constant*> lines = InstrumentLines(module);
  const auto table_of = [&](ArrayRef<Constant*> items) {
    return NewTable(module, ConstantStruct::getAnon(module.getContext(), items));
  };
  Constant* tables = ConstantStruct::getAnon({NewText(module, destination), table_of(rows),
                                              Word(module, rows.size()), table_of(lines),
                                              Word(module, lines.size())});
  auto* global = cast<GlobalVariable>(NewTable(module, tables));
  global->setLinkage(GlobalValue::ExternalLinkage);
  global->setName("kiln_training_tables");
}

}  // namespace kiln::whole_program
