#include "transpiler/whole_program/program_tables.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace kiln::whole_program {
namespace {

using namespace llvm;

bool IsTable(const Value* value) {
  const auto* variable = dyn_cast<GlobalVariable>(value);
  return variable != nullptr && variable->getSection().starts_with("__libc_kiln_");
}

// What the program reaches, if a table is reached only through the start of its section.
DenseSet<const Value*> FindReached(const Module& module) {
  StringMap<std::vector<const Constant*>> tables;
  for (const GlobalVariable& variable : module.globals()) {
    if (IsTable(&variable)) tables[("__start_" + variable.getSection()).str()].push_back(&variable);
  }
  DenseSet<const Value*> reached;
  std::vector<const Constant*> pending;
  const auto reach = [&](const Value* value) {
    const auto* constant = dyn_cast_or_null<Constant>(value);
    if (constant != nullptr && reached.insert(constant).second) pending.push_back(constant);
  };
  for (const GlobalValue& global : module.global_values()) {
    if (!global.isDeclaration() && !global.isDiscardableIfUnused()) reach(&global);
  }
  while (!pending.empty()) {
    const Constant* constant = pending.back();
    pending.pop_back();
    for (const Value* operand : constant->operand_values()) {
      if (!IsTable(operand)) reach(operand);
    }
    if (const auto* function = dyn_cast<Function>(constant)) {
      for (const Instruction& each : instructions(function)) for_each(each.operand_values(), reach);
    } else if (constant->hasName()) {
      for_each(tables.lookup(constant->getName()), reach);
    }
  }
  return reached;
}

}  // namespace

void ReleaseUnreadTables(Module& module) {
  const DenseSet<const Value*> reached = FindReached(module);
  removeFromUsedLists(module,
                      [&](Constant* kept) { return IsTable(kept) && !reached.contains(kept); });
}

}  // namespace kiln::whole_program
