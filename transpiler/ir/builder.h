// Appends instructions to a block, for the passes that add code.
#pragma once

#include <functional>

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
  // A kInstanceOf or a kHasType.
  Instruction* Test(Op test, Instruction* value, const Type* type);
  Instruction* Member(const HostMember& member, Instructions arguments);
  Instruction* Member(Intrinsic intrinsic, Instructions arguments);
  // Calls an arity as Clojure would: collects rest arguments, and coerces to declared primitives.
  Instruction* Call(Function& callee, Instruction* closure, Instructions arguments);
};

// Replaces each instruction that `wants` picks by the code that `write` adds, every path of which
// jumps to `after` with the result. All are picked first, while the function is whole. Returns
// whether there was one.
using Expansion = std::function<void(Builder& code, const Instruction& replaced, Block* after)>;
bool ExpandWhere(Function& function, const std::function<bool(const Instruction&)>& wants,
                 const Expansion& write);

}  // namespace kiln::ir
