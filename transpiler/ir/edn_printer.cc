#include <map>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/portability.h"

namespace kiln::ir {
namespace {

std::string Quoted(std::string_view text) { return PrText(NewString(text)); }
std::string Keyword(std::string_view name) { return ":" + std::string(name); }

std::string FamilyName(const Family& family) {
  return Quoted(family.var_name.empty() ? family.class_name
                                        : family.ns_name + "/" + family.var_name);
}

std::string TypeList(const std::vector<ValueType>& types) {
  std::string text;
  for (const ValueType type : types) text += (text.empty() ? "" : " ") + Keyword(NameOf(type));
  return "[" + text + "]";
}

// What is no plain scalar is given as text, so that the whole stays EDN.
std::string ConstantText(Value constant) {
  if (constant.IsSmall(SmallKind::kInteger)) return "[:int " + PrText(constant) + "]";
  if (constant.Is(kClassType)) return "[:class " + Quoted(AsClass(constant)->name) + "]";
  return IsPortable(constant) ? PrText(constant) : "[:constant " + Quoted(PrText(constant)) + "]";
}

std::string Attributes(const Instruction& instruction) {
  const auto index = [&] { return " " + std::to_string(instruction.index); };
  switch (AttributeOf(instruction.op)) {
    case Attribute::kCallee:
      return " " + FamilyName(*instruction.callee->family) + " " +
             TypeList(instruction.callee->parameter_types);
    case Attribute::kCapture: return " " + FamilyName(*instruction.family) + index();
    case Attribute::kConstant: return " " + PrText(instruction.constant);
    case Attribute::kDynamicCall: return " " + PrText(instruction.dynamic_call->name);
    case Attribute::kFamily:
      return " " + FamilyName(*instruction.family) + (instruction.variant ? " :variant" : "");
    case Attribute::kGlue: return " " + Quoted(instruction.glue->expression);
    case Attribute::kIndex: return index();
    case Attribute::kLine: return " " + std::to_string(instruction.line);
    case Attribute::kMember: return " " + Quoted(instruction.member->native->symbol);
    case Attribute::kName: return " " + Quoted(instruction.name);
    case Attribute::kTested: return " " + Quoted(instruction.tested->name);
    case Attribute::kVar: return " " + Quoted(QualifiedName(instruction.var));
    case Attribute::kNone: break;
  }
  return "";
}

// Numbers values and blocks afresh, so that the text does not show what passes have removed.
class BodyPrinter {
 public:
  // A body for other targets has no local names, so that renaming one changes no interface.
  BodyPrinter(const Function& function, bool is_for_people)
      : function_(function), is_for_people_(is_for_people) {
    for (const Block* block : function.blocks) block_numbers_.emplace(block, block_numbers_.size());
  }

  std::string Print() {
    std::string text;
    for (const Block* block : function_.blocks) {
      if (!text.empty()) text += is_for_people_ ? "\n   " : " ";
      text += "[" + BlockName(block) + " [";
      for (const Instruction* parameter : block->parameters) {
        text += (parameter == block->parameters.front() ? "" : " ") + Definition(*parameter);
      }
      text += "]";
      for (const Instruction* instruction : block->code) {
        text += (is_for_people_ ? "\n    " : " ") + InstructionText(*instruction);
      }
      text += "]";
    }
    return "[" + text + "]";
  }

 private:
  std::string BlockName(const Block* block) {
    return "b" + std::to_string(block_numbers_.at(block));
  }

  std::string Operand(const Instruction& value) {
    if (value.op == Op::kConstant) return ConstantText(value.constant);
    if (value.op == Op::kFunctionObject) return "[:function " + FamilyName(*value.family) + "]";
    const size_t number = value_numbers_.emplace(&value, value_numbers_.size()).first->second;
    return (is_for_people_ ? value.name : "") + "%" + std::to_string(number);
  }

  std::string Definition(const Instruction& value) {
    return Operand(value) + " " + Keyword(NameOf(value.type));
  }

  std::string InstructionText(const Instruction& instruction) {
    std::string text = "[";
    if (EffectOf(instruction.op) != Effect::kTerminator) text += Definition(instruction) + " ";
    text += Keyword(NameOf(instruction.op)) + Attributes(instruction);
    for (const Instruction* operand : instruction.operands) text += " " + Operand(*operand);
    for (const Edge& edge : instruction.edges) {
      text += " (" + BlockName(edge.target);
      for (const Instruction* argument : edge.arguments) text += " " + Operand(*argument);
      text += ")";
    }
    return text + "]";
  }

  const Function& function_;
  bool is_for_people_;
  std::map<const Block*, size_t> block_numbers_;
  std::map<const Instruction*, size_t> value_numbers_;
};

}  // namespace

std::string PrintBody(const Function& function) { return BodyPrinter(function, false).Print(); }

std::string PrintUnit(Unit& unit) {
  std::string text = "{:unit " + Quoted(unit.name) + "}\n";
  for (const Function* function : FunctionsOf(unit)) {
    text += function->family == nullptr
                ? "\n{:top-level-form " + std::to_string(function->line)
                : "\n{:function " + FamilyName(*function->family) + " :parameters " +
                      TypeList(function->parameter_types) + " :result " +
                      Keyword(NameOf(function->result));
    text += "\n :blocks\n  " + BodyPrinter(*function, true).Print() + "}\n";
  }
  return text;
}

}  // namespace kiln::ir
