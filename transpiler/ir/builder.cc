#include "transpiler/ir/builder.h"

#include "transpiler/ir/graph.h"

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

Instruction* Builder::Test(Op test, Instruction* value, const Type* type) {
  return Add({.op = test, .type = ValueType::kBoolean, .operands = {value}, .tested = type});
}

Instruction* Builder::Member(const HostMember& member, Instructions arguments) {
  return Add({.op = Op::kHostCall,
              .type = ValueTypeOf(member.result),
              .operands = std::move(arguments),
              .member = &member});
}

Instruction* Builder::Member(Intrinsic intrinsic, Instructions arguments) {
  return Member(MemberOf(intrinsic), std::move(arguments));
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

bool ExpandWhere(Function& function, const std::function<bool(const Instruction&)>& wants,
                 const Expansion& write) {
  std::vector<bool> is_wanted(function.instruction_limit());
  bool changed = false;
  ForEachInstruction(function, [&](const Instruction& instruction) {
    if (wants(instruction)) is_wanted[instruction.id] = changed = true;
  });
  if (!changed) return false;

  Replacements replacements;
  for (Block* block : std::vector(function.blocks)) {
    for (Instruction* instruction : std::exchange(block->code, {})) {
      if (!is_wanted[instruction->id]) {
        block->code.push_back(instruction);
        continue;
      }
      Block* after = function.NewBlock(block->region);
      replacements.Add(instruction, function.NewParameter(after, instruction->type));
      Builder code{function, std::exchange(block, after), instruction->line};
      write(code, *instruction, after);
    }
  }
  replacements.ApplyTo(function);
  OrderBlocks(function);
  return true;
}

}  // namespace kiln::ir
