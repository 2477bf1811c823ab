// Inlining. Callees go first, so a function is measured with its own calls already inlined.
#include <algorithm>
#include <set>

#include "transpiler/ir/edn.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// In instructions.
constexpr size_t kMaxInlinedSize = 12;
constexpr size_t kMaxCallerSize = 1000;

bool IsSmall(const Function& function) {
  const auto is_in_try = [](const Block* block) { return block->region != nullptr; };
  return !function.blocks.empty() && function.CodeSize() <= kMaxInlinedSize &&
         std::ranges::none_of(function.blocks, is_in_try);
}

// Splits `block` at the call, and returns the block that holds what followed it.
Block* InlineCall(Function& caller, Block* block, size_t position, Replacements& replacements) {
  Instruction* call = block->code[position];
  const Function& callee = *call->callee;
  // Lines of another file would point at the wrong source.
  const bool keeps_lines = callee.family->unit == caller.family->unit;

  Block* after = caller.NewBlock(block->region);
  after->code.assign(block->code.begin() + position + 1, block->code.end());
  replacements.Add(call, caller.NewParameter(after, call->type));

  const std::vector<Block*> body = CopyBlocks(callee, caller, block->region);
  block->code.resize(position);
  block->code.push_back(caller.NewInstruction(
      {.op = Op::kJump, .edges = {{body.front(), call->operands}}, .line = call->line}));
  for (const Block* copy : body) {
    for (Instruction* instruction : copy->code) {
      if (!keeps_lines) instruction->line = call->line;
    }
    if (Instruction* exit = copy->terminator(); exit->op == Op::kReturn) {
      exit->op = Op::kJump;
      exit->edges = {{after, std::move(exit->operands)}};
      exit->operands.clear();
    }
  }
  return after;
}

class Inliner {
 public:
  void Finish(Function& function) {
    CheckStack();
    const bool is_own = function.family == nullptr || function.family->unit != nullptr;
    if (!is_own || !started_.insert(&function).second) return;
    in_progress_.insert(&function);
    CleanUp(function);
    // Top-level code runs once, so it is better small.
    if (function.family != nullptr) InlineInto(function);
    in_progress_.erase(&function);
  }

 private:
  bool ShouldInline(const Function& caller, Function& callee) {
    Finish(callee);
    return callee.family->is_static && !in_progress_.contains(&callee) && IsSmall(callee) &&
           (callee.family->unit == caller.family->unit || IsPortable(callee));
  }

  void InlineInto(Function& caller) {
    Replacements replacements;
    size_t size = caller.CodeSize();
    for (Block* block : std::vector(caller.blocks)) {
      for (size_t i = 0; i < block->code.size() && size < kMaxCallerSize;) {
        const Instruction& call = *block->code[i];
        if (call.op != Op::kCall || !ShouldInline(caller, *call.callee)) {
          ++i;
          continue;
        }
        size += call.callee->CodeSize();
        block = InlineCall(caller, block, i, replacements);
        i = 0;
      }
    }
    replacements.ApplyTo(caller);
    OrderBlocks(caller);
    CleanUp(caller);
  }

  std::set<const Function*> started_;
  std::set<const Function*> in_progress_;
};

}  // namespace

void InlineCalls(Program& program) {
  Inliner inliner;
  for (Function* function : program.Functions()) {
    inliner.Finish(*function);
    const bool is_named = function->family != nullptr && !function->family->var_name.empty();
    if (is_named && IsSmall(*function) && IsPortable(*function)) {
      program.exported_bodies[function] = PrintBody(*function);
    }
  }
}

}  // namespace kiln::ir
