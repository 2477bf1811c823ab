// A closure reads each capture where it uses it. Read at the start, each would need a stack slot
// until then, and a store to clear it. So only the closure itself needs one. It keeps its captures
// alive until the last is read, which is no longer than on the JVM.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// With fewer, the closure's own slot costs as much as is saved.
constexpr int kLeastCaptures = 2;

}  // namespace

void ReadCapturesLate(Function& function) {
  if (function.family == nullptr || function.family->is_static || HasLoop(function)) return;
  const Instruction* closure = function.entry()->parameters[0];
  const auto is_own_capture = [&](const Instruction* value) {
    return value->op == Op::kCapture && value->operands[0] == closure &&
           value->type == ValueType::kObject;
  };
  bool drops_captures = false;
  ForEachInstruction(
      function, [&](const Instruction& step) { drops_captures |= step.op == Op::kDropCaptures; });
  if (drops_captures ||
      std::ranges::count_if(function.entry()->code, is_own_capture) < kLeastCaptures) {
    return;
  }
  for (Block* block : function.blocks) {
    for (Instruction* user : std::exchange(block->code, {})) {
      if (is_own_capture(user)) continue;
      ForEachUse(*user, [&](Instruction*& value) {
        if (!is_own_capture(value)) return;
        value = block->code.emplace_back(function.NewInstruction(*value));
        value->line = user->line;
      });
      block->code.push_back(user);
    }
  }
}

}  // namespace kiln::ir
