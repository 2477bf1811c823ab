#include "transpiler/passes/splice.h"

#include <algorithm>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// Lines of another file would point at the wrong source.
void MoveToLine(const std::vector<Block*>& blocks, int line) {
  for (const Block* block : blocks) {
    for (Instruction* instruction : block->code) instruction->line = line;
  }
}

// Puts `call` outside the calls that `line` is already inside.
void Nest(Line& line, const std::shared_ptr<const Inlining>& call) {
  if (line.inlining == nullptr) {
    line.inlining = call;
    return;
  }
  Inlining inner = *line.inlining;
  Nest(inner.call, call);
  line.inlining = std::make_shared<Inlining>(inner);
}

// Returns the block that holds what followed the call.
Block* InlineCall(Function& caller, Block& block, size_t position, Replacements& replacements) {
  const Instruction& call = *block.code[position];
  Block* after = CutAt(caller, block, position);
  replacements.Add(&call, caller.NewParameter(after, call.type));

  const std::vector<Block*> body = CopyBlocks(*call.callee, caller, block.region);
  Builder{caller, &block, call.line}.Jump(body.front(), call.operands);
  if (call.callee->family->unit != caller.family->unit) MoveToLine(body, call.line);
  const auto inlining = std::make_shared<const Inlining>(Inlining{call.callee->family, call.line});
  for (const Block* copy : body) {
    for (Instruction* instruction : copy->code) Nest(instruction->line, inlining);
    if (Instruction* exit = copy->terminator(); exit->op == Op::kReturn) {
      exit->op = Op::kJump;
      exit->edges = {{after, std::move(exit->operands)}};
      exit->operands.clear();
    }
  }
  return after;
}

}  // namespace

bool CanCopy(const Function& function, const Unit* unit) {
  return !function.blocks.empty() && (function.family->unit == unit || IsPortable(function));
}

bool InlineWhere(Function& caller, const std::function<bool(const Instruction& call)>& wants) {
  // All are chosen first, while the function is whole.
  std::vector<bool> is_wanted(caller.instruction_limit());
  bool changed = false;
  ForEachInstruction(caller, [&](const Instruction& instruction) {
    if (instruction.op == Op::kCall && wants(instruction))
      is_wanted[instruction.id] = changed = true;
  });
  if (!changed) return false;

  Replacements replacements;
  for (Block* block : std::vector(caller.blocks)) {
    for (size_t i = 0; i < block->code.size();) {
      if (is_wanted[block->code[i]->id]) {
        block = InlineCall(caller, *block, std::exchange(i, 0), replacements);
      } else {
        ++i;
      }
    }
  }
  replacements.ApplyTo(caller);
  OrderBlocks(caller);
  return true;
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

Function& CloneInto(Unit& unit, const Function& function, int line) {
  const Family& original = *function.family;
  Family& family = unit.families.emplace_back();
  family.ns_name = unit.ns_name;
  family.class_name = original.class_name;
  family.unit = &unit;
  family.is_static = original.is_static;
  family.is_clone = true;
  family.original = &original;

  Function& clone = *family.arities.emplace_back(std::make_unique<Function>());
  CopyFunction(function, clone);
  clone.family = &family;
  if (original.unit != &unit) MoveToLine(clone.blocks, clone.line = line);
  return clone;
}

}  // namespace kiln::ir
