// Boxes and unboxes at the last moment: just before the instruction that wants another type.
#include "runtime/core/text/names.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// Making such a constant is a call, which must not come between a kRelease and its user.
bool IsMadeOnFirstUse(const Instruction& value) {
  const Value constant = value.constant;
  return value.op == Op::kConstant && value.type == ValueType::kObject && constant.IsObject() &&
         !IsKeyword(constant) && !IsString(constant) && !constant.Is(kVarType) &&
         !constant.Is(kClassType);
}

class Converter {
 public:
  Converter(Function& function, Instructions& code, int line)
      : function_(function), code_(code), line_(line) {}

  Instruction* Convert(Instruction* value, ValueType wanted) {
    if (IsMadeOnFirstUse(*value)) value = Add(Op::kLiteral, ValueType::kObject, value);
    if (SameRepresentation(value->type, wanted)) return value;
    if (wanted == ValueType::kObject) return Boxed(value);
    if (IsIntegerType(value->type) && IsFloatingType(wanted)) return Add(Op::kWiden, wanted, value);
    // Any Long or Double will do where a narrower integer or float is wanted.
    if (IsIntegerType(wanted)) wanted = ValueType::kLong;
    if (IsFloatingType(wanted)) wanted = ValueType::kDouble;
    return Add(Op::kUnbox, wanted, Boxed(value));
  }

 private:
  Instruction* Boxed(Instruction* value) {
    if (value->type == ValueType::kObject) return value;
    if (value->op != Op::kConstant) return Add(Op::kBox, ValueType::kObject, value);
    Instruction* constant = function_.NewInstruction(*value);
    constant->type = ValueType::kObject;
    return constant;
  }

  Instruction* Add(Op op, ValueType type, Instruction* operand) {
    return code_.emplace_back(function_.NewInstruction(
        {.op = op, .type = type, .operands = {operand}, .name = operand->name, .line = line_}));
  }

  Function& function_;
  Instructions& code_;
  int line_;
};

}  // namespace

void InsertConversions(Function& function) {
  for (Block* block : function.blocks) {
    Instructions code;
    for (Instruction* instruction : block->code) {
      Converter converter(function, code, instruction->line);
      for (size_t i = 0; i < instruction->operands.size(); ++i) {
        instruction->operands[i] =
            converter.Convert(instruction->operands[i], WantedType(function, *instruction, i));
      }
      for (Edge& edge : instruction->edges) {
        for (size_t i = 0; i < edge.arguments.size(); ++i) {
          edge.arguments[i] =
              converter.Convert(edge.arguments[i], edge.target->parameters[i]->type);
        }
      }
      code.push_back(instruction);
    }
    block->code = std::move(code);
  }
}

}  // namespace kiln::ir
