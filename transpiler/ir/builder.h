// Appends instructions to a block, for the passes that add code.
#pragma once

#include "transpiler/ir/ir.h"

namespace kiln::ir {

struct Builder {
  Function& function;
  Block* block;
  Line line;

  Instruction* Add(Instruction instruction);
  Block* NewBlock() { return function.NewBlock(block->region); }
  void Jump(Block* target, Instructions arguments = {});
  // Leaves for `otherwise` unless the condition holds, and goes on in a new block. Returns
  // the branch.
  Instruction* Require(Instruction* condition, Block* otherwise);
  // Whether `value` is a Long or a Double, as `type` says.
  Instruction* Holds(Instruction* value, ValueType type);
  // Calls an arity as Clojure would: collects rest arguments, and coerces to declared primitives.
  Instruction* Call(Function& callee, Instruction* closure, Instructions arguments);
};

// Moves the code after `position` to a new block, which it returns, and drops the instruction at
// `position`. `block` is left without a terminator.
Block* CutAt(Function& function, Block& block, size_t position);

}  // namespace kiln::ir
