#include "transpiler/ir/graph.h"

#include <algorithm>
#include <map>

namespace kiln::ir {

void OrderBlocks(Function& function) {
  struct Visit {
    Block* block;
    size_t edges_left;
  };
  std::vector<bool> seen(function.block_limit());
  std::vector<Block*> postorder;
  std::vector<Visit> path;
  const auto enter = [&](Block* block) {
    seen[block->id] = true;
    path.push_back({block, block->terminator()->edges.size()});
  };
  enter(function.entry());
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.edges_left == 0) {
      postorder.push_back(visit.block);
      path.pop_back();
      continue;
    }
    // The last edge first, so that the final order follows the source.
    Block* target = visit.block->terminator()->edges[--visit.edges_left].target;
    if (!seen[target->id]) enter(target);
  }
  function.blocks.assign(postorder.rbegin(), postorder.rend());
}

void MakeEntry(Function& function, Block* block) {
  function.blocks = {block};
  OrderBlocks(function);
}

bool HasLoop(const Function& function) {
  std::vector<bool> is_earlier(function.block_limit());
  for (const Block* block : function.blocks) {
    is_earlier[block->id] = true;
    for (const Edge& edge : block->terminator()->edges) {
      if (is_earlier[edge.target->id]) return true;
    }
  }
  return false;
}

void RemoveParameter(Block& block, size_t index, const std::vector<Edge*>& incoming) {
  block.parameters.erase(block.parameters.begin() + index);
  for (Edge* edge : incoming) edge->arguments.erase(edge->arguments.begin() + index);
}

std::vector<std::vector<Edge*>> IncomingEdges(const Function& function) {
  std::vector<std::vector<Edge*>> incoming(function.block_limit());
  for (const Block* block : function.blocks) {
    for (Edge& edge : block->terminator()->edges) incoming[edge.target->id].push_back(&edge);
  }
  return incoming;
}

// Clojure's loops are reducible, so one sweep in reverse postorder that skips back edges is exact.
Dominators::Dominators(const Function& function) : nodes_(function.block_limit()) {
  for (const Block* block : function.blocks) {
    Node& node = nodes_[block->id];
    node.skip = block;
    if (node.parent != nullptr) {
      const Node& parent = NodeOf(node.parent);
      const Node& far = NodeOf(parent.skip);
      node.depth = parent.depth + 1;
      const bool spans_match = parent.depth - far.depth == far.depth - NodeOf(far.skip).depth;
      node.skip = spans_match ? far.skip : node.parent;
    }
    for (const Edge& edge : block->terminator()->edges) {
      Node& target = nodes_[edge.target->id];
      if (target.skip != nullptr) continue;
      target.parent = target.parent != nullptr ? Common(target.parent, block) : block;
    }
  }
}

const Block* Dominators::AncestorAt(const Block* block, size_t depth) const {
  while (NodeOf(block).depth > depth) {
    const Node& node = NodeOf(block);
    block = NodeOf(node.skip).depth >= depth ? node.skip : node.parent;
  }
  return block;
}

const Block* Dominators::Common(const Block* one, const Block* other) const {
  one = AncestorAt(one, NodeOf(other).depth);
  other = AncestorAt(other, NodeOf(one).depth);
  while (one != other) {
    const bool skips = NodeOf(one).skip != NodeOf(other).skip;
    one = skips ? NodeOf(one).skip : Of(one);
    other = skips ? NodeOf(other).skip : Of(other);
  }
  return one;
}

bool Dominators::Dominates(const Block* upper, const Block* lower) const {
  return upper != nullptr && AncestorAt(lower, NodeOf(upper).depth) == upper;
}

bool Encloses(const Region* outer, const Region* inner) {
  while (inner != nullptr && inner != outer) inner = inner->parent;
  return inner == outer;
}

std::vector<const Block*> Handlers(const Function& function) {
  std::map<const Region*, const Block*> by_region;
  std::vector<const Block*> handlers(function.block_limit());
  for (const Block* block : function.blocks) {
    const Block* handler = handlers[block->id] = by_region[block->region];
    const Instruction& exit = *block->terminator();
    if (exit.op == Op::kTry) by_region[exit.edges[0].target->region] = exit.edges[1].target;
    if (exit.op == Op::kScope) by_region[exit.edges[0].target->region] = handler;
  }
  return handlers;
}

void Replacements::Add(const Instruction* replaced, Instruction* replacement) {
  if (by_id_.size() <= replaced->id) by_id_.resize(replaced->id + 1);
  by_id_[replaced->id] = replacement;
  if (replacement->name.empty()) replacement->name = replaced->name;
}

Instruction* Replacements::Resolve(Instruction* value) const {
  while (value->id < by_id_.size() && by_id_[value->id] != nullptr) value = by_id_[value->id];
  return value;
}

void Replacements::ApplyTo(Instruction& instruction) const {
  ForEachUse(instruction, [&](Instruction*& value) { value = Resolve(value); });
}

void Replacements::ApplyTo(const Function& function) const {
  ForEachInstruction(function, [&](Instruction& instruction) { ApplyTo(instruction); });
}

std::vector<Block*> CopyBlocks(const Function& source, Function& destination,
                               const Region* region) {
  std::map<const Region*, const Region*> regions{{nullptr, region}};
  std::vector<Block*> blocks(source.block_limit());
  std::vector<Instruction*> values(source.instruction_limit());
  const auto copy_of = [&](const Instruction* value) {
    Instruction*& copy = values[value->id];
    if (copy == nullptr) copy = destination.NewInstruction(*value);
    return copy;
  };

  std::vector<Block*> copies;
  for (const Block* block : source.blocks) {
    if (!regions.contains(block->region)) {
      regions[block->region] = destination.NewRegion(regions.at(block->region->parent));
    }
    Block* copy = blocks[block->id] = destination.NewBlock(regions[block->region]);
    for (const Instruction* value : block->parameters) copy->parameters.push_back(copy_of(value));
    for (const Instruction* value : block->code) copy->code.push_back(copy_of(value));
    copies.push_back(copy);
  }
  for (const Block* copy : copies) {
    for (Instruction* instruction : copy->code) {
      ForEachUse(*instruction, [&](Instruction*& value) { value = copy_of(value); });
      for (Edge& edge : instruction->edges) edge.target = blocks[edge.target->id];
    }
  }
  return copies;
}

void CopyFunction(const Function& function, Function& copy) {
  copy.family = function.family;
  copy.parameter_types = function.parameter_types;
  copy.result = function.result;
  copy.has_declared_result = function.has_declared_result;
  copy.is_variadic = function.is_variadic;
  copy.line = function.line;
  CopyBlocks(function, copy, nullptr);
}

}  // namespace kiln::ir
