#include "transpiler/whole_program/call_tables.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace kiln::whole_program {

using namespace llvm;

CallTables::CallTables(Module& module) {
  for (GlobalVariable& table : module.globals()) {
    if (table.hasInitializer()) Add(table, *table.getInitializer(), 0);
  }
}

void CallTables::Add(GlobalVariable& table, const Constant& part, uint64_t offset) {
  if (const auto* function = dyn_cast<Function>(&part)) {
    const auto [entry, is_new] = tables_.try_emplace({function, offset}, &table);
    if (!is_new || !table.isConstant() || !table.hasDefinitiveInitializer())
      entry->second = nullptr;
  } else if (const auto* fields = dyn_cast<ConstantStruct>(&part)) {
    const StructLayout& layout = *table.getDataLayout().getStructLayout(fields->getType());
    for (unsigned i = 0; i < fields->getNumOperands(); ++i) {
      Add(table, *fields->getOperand(i), offset + layout.getElementOffset(i));
    }
  }
}

CallTables::Test CallTables::TestFor(const CallBase& call, const Function& callee) const {
  auto* load = dyn_cast<LoadInst>(call.getCalledOperand());
  if (load == nullptr) return {};
  int64_t offset = 0;
  auto* address = dyn_cast<Instruction>(
      GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, call.getDataLayout()));
  GlobalVariable* table = tables_.lookup({&callee, offset});
  return address != nullptr && table != nullptr ? Test{address, table} : Test{};
}

}  // namespace kiln::whole_program
