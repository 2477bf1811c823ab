// Java code is made of small methods in many classes, and each class is a unit, across which the
// C++ compiler inlines nothing. Callees go first, so a method is measured with its own inside it.
#include <algorithm>
#include <map>

#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"
#include "transpiler/passes/java_passes.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"

namespace kiln::ir {
namespace {

// Sizes, in instructions.
constexpr size_t kMaxUsualPath = 40;  // without what only throws, or follows a failed guard
constexpr size_t kMaxCallee = 72;
constexpr size_t kMaxGrowth = 400;  // of one caller

// By id.
std::vector<bool> FindUsualBlocks(const Function& function) {
  std::vector<bool> only_throws(function.block_limit());
  for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
    const Instruction& exit = *(*block)->terminator();
    only_throws[(*block)->id] =
        exit.op != Op::kReturn && std::ranges::all_of(exit.edges, [&](const Edge& edge) {
          return only_throws[edge.target->id];
        });
  }
  std::vector<bool> is_usual(function.block_limit());
  is_usual[function.entry()->id] = !only_throws[function.entry()->id];
  for (const Block* block : function.blocks) {
    if (!is_usual[block->id]) continue;
    const Instruction& exit = *block->terminator();
    for (const Edge& edge : exit.edges) {
      is_usual[edge.target->id] = !only_throws[edge.target->id];
      if (exit.is_guard || exit.op == Op::kTry) break;
    }
  }
  return is_usual;
}

// Whether another unit of this target can hold it.
bool CanMove(Instruction& instruction) {
  const auto is_linked = [](const Family* family) {
    return family == nullptr || (family->is_linked && family->is_static);
  };
  bool can_move = instruction.op != Op::kTry && instruction.op != Op::kDynamicHostCall &&
                  is_linked(instruction.callee ? instruction.callee->family : instruction.family);
  ForEachUse(instruction, [&](const Instruction* value) { can_move &= is_linked(value->family); });
  return can_move;
}

bool IsWorthInlining(const Function& method) {
  if (method.CodeSize() > kMaxCallee || HasLoop(method) || InitializesClass(method)) return false;
  bool can_move = true;
  ForEachInstruction(method, [&](Instruction& instruction) { can_move &= CanMove(instruction); });
  const std::vector<bool> is_usual = FindUsualBlocks(method);
  size_t usual_size = 0;
  for (const Block* block : method.blocks) {
    if (is_usual[block->id]) usual_size += block->code.size();
  }
  return can_move && usual_size != 0 && usual_size <= kMaxUsualPath;
}

class MethodInliner {
 public:
  // Returns whether it is worth inlining in turn, which it is not while it is further up the stack.
  bool Finish(Function& method) {
    CheckStack();
    const auto [verdict, is_new] = verdicts_.emplace(&method, false);
    if (!is_new || !IsJavaMethod(method.family) || InitializesClass(method)) return verdict->second;

    const std::vector<bool> is_usual = FindUsualBlocks(method);
    std::vector<bool> is_wanted(method.instruction_limit());
    size_t growth = 0;
    for (const Block* block : method.blocks) {
      if (!is_usual[block->id]) continue;
      for (const Instruction* call : block->code) {
        if (call->op != Op::kCall || !Finish(*call->callee)) continue;
        if (growth + call->callee->CodeSize() > kMaxGrowth) continue;
        growth += call->callee->CodeSize();
        is_wanted[call->id] = true;
      }
    }
    if (InlineBodiesWhere(method, [&](const Instruction& call) { return is_wanted[call.id]; })) {
      CleanUp(method);
    }
    return verdict->second = IsWorthInlining(method);
  }

 private:
  std::map<const Function*, bool> verdicts_;
};

}  // namespace

void InlineMethods(Program& program) {
  MethodInliner inliner;
  for (Function* function : program.Functions()) inliner.Finish(*function);
}

}  // namespace kiln::ir
