// Inference makes versions for types that it later widens; this drops them again.
#include <set>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {

void PruneVersions(Program& program) {
  std::vector<Function*> generals = program.Functions();
  std::erase_if(generals, [](const Function* function) { return function->general != nullptr; });

  std::set<const Function*> reached(generals.begin(), generals.end());
  for (std::vector<Function*> pending = generals; !pending.empty();) {
    const Function& function = *pending.back();
    pending.pop_back();
    ForEachInstruction(function, [&](const Instruction& instruction) {
      if (instruction.op == Op::kCall && reached.insert(instruction.callee).second) {
        pending.push_back(instruction.callee);
      }
    });
  }
  for (Function* general : generals) {
    std::erase_if(general->versions,
                  [&](const auto& version) { return !reached.contains(version.get()); });
  }
}

}  // namespace kiln::ir
