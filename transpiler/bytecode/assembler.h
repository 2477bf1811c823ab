// Writing the methods that Kiln adds to a class. They are translated as any others are.
#pragma once

#include "transpiler/bytecode/class_file.h"
#include "transpiler/bytecode/descriptors.h"

namespace kiln::bytecode {

Instruction Push(Constant constant);
Instruction OnClass(Op op, const std::string& name);
Instruction OnMember(Op op, const std::string& owner, std::string_view name,
                     const std::string& descriptor);
// Throws an error of this class in java.lang. With a subject, it is listed among what Kiln lacks.
Instruction Failure(const std::string& error, const std::string& subject,
                    const std::string& message);

class Assembler {
 public:
  Assembler(int access, std::string name, const std::string& descriptor);

  const MethodType& type() const { return type_; }

  void Add(Instruction instruction) { method_.code.push_back(std::move(instruction)); }
  void PushInt(int64_t number) { Add(Push({Constant::Tag::kInt, number})); }
  void Duplicate() { Add({Op::kDuplicate, 0, 1}); }
  void LoadThis() { Add({Op::kLoad, 'L'}); }
  void LoadParameter(size_t index);
  void LoadParameters();
  // Casts, boxes, unboxes or widens what is on the stack. Both types are descriptors.
  void Convert(const std::string& from, const std::string& to);
  void Return() { Add({Op::kReturn, KindOf(type_.result)}); }

  // Adds a branch, which goes to where Land is next called.
  void BranchAhead(Op op, char type, Condition condition);
  void Land();

  // Ends the method with a return.
  Method Finish();

 private:
  Method method_;
  MethodType type_;
  std::vector<size_t> branches_;
};

}  // namespace kiln::bytecode
