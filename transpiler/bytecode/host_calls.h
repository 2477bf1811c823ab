// What a class file asks of classes that come from none: Kiln's own, and those of Clojure code.
// The analyzer makes these calls, so they mean what Clojure's do, and a gap is reported alike.
#pragma once

#include "runtime/core/state/var_changes.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/bytecode/java_class.h"

namespace kiln::bytecode {

// While it lives, nothing depends on the namespace that happened to name the class.
class InClassFiles {
 public:
  InClassFiles();

 private:
  UsingBindingFrame restore_;
};

// Keep it on the stack. Each argument has exactly its parameter's type, which selects the overload.
class HostCalls final : private Environment {
 public:
  using Node = ast::Node;

  // `function` is the one whose body is being made, if any.
  explicit HostCalls(ClassUnit& unit, ast::Fn* function = nullptr);

  // The next free slot of the function's frame.
  int& next_slot() { return analyzer_.place_.function->frame_size; }
  Position& position() { return analyzer_.place_.position; }

  // What a subclass of `type` descends from, or null if Kiln cannot extend it.
  const Type* BaseOfSubclasses(const Type& type);
  // An instance whose fields are nil, zero or false.
  Node* NewBlank(const TypeFacts& facts);

  Node* Construct(const Type& type, const ast::Nodes& arguments);
  // Runs a constructor of `superclass` for a blank, and yields the object.
  Node* Initialize(const Type& superclass, Node* blank, const ast::Nodes& arguments);
  // Also reads a static field.
  Node* CallStatic(const Type& type, const std::string& name, const ast::Nodes& arguments);
  Node* CallMethod(const Type& type, const std::string& name, const ast::Nodes& arguments);
  Node* CallInherited(const Type& supertype, const std::string& name, const ast::Nodes& arguments);
  // The operands are the instance, and any value to store. Null if C++ gives no such access.
  Node* AccessField(const Type& type, const std::string& name, ast::Nodes operands);
  Node* ChooseAtRunTime(const Signatures& overloads, const ast::Nodes& arguments);

  // Throws an `error`, and lists the subject, if there is one, among what Kiln lacks.
  Node* Fail(const Type& error, const std::string& subject, const std::string& message);

 private:
  void Accept(ast::TopLevel* /*form*/) override {}
  void WillUse(Var* var) override;
  void WillUse(const TypeFacts& type) override;
  Node* Attempt(const Type& type, const std::string& name, const std::function<Node*()>& call);

  ClassUnit& unit_;
  SourceForm& source_;
  Analyzer analyzer_;
};

}  // namespace kiln::bytecode
