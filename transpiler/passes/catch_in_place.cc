// Turns a throw inside a `try` of the same function into a jump to its handler. Unwinding takes
// microseconds, and pattern matchers backtrack by throwing.
#include <map>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// Only its `try` may lead to a handler. So the handler gets a new block for that, and the old one,
// which this returns, is free to be jumped to.
Block* OpenHandler(Function& function, Instruction& attempt) {
  Block* handler = attempt.edges[1].target;
  Builder code{function, function.NewBlock(handler->region), attempt.line};
  attempt.edges[1].target = code.block;
  code.Jump(handler, {function.NewParameter(code.block, ValueType::kObject, "exception")});
  return handler;
}

}  // namespace

void CatchInPlace(Function& function) {
  std::map<const Region*, Instruction*> attempts;
  std::map<const Region*, Block*> handlers;
  // A block comes after the `try` of its region.
  for (Block* block : std::vector(function.blocks)) {
    Instruction* last = block->terminator();
    if (last->op == Op::kTry) attempts[last->edges[0].target->region] = last;
    if (last->op != Op::kThrow || !attempts.contains(block->region)) continue;
    Block*& handler = handlers[block->region];
    if (handler == nullptr) handler = OpenHandler(function, *attempts.at(block->region));
    block->code.pop_back();
    Builder code{function, block, last->line};
    code.Jump(handler, {code.Add({.op = Op::kCastReceiver,
                                  .operands = last->operands,
                                  .tested = &kThrowableType})});
  }
  if (!handlers.empty()) OrderBlocks(function);
}

}  // namespace kiln::ir
