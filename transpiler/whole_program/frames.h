// Keeps stack traces exact while calls are inlined and blocks are moved.
//
// The marks of runtime/core/site.h rely on the order of the code. So they are taken out, and
// each call carries its frames as a source location, which LLVM's inliner extends. At the end each
// call gets a mark of its own.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

namespace kiln::whole_program {

class Frames {
 public:
  // The locations take the place of any debug information.
  explicit Frames(llvm::Module& module);

  // Whether the function was written in Clojure.
  bool IsGenerated(const llvm::Function& function) const { return generated_.contains(&function); }

  // For a mark of a line of Clojure, such as `my/app.clj:12`. Empty for any other instruction.
  static std::string PlaceOf(const llvm::Instruction& instruction);

  // Whether the call is in, or under, a function of the runtime that has been inlined.
  static bool IsFromInlinedRuntime(const llvm::CallBase& call);

  void RemoveMarks();
  void RestoreMarks();

 private:
  // What a Site shows. The optimiser drops the Sites themselves once no mark uses them.
  struct Frame {
    std::string function;
    std::string file;
    int line;

    auto operator<=>(const Frame&) const = default;
  };

  void LocateCalls(llvm::Function& function, llvm::DISubprogram* scope);
  void RestoreMarks(llvm::Function& function);
  llvm::Constant* NewSite(const Frame& frame, llvm::Constant* outer);
  llvm::Constant* Text(const std::string& text);

  llvm::Module& module_;
  llvm::FunctionCallee mark_;  // the assembly of KILN_AT
  llvm::DenseSet<const llvm::Function*> generated_;
  std::vector<std::vector<Frame>> by_line_{{}};  // the innermost first; line 0 has none
  std::map<std::pair<llvm::Constant*, Frame>, llvm::Constant*> sites_;
  std::map<std::string, llvm::Constant*> texts_;
};

}  // namespace kiln::whole_program
