#include "transpiler/passes/splice.h"

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"
#include "transpiler/ir/portability.h"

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

void InlineCall(Builder& code, const Instruction& call, const Function& source, Block* after) {
  Function& caller = code.function;
  const std::vector<Block*> body = CopyBlocks(source, caller, code.block->region);
  code.Jump(body.front(), call.operands);
  if (!KeepsLinesIn(*call.callee->family, *caller.family->unit)) MoveToLine(body, call.line);
  const auto inlining = std::make_shared<const Inlining>(Inlining{call.callee->family, call.line});
  for (const Block* copy : body) {
    for (Instruction* instruction : copy->code) Nest(instruction->line, inlining);
    if (Instruction* exit = copy->terminator(); exit->op == Op::kReturn) {
      exit->op = Op::kJump;
      exit->edges = {{after, std::move(exit->operands)}};
      exit->operands.clear();
    }
  }
}

}  // namespace

bool InlineWhere(Function& caller, const std::function<bool(const Instruction& call)>& wants) {
  return ExpandWhere(
      caller, [&](const Instruction& call) { return call.op == Op::kCall && wants(call); },
      [&](Builder& code, const Instruction& call, Block* after) {
        InlineCall(code, call, *BodyToCopy(*call.callee, caller.family->unit), after);
      });
}

bool InlineBodiesWhere(Function& caller,
                       const std::function<bool(const Instruction& call)>& wants) {
  return ExpandWhere(caller, wants, [](Builder& code, const Instruction& call, Block* after) {
    InlineCall(code, call, *call.callee, after);
  });
}

Function& CloneInto(Unit& unit, Function& function, int line) {
  const Family& original = *function.family;
  Family& family = unit.families.emplace_back();
  family.ns_name = unit.ns_name;
  family.class_name = original.class_name;
  family.unit = &unit;
  family.is_static = original.is_static;
  family.is_clone = true;
  family.original = &original;

  Function& clone = *family.arities.emplace_back(std::make_unique<Function>());
  CopyFunction(*BodyToCopy(function, &unit), clone);
  clone.source = &function;
  clone.family = &family;
  if (original.unit != &unit) MoveToLine(clone.blocks, clone.line = line);
  return clone;
}

}  // namespace kiln::ir
