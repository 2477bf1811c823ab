#include "transpiler/ir/verify.h"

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
    Expect(Dominates(dominators_, home, &block), "a definition does not dominate its use");
    Expect(home == nullptr || Encloses(home->region, block.region), "a value leaves its region");
  }

  void CheckType(const Instruction& value, ValueType wanted) {
    Expect(!boxing_is_explicit_ || SameRepresentation(value.type, wanted),
           "an operand has the wrong representation");
  }

  void CheckEdge(const Block& block, const Instruction& terminator, const Edge& edge) {
    const Block& target = *edge.target;
    Expect(&target != function_.entry(), "an edge leads to the entry block");
    if (terminator.op == Op::kTry) {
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
  std::vector<const Block*> dominators_;
  std::string fault_;
};

}  // namespace

std::string FindFault(const Function& function, bool boxing_is_explicit) {
  return Verifier(function, boxing_is_explicit).Run();
}

}  // namespace kiln::ir
