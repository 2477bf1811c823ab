// The constant tables, such as Types and their Slots, through which a program calls its functions.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace kiln::whole_program {

class CallTables {
 public:
  explicit CallTables(llvm::Module& module);

  // An indirect call reaches `callee` if `address` is `table`. Testing for that saves a load, and
  // tells the optimiser all else that is in the table.
  struct Test {
    llvm::Instruction* address = nullptr;
    llvm::Constant* table = nullptr;
  };
  // Empty unless the call takes its target from a table, and only one has `callee` in that place.
  Test TestFor(const llvm::CallBase& call, const llvm::Function& callee) const;

 private:
  void Add(llvm::GlobalVariable& table, const llvm::Constant& part, uint64_t offset);

  // By function and offset. Null if there are several, or it may change.
  llvm::DenseMap<std::pair<const llvm::Function*, uint64_t>, llvm::GlobalVariable*> tables_;
};

}  // namespace kiln::whole_program
