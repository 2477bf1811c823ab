#include "transpiler/ir/builder.h"

namespace kiln::ir {

Instruction* Builder::Add(Instruction instruction) {
  instruction.line = line;
  return block->code.emplace_back(function.NewInstruction(std::move(instruction)));
}

void Builder::Jump(Block* target, Instructions arguments) {
  Add({.op = Op::kJump, .edges = {{target, std::move(arguments)}}});
}

Instruction* Builder::Require(Instruction* condition, Block* otherwise) {
  Block* next = NewBlock();
  Instruction* branch = Add({.op = Op::kBranch,
                             .operands = {condition},
                             .edges = {{next}, {otherwise}},
                             .is_guard = true});
  block = next;
  return branch;
}

Instruction* Builder::Holds(Instruction* value, ValueType type) {
  return Add({.op = Op::kHolds,
              .type = ValueType::kBoolean,
              .operands = {value},
              .tested = type == ValueType::kDouble ? &kDoubleType : &kLongType});
}

Instruction* Builder::Call(Function& callee, Instruction* closure, Instructions arguments) {
  if (callee.is_variadic) {
    const size_t required = ArityOf(callee) - 1;
    const Instructions rest(arguments.begin() + required, arguments.end());
    arguments.resize(required);
    arguments.push_back(rest.empty() ? function.NewConstant(kNil)
                                     : Add({.op = Op::kRestArguments, .operands = rest}));
  }
  if (!callee.family->is_static) arguments.insert(arguments.begin(), closure);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ValueType wanted = callee.parameter_types[i];
    if (IsPrimitiveType(wanted) && arguments[i]->type != wanted) {
      arguments[i] = Add({.op = Op::kUnbox, .type = wanted, .operands = {arguments[i]}});
    }
  }
  return Add({.op = Op::kCall,
              .type = callee.result,
              .operands = std::move(arguments),
              .callee = &callee});
}

Block* CutAt(Function& function, Block& block, size_t position) {
  Block* after = function.NewBlock(block.region);
  after->code.assign(block.code.begin() + position + 1, block.code.end());
  block.code.resize(position);
  return after;
}

}  // namespace kiln::ir
