#include "transpiler/bytecode/assembler.h"

#include <utility>

namespace kiln::bytecode {
namespace {

Instruction With(Op op, Constant constant) {
  return {.op = op, .constant = std::make_shared<Constant>(std::move(constant))};
}

}  // namespace

Instruction Push(Constant constant) { return With(Op::kConstant, std::move(constant)); }

Instruction OnClass(Op op, const std::string& name) {
  return With(op, {.tag = Constant::Tag::kClass, .owner = name});
}

Instruction OnMember(Op op, const std::string& owner, std::string_view name,
                     const std::string& descriptor) {
  return With(op, {.tag = descriptor[0] == '(' ? Constant::Tag::kMethod : Constant::Tag::kField,
                   .owner = owner,
                   .name = std::string(name),
                   .descriptor = descriptor});
}

Instruction Failure(const std::string& error, const std::string& subject,
                    const std::string& message) {
  return With(Op::kFail, {.tag = Constant::Tag::kText,
                          .owner = "java.lang." + error,
                          .name = subject,
                          .descriptor = message});
}

Assembler::Assembler(int access, std::string name, const std::string& descriptor)
    : type_(ParseMethodType(descriptor)) {
  method_.access = access;
  method_.name = std::move(name);
  method_.descriptor = descriptor;
  method_.is_generated = true;
}

void Assembler::LoadParameter(size_t index) {
  size_t local = method_.Has(kStatic) ? 0 : 1;
  for (size_t i = 0; i < index; ++i) local += WidthOf(KindOf(type_.parameters[i]));
  Add({Op::kLoad, KindOf(type_.parameters[index]), 0, local});
}

void Assembler::LoadParameters() {
  for (size_t i = 0; i < type_.parameters.size(); ++i) LoadParameter(i);
}

void Assembler::Convert(const std::string& from, const std::string& to) {
  if (from == to) return;
  if (from == "V") Damaged("a lambda needs a result from a method that has none");
  if (to == "V") {
    Add({Op::kPop, 0, static_cast<int>(WidthOf(KindOf(from)))});
  } else if (IsReference(to) && IsReference(from)) {
    Add(OnClass(Op::kCheckCast, NameOfDescriptor(to)));
  } else if (IsReference(to)) {
    const std::string box = BoxClassOf(from[0]);
    Add(OnMember(Op::kInvokeStatic, box, "valueOf", "(" + from + ")" + DescriptorOfClass(box)));
  } else if (IsReference(from)) {
    const char boxed = PrimitiveInBox(from);
    const std::string held(1, boxed != 0 ? boxed : to[0]);
    const std::string box = held == "C" || held == "Z" ? BoxClassOf(held[0]) : "java.lang.Number";
    Add(OnClass(Op::kCheckCast, box));
    Add(OnMember(Op::kInvokeVirtual, box, NameOfDescriptor(held) + "Value", "()" + held));
    Convert(held, to);
  } else if (KindOf(from) != KindOf(to)) {
    Add({Op::kConvert, KindOf(from), KindOf(to)});
  }
}

void Assembler::BranchAhead(Op op, char type, Condition condition) {
  branches_.push_back(method_.code.size());
  Add({op, type, static_cast<int>(condition)});
}

void Assembler::Land() {
  for (const size_t branch : std::exchange(branches_, {})) {
    method_.code[branch].targets = {method_.code.size()};
  }
}

Method Assembler::Finish() {
  Return();
  return std::move(method_);
}

}  // namespace kiln::bytecode
