// A function that ends by calling itself jumps back instead. It counts the jumps, so that endless
// recursion still ends in StackOverflowError, as it does on the JVM.
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

bool EndsInSelfCall(const Function& function, const Block& block) {
  if (block.region != nullptr || block.code.size() < 2) return false;
  const Instruction* call = block.code[block.code.size() - 2];
  return block.terminator()->op == Op::kReturn && block.terminator()->operands[0] == call &&
         call->op == Op::kCall && call->callee == &function;
}

}  // namespace

void LoopSelfCalls(Function& function) {
  std::vector<Block*> callers = function.blocks;
  std::erase_if(callers, [&](const Block* block) { return !EndsInSelfCall(function, *block); });
  if (callers.empty()) return;

  Block* header = function.entry();
  Block* entry = function.NewBlock(nullptr);
  Instructions first_arguments;
  for (const Instruction* parameter : header->parameters) {
    first_arguments.push_back(function.NewParameter(entry, parameter->type, parameter->name));
  }
  first_arguments.push_back(function.NewConstant(Fixnum(0)));
  entry->code = {function.NewInstruction(
      {.op = Op::kJump, .edges = {{header, first_arguments}}, .line = function.line})};
  Instruction* count = function.NewParameter(header, ValueType::kLong, "calls");

  for (Block* block : callers) {
    Instruction& call = *block->code[block->code.size() - 2];
    Instruction& exit = *block->terminator();
    exit.op = Op::kJump;
    exit.operands.clear();
    exit.edges = {{header, call.operands}};
    exit.edges[0].arguments.push_back(&call);
    call.op = Op::kCountTailCall;
    call.type = ValueType::kLong;
    call.operands = {count};
    call.callee = nullptr;
  }
  MakeEntry(function, entry);
}

}  // namespace kiln::ir
