// Static data that the plugin adds to a program.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace kiln::whole_program {

inline llvm::Constant* NewTable(llvm::Module& module, llvm::Constant* contents,
                                bool is_constant = true) {
  auto* table = new llvm::GlobalVariable(module, contents->getType(), is_constant,
                                         llvm::GlobalValue::PrivateLinkage, contents, "table");
  table->setAlignment(llvm::Align(alignof(uint64_t)));
  return table;
}

inline llvm::Constant* NewText(llvm::Module& module, llvm::StringRef text) {
  return NewTable(module, llvm::ConstantDataArray::getString(module.getContext(), text));
}

}  // namespace kiln::whole_program
