#include <map>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/ir/edn.h"

namespace kiln::ir {
namespace {

std::string NameText(Value name) { return ToUtf8(name.As<Name>()->name); }

Op OpNamed(Value keyword) {
  const std::string name = NameText(keyword);
  auto op = Op::kParameter;
  while (NameOf(op) != name && op != Op::kUnreachable)
    op = static_cast<Op>(static_cast<int>(op) + 1);
  return op;
}

Value Take(Value& items) {
  const Value first = First(items);
  items = Next(items);
  return first;
}

// Generated code needs only the var's name, and its namespace may be one that no source here names.
Var* StandInForVar(const std::string& qualified_name) {
  const size_t slash = qualified_name.find('/');
  const Value ns_name = NewString(qualified_name.substr(0, slash));
  return Pin(NewVar(ns_name, NewString(qualified_name.substr(slash + 1)))).As<Var>();
}

// Blocks come in reverse postorder, so each value is defined before it is used.
class BodyReader {
 public:
  BodyReader(Function& function, const FindFunction& find_function)
      : function_(function), find_function_(find_function) {}

  void Read(Value blocks) {
    for (const Value block : Each(blocks)) {
      blocks_[NameText(First(block))] = function_.NewBlock(nullptr);
    }
    for (const Value block : Each(blocks)) ReadBlock(Seq(block));
    if (lacks_type_) function_.blocks.clear();
  }

 private:
  void ReadBlock(Value items) {
    Block* block = blocks_.at(NameText(Take(items)));
    for (Value parameters = Seq(Take(items)); !parameters.IsNil();) {
      const std::string name = NameText(Take(parameters));
      values_[name] = function_.NewParameter(block, ValueTypeNamed(NameText(Take(parameters))));
    }
    for (const Value instruction : Each(items)) {
      block->code.push_back(ReadInstruction(Seq(instruction)));
    }
  }

  Instruction* ReadInstruction(Value items) {
    Instruction* instruction = function_.NewInstruction({});
    if (IsSymbol(First(items))) {
      values_[NameText(Take(items))] = instruction;
      instruction->type = ValueTypeNamed(NameText(Take(items)));
    }
    instruction->op = OpNamed(Take(items));
    switch (AttributeOf(instruction->op)) {
      case Attribute::kMember: instruction->member = FindMemberBySymbol(ToUtf8(Take(items))); break;
      case Attribute::kCallee: {
        const Family& family = *find_function_(ToUtf8(Take(items)));
        const auto parameter_count = static_cast<size_t>(Count(Take(items)));
        for (const auto& arity : family.arities) {
          if (arity->parameter_types.size() == parameter_count) instruction->callee = arity.get();
        }
        break;
      }
      case Attribute::kTested:
        instruction->tested = FindClass(ToUtf8(Take(items)));
        lacks_type_ |= instruction->tested == nullptr;
        break;
      case Attribute::kVar: instruction->var = StandInForVar(ToUtf8(Take(items))); break;
      case Attribute::kFamily: instruction->family = find_function_(ToUtf8(Take(items))); break;
      case Attribute::kCapture:
        instruction->family = find_function_(ToUtf8(Take(items)));
        [[fallthrough]];
      case Attribute::kIndex: instruction->index = UnboxLong(Take(items)); break;
      case Attribute::kConstant: instruction->constant = Take(items); break;
      // No instruction that has one of these is portable.
      case Attribute::kDynamicCall:
      case Attribute::kGlue:
      case Attribute::kLine:
      case Attribute::kName:
      case Attribute::kNone: break;
    }
    for (const Value item : Each(items)) {
      if (!IsSeq(item)) {
        instruction->operands.push_back(ReadOperand(item));
        continue;
      }
      Edge& edge = instruction->edges.emplace_back(Edge{blocks_.at(NameText(First(item)))});
      for (const Value argument : Each(Next(item))) edge.arguments.push_back(ReadOperand(argument));
    }
    return instruction;
  }

  Instruction* ReadOperand(Value operand) {
    if (IsVector(operand) && NameText(First(operand)) == "int") {
      return function_.NewConstant(BoxInt(UnboxLong(Nth(operand, 1))));
    }
    if (IsVector(operand) && NameText(First(operand)) == "constant") {
      return function_.NewConstant(Pin(ReadString(ToUtf8(Nth(operand, 1)))));
    }
    if (IsVector(operand) && NameText(First(operand)) == "class") {
      return function_.NewConstant(ClassValue(*FindHostClass(ToUtf8(Nth(operand, 1)))));
    }
    if (IsVector(operand)) {
      return function_.NewInstruction(
          {.op = Op::kFunctionObject, .family = find_function_(ToUtf8(Nth(operand, 1)))});
    }
    return IsSymbol(operand) ? values_.at(NameText(operand)) : function_.NewConstant(operand);
  }

  Function& function_;
  const FindFunction& find_function_;
  std::map<std::string, Block*> blocks_;
  std::map<std::string, Instruction*> values_;
  bool lacks_type_ = false;
};

}  // namespace

void ReadBody(std::string_view edn, Function& function, const FindFunction& find_function) {
  BodyReader(function, find_function).Read(Pin(ReadString(edn)));
}

}  // namespace kiln::ir
