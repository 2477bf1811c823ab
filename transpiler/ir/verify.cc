#include "transpiler/ir/verify.h"

#include <set>

#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

class Verifier {
 public:
  Verifier(const Function& function, bool boxing_is_explicit)
      : function_(function),
        boxing_is_explicit_(boxing_is_explicit),
        homes_(function.instruction_limit()) {}

  std::string Run() {
    for (const Block* block : function_.blocks) {
      if (block->code.empty() || EffectOf(block->terminator()->op) != Effect::kTerminator) {
        return "a block has no terminator";
      }
    }
    if (function_.entry()->parameters.size() != function_.parameter_types.size()) {
      return "the entry block does not match the signature";
    }
    dominators_ = Dominators(function_);
    for (const Block* block : function_.blocks) {
      for (const Instruction* parameter : block->parameters) homes_[parameter->id] = block;
      for (Instruction* instruction : block->code) {
        CheckInstruction(*block, *instruction);
        if (!fault_.empty()) return std::string(NameOf(instruction->op)) + ": " + fault_;
        homes_[instruction->id] = block;
      }
    }
    return "";
  }

 private:
  void Expect(bool holds, const char* fault) {
    if (!holds && fault_.empty()) fault_ = fault;
  }

  void CheckInstruction(const Block& block, Instruction& instruction) {
    Expect(
        (EffectOf(instruction.op) == Effect::kTerminator) == (&instruction == block.terminator()),
        "a terminator is not last");
    ForEachUse(instruction, [&](const Instruction* value) { CheckVisible(block, *value); });
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      CheckType(*instruction.operands[i], WantedType(function_, instruction, i));
    }
    for (const Edge& edge : instruction.edges) CheckEdge(block, instruction, edge);
  }

  void CheckVisible(const Block& block, const Instruction& value) {
    if (IsFloating(value)) return;
    const Block* home = homes_[value.id];
    Expect(dominators_.Dominates(home, &block), "a definition does not dominate its use");
    Expect(home == nullptr || Encloses(home->region, block.region), "a value leaves its region");
  }

  void CheckType(const Instruction& value, ValueType wanted) {
    Expect(!boxing_is_explicit_ || SameRepresentation(value.type, wanted),
           "an operand has the wrong representation");
  }

  void CheckEdge(const Block& block, const Instruction& terminator, const Edge& edge) {
    const Block& target = *edge.target;
    Expect(&target != function_.entry(), "an edge leads to the entry block");
    if (terminator.op == Op::kTry || terminator.op == Op::kScope) {
      const bool is_body = &edge == &terminator.edges.front();
      Expect(is_body ? target.region != nullptr && target.region->parent == block.region
                     : target.region == block.region && target.parameters.size() == 1,
             "a region or its handler is malformed");
      return;
    }
    Expect(Encloses(target.region, block.region), "an edge enters a region");
    Expect(terminator.op == Op::kJump || edge.arguments.empty(), "only a jump passes arguments");
    Expect(edge.arguments.size() == target.parameters.size(), "an edge has too few or too many");
    for (size_t i = 0; fault_.empty() && i < edge.arguments.size(); ++i) {
      CheckType(*edge.arguments[i], target.parameters[i]->type);
    }
  }

  const Function& function_;
  bool boxing_is_explicit_;
  std::vector<const Block*> homes_;
  Dominators dominators_;
  std::string fault_;
};

// Follows, along every path, which values a kRelease has cleared.
class ReleaseChecker {
 public:
  explicit ReleaseChecker(const Function& function)
      : function_(function),
        is_used_(function.instruction_limit()),
        handlers_(Handlers(function)),
        cleared_at_start_(function.block_limit()) {
    ForEachInstruction(function, [&](Instruction& user) {
      ForEachUse(user, [&](const Instruction* value) { is_used_[value->id] = true; });
    });
  }

  bool FindsUseAfterRelease() {
    while (std::exchange(changed_, false)) {
      for (const Block* block : function_.blocks) Follow(*block);
    }
    return found_;
  }

 private:
  using Cleared = std::set<const Instruction*>;

  void Follow(const Block& block) {
    Cleared cleared = cleared_at_start_[block.id];
    for (const Instruction* parameter : block.parameters) cleared.erase(parameter);
    for (Instruction* user : block.code) {
      const bool is_release = user->op == Op::kRelease;
      // A handler clears what its region may have cleared already.
      if (!is_release || is_used_[user->id]) {
        ForEachUse(*user, [&](const Instruction* value) { found_ |= cleared.contains(value); });
      }
      if (handlers_[block.id] != nullptr && !is_release && user->op != Op::kJump) {
        FlowInto(*handlers_[block.id], cleared);
      }
      cleared.erase(user);
      if (is_release) cleared.insert(user->operands[0]);
    }
    for (const Edge& edge : block.terminator()->edges) FlowInto(*edge.target, cleared);
  }

  void FlowInto(const Block& block, const Cleared& cleared) {
    for (const Instruction* value : cleared) {
      changed_ |= cleared_at_start_[block.id].insert(value).second;
    }
  }

  const Function& function_;
  std::vector<bool> is_used_;
  std::vector<const Block*> handlers_;
  std::vector<Cleared> cleared_at_start_;
  bool changed_ = true;
  bool found_ = false;
};

}  // namespace

std::string FindFault(const Function& function, bool boxing_is_explicit) {
  return Verifier(function, boxing_is_explicit).Run();
}

bool UsesReleasedValue(const Function& function) {
  return ReleaseChecker(function).FindsUseAfterRelease();
}

}  // namespace kiln::ir
