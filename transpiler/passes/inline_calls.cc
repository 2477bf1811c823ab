// Inlines small functions, and exports the bodies that other units may copy. Callees go first, so a
// function is measured with its own callees inside it.
#include <set>

#include "transpiler/ir/graph.h"
#include "transpiler/ir/portability.h"
#include "transpiler/passes/inlining.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

class Inliner {
 public:
  explicit Inliner(const Program& program) : program_(program) {}

  // Returns false if the function is further up the stack, and so not finished.
  bool Finish(Function& function) {
    CheckStack();
    const bool is_own = function.family == nullptr || function.family->unit != nullptr;
    if (!is_own || !started_.insert(&function).second) return !in_progress_.contains(&function);
    in_progress_.insert(&function);
    CleanUp(function);
    // Top-level code runs once, so it is better small.
    if (function.family != nullptr) {
      if (function.CodeSize() <= kMaxClonedSize) {
        function.before_inlining = std::make_unique<Function>();
        CopyFunction(function, *function.before_inlining);
      }
      InlineInto(function, Appetite::kSmallBodies,
                 [&](Function& callee) { return Finish(callee); });
    }
    in_progress_.erase(&function);
    Export(function);
    return true;
  }

 private:
  void Export(Function& function) {
    if (function.family == nullptr || !function.family->is_linked || !IsWorthExporting(function)) {
      return;
    }
    ExportBody(program_, function, [&](Function& arity) {
      if (Finish(arity)) Export(arity);
    });
  }

  const Program& program_;
  std::set<const Function*> started_;
  std::set<const Function*> in_progress_;
};

}  // namespace

void InlineCalls(Program& program) {
  Inliner inliner(program);
  for (Function* function : program.Functions()) inliner.Finish(*function);
}

}  // namespace kiln::ir
