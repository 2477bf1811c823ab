// The analyzer's extension for C++. It turns each `cpp/` form into calls of glue, and keeps
// track of C++ values and of the stack objects behind them. docs/cpp-interop.md has the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/extension.h"
#include "transpiler/interop/native.h"

namespace kiln::cpp {

// One argument of a C++ expression.
struct Operand {
  enum class Role : uint8_t { kSource, kNative, kPrimitive, kString, kFunction, kUnknown, kOther };

  Role role;
  std::string text;           // in C++, with `@` for the node's value
  ast::Node* node = nullptr;  // null for kSource, which is all in its text
  const Type* carrier = nullptr;
};
using Operands = GcVector<Operand>;

// Which stack objects a result may point into.
enum class Lineage : uint8_t {
  kArguments,  // a reference or a view may point into any operand
  kReceiver,   // likewise, into the first operand
  kInterior,   // so may a pointer
  kAddress,    // it points at the operand
  kNone,
};

// C++ expressions in which `@0` is the first operand. The first that is valid is meant.
struct Request {
  std::vector<std::string> patterns;
  Operands operands;
  Lineage lineage = Lineage::kArguments;
  bool is_explicit = false;
  size_t plain_pattern = 0;  // the one to complain about, if none is valid
};

class CppAnalyzer final : public FormExtension {
 public:
  CppAnalyzer(Analyzer& analyzer, CppUnit& unit) : analyzer_(analyzer), unit_(unit) {}

  // forms.cc
  Node* AnalyzeSymbol(Value symbol, const std::string& name) override;
  Node* AnalyzeList(Value form, const std::string& name, Values operands) override;
  void AnalyzeCatch(Values clause, ast::Try& attempt) override;
  Node* CallObject(Node* function, Values arguments) override;
  Node* CallMember(Node*& receiver, Value member, const std::string& name,
                   Values arguments) override;
  Node* Assign(Node* target, Value value) override;

  // values.cc
  Node* Convert(Node* node, Use use) override;
  bool IsPointer(const ast::Local& local) const override;
  bool Join(Node& whole, const std::vector<Node**>& branches) override;
  Node* Bind(ast::Local& local, Node* value, bool is_loop) override;
  bool GiveAddress(const ast::Local& local) override;
  Node* CloseLet(ast::Let& let, size_t mark, size_t body_mark) override;
  Node* Recur(ast::Recur& recur, Values arguments, size_t outer_objects) override;
  Node* Capture(Node* local, bool is_reify, bool can_convert) override;

 private:
  // names.cc
  std::string Identifier(Value symbol, const std::string& name);
  std::string Describe(Value form);
  std::string DescribeCompound(Value form);
  std::string DescribeType(Value form);
  bool IsType(const std::string& text);

  // forms.cc
  Node* AnalyzeSpecial(Value form, const std::string& name, Values operands);
  Node* AnalyzeOperator(Value form, const std::string& name, Values operands);
  Node* AnalyzeLogical(bool is_and, Values operands);
  Node* AnalyzeBox(Value form);
  Node* Call(const std::string& callee, bool must_be_type, Values arguments);
  Node* Construct(const std::string& type, Operands operands, bool is_on_heap);
  Node* Assign(const Operand& target, const std::string& operation, const Operand& value);
  bool HasMember(const NamedType& type, const std::string& name);

  // calls.cc
  [[noreturn]] void Fail(const Complaint& complaint, const std::string& hint = {});
  Operand AnalyzeOperand(Value form);
  Operands AnalyzeOperands(Values forms);
  Operand OperandOf(Node* node);
  std::optional<std::string> SourceOf(Value form);
  struct Resolution;
  Resolution Resolve(const Request& request);
  void AskForAddresses(Request request);
  Node* Apply(const Request& request);
  void Convert(Operand& operand, const Conversion& conversion);
  Node* Yield(const std::string& pattern, Operands operands, const Request& request);
  Node* CallGlue(const std::string& pattern, const Operands& operands, const Type* result,
                 const std::string& wrapper = "@");
  Node* Emplace(const std::string& pattern, Operands operands, const NamedType& type,
                ast::CppObject& object);

  // values.cc
  Node* ToClojure(Node* node);
  Node* ToTruth(Node* node);
  Node* Load(Node* node);
  Node* Copy(Node* node);
  ast::CppObject& NewObject(const CppType& type);
  [[noreturn]] void FailToOutlive(const ast::CppObject& object, const std::string& how);

  Analyzer& analyzer_;
  CppUnit& unit_;
  Value addressed_;  // a map whose keys stand for the locals that NeedsAddress has named
  // The latest read of a member, in case it is a bit-field that is about to be assigned to.
  struct {
    const Node* result = nullptr;
    Node* receiver = nullptr;
    Value access;
  } latest_field_;
};

// Gives a node these facts, and the type that carries them.
ast::Node* WithNative(ast::Node* node, const Native& native);
const Type* CarrierOf(const Native& native);
// Of two objects, either of which may be null, the one that ends first.
const ast::CppObject* Briefer(const ast::CppObject* one, const ast::CppObject* other);
// Such as "@1, @2", for the operands from `first` up to `end`.
std::string Placeholders(size_t first, size_t end);
std::string QuoteCpp(const std::string& bytes);

}  // namespace kiln::cpp
