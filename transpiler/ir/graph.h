// Walking and editing a function's control-flow graph.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// Calls `visit` with a reference to each operand and edge argument of an instruction.
template <typename Visit>
void ForEachUse(Instruction& instruction, Visit visit) {
  for (Instruction*& operand : instruction.operands) visit(operand);
  for (Edge& edge : instruction.edges) {
    for (Instruction*& argument : edge.arguments) visit(argument);
  }
}

template <typename Visit>
void ForEachInstruction(const Function& function, Visit visit) {
  for (const Block* block : function.blocks) {
    for (Instruction* instruction : block->code) visit(*instruction);
  }
}

// Constants and function objects are in no block, and may be used anywhere.
inline bool IsFloating(const Instruction& value) {
  return value.op == Op::kConstant || value.op == Op::kFunctionObject;
}

// Drops the blocks that cannot be reached, and puts the rest in reverse postorder, so that a value
// is defined before it is used. Every pass leaves a function so.
void OrderBlocks(Function& function);

// Makes `block` the entry, and orders the blocks anew.
void MakeEntry(Function& function, Block* block);

bool HasLoop(const Function& function);

// Removes a parameter, and its argument from each of the edges into its block.
void RemoveParameter(Block& block, size_t index, const std::vector<Edge*>& incoming);

// The edges into each block, by block id.
std::vector<std::vector<Edge*>> IncomingEdges(const Function& function);

// Which blocks lie on every path to which others. A question costs the logarithm of the depth.
class Dominators {
 public:
  Dominators() = default;
  explicit Dominators(const Function& function);

  // The immediate dominator; null for the entry.
  const Block* Of(const Block* block) const { return nodes_[block->id].parent; }
  bool Dominates(const Block* upper, const Block* lower) const;

 private:
  struct Node {
    const Block* parent = nullptr;
    const Block* skip = nullptr;  // an ancestor, spaced as in a skew-binary list
    size_t depth = 0;
  };

  const Node& NodeOf(const Block* block) const { return nodes_[block->id]; }
  const Block* AncestorAt(const Block* block, size_t depth) const;
  const Block* Common(const Block* one, const Block* other) const;

  std::vector<Node> nodes_;  // by block id
};

// Null stands for the whole function.
bool Encloses(const Region* outer, const Region* inner);

// For each block, by id: where an exception in it goes, or null if it leaves the function.
std::vector<const Block*> Handlers(const Function& function);

// Collects "use this value for that one", to rewrite a function in one walk.
class Replacements {
 public:
  void Add(const Instruction* replaced, Instruction* replacement);
  Instruction* Resolve(Instruction* value) const;
  void ApplyTo(Instruction& instruction) const;
  void ApplyTo(const Function& function) const;

 private:
  std::vector<Instruction*> by_id_;
};

// Copies the blocks of `source` into `destination`, inside `region`, and returns the copies.
std::vector<Block*> CopyBlocks(const Function& source, Function& destination, const Region* region);

// Gives `copy`, which has no blocks, the signature and the body of `function`.
void CopyFunction(const Function& function, Function& copy);

}  // namespace kiln::ir
