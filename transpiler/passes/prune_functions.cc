// Drops the private code that nothing reaches any more: closures that were inlined, clones that
// gave way to better ones, and versions for types that inference later widened.
#include <set>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

class Pruner {
 public:
  explicit Pruner(Unit& unit) : unit_(unit) {}

  void Run() {
    for (Family& family : unit_.families) {
      family.is_variant = false;
      if (family.is_linked || (family.is_static && !family.is_clone)) Reach(family);
    }
    for (const Function& form : unit_.forms) Reach(form);
    while (!pending_.empty()) {
      const Function& function = *pending_.back();
      pending_.pop_back();
      ForEachInstruction(function, [&](const Instruction& instruction) { Follow(instruction); });
    }

    for (Family& family : unit_.families) {
      family.is_pruned = !families_.contains(&family);
      for (const auto& arity : family.arities) {
        std::erase_if(arity->versions,
                      [&](const auto& version) { return !functions_.contains(version.get()); });
      }
    }
  }

 private:
  void Follow(const Instruction& instruction) {
    if (instruction.op == Op::kClosure) Reach(*instruction.family);
    if (instruction.variant != nullptr) {
      instruction.variant->family->is_variant = true;
      Reach(*instruction.variant->family);
    }
    if (instruction.op != Op::kCall || instruction.callee->family->unit != &unit_) return;
    Reach(*instruction.callee->family);
    Reach(*instruction.callee);
  }

  void Reach(const Family& family) {
    if (family.unit != &unit_ || !families_.insert(&family).second) return;
    for (const auto& arity : family.arities) Reach(*arity);
  }

  void Reach(const Function& function) {
    if (functions_.insert(&function).second) pending_.push_back(&function);
  }

  Unit& unit_;
  std::set<const Family*> families_;
  std::set<const Function*> functions_;
  std::vector<const Function*> pending_;
};

}  // namespace

void PruneFunctions(Program& program) {
  for (Unit& unit : program.units) Pruner(unit).Run();
}

}  // namespace kiln::ir
