#include "transpiler/whole_program/dead_code.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace kiln::whole_program {
namespace {

using namespace llvm;

bool IsTable(const Value* value) {
  const auto* variable = dyn_cast<GlobalVariable>(value);
  return variable != nullptr && variable->getSection().starts_with("__libc_kiln_");
}

// Empty if the program has been stripped.
StringSet<> SymbolsOf(const std::string& program) {
  const ExitOnError exit_on_error(program + ": ");
  const auto file = exit_on_error(object::ObjectFile::createObjectFile(program));
  StringSet<> names;
  for (const object::SymbolRef& symbol : file.getBinary()->symbols()) {
    names.insert(exit_on_error(symbol.getName()));
  }
  return names;
}

// A weak symbol may serve code that an ordinary link lacks, such as what writes a profile.
bool IsRoot(const GlobalValue& global, const StringSet<>& linked) {
  if (global.isDeclaration() || global.isDiscardableIfUnused()) return false;
  return !global.hasExternalLinkage() || linked.empty() ||
         linked.contains(GlobalValue::dropLLVMManglingEscape(global.getName()));
}

// What the program reaches, if a table is reached only through the start of its section.
DenseSet<const Value*> FindReached(const Module& module, const StringSet<>& linked) {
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
    if (IsRoot(global, linked)) reach(&global);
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

// The symbol stays, since an object file names it.
void Empty(GlobalObject& global) {
  if (auto* variable = dyn_cast<GlobalVariable>(&global)) {
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
  } else if (auto* function = dyn_cast<Function>(&global)) {
    function->deleteBody();
    IRBuilder<>(BasicBlock::Create(global.getContext(), "", function)).CreateUnreachable();
  }
}

}  // namespace

void ReleaseDeadCode(Module& module, const std::string& plain_program) {
  const DenseSet<const Value*> reached = FindReached(module, SymbolsOf(plain_program));
  removeFromUsedLists(module,
                      [&](Constant* kept) { return IsTable(kept) && !reached.contains(kept); });
  for (GlobalObject& global : module.global_objects()) {
    if (global.hasExternalLinkage() && !global.isDeclaration() && !reached.contains(&global)) {
      Empty(global);
    }
  }
}

}  // namespace kiln::whole_program
