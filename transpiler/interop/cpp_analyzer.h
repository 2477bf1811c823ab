// The part of the analyzer that knows C++. It turns each `cpp/` form into calls of glue, and keeps
// track of C++ values and of the stack objects behind them. docs/cpp-interop.md has the rules.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transpiler/interop/native.h"

namespace kiln {
class Analyzer;
}

namespace kiln::cpp {

// Thrown to the form that binds this local, which is then analyzed again. A C++ scalar is bound as
// a plain value until its address turns out to be needed.
struct NeedsAddress {
  const ast::Local* local;
};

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

class CppAnalyzer {
  using Node = ast::Node;

 public:
  explicit CppAnalyzer(Analyzer& analyzer) : analyzer_(analyzer) {}

  [[noreturn]] void Fail(const Complaint& complaint, const std::string& hint = {});

  // names.cc
  // The name in `cpp/name`, or of a global that *ns* refers to; else nothing.
  std::optional<std::string> NameOfCpp(Value form);

  // forms.cc. These two give null if the form is none of C++'s.
  Node* AnalyzeSymbol(Value symbol);
  Node* AnalyzeList(Value form);
  Node* CallObject(Node* function, Values arguments);
  // If the receiver has no C++ members, this makes it a Clojure value, and gives null.
  Node* CallMember(Node*& receiver, Value member, const std::string& name, Values arguments);
  // Null unless the target of a `set!` is C++'s.
  Node* Assign(Node* target, Value value);
  // False unless the clause names a C++ type.
  bool AnalyzeCatch(Values clause, ast::Try& attempt);

  // values.cc
  // Objects await a scope from when they are made. A mark stands for those that come after it.
  size_t Mark() const { return pending_.size(); }
  void Forget(size_t mark) { pending_.resize(mark); }
  size_t object_count() const { return object_count_; }
  Node* Finish(Node* node, Use use, size_t mark);
  // Gives the branches of a conditional one C++ type, or else makes Clojure values of them and
  // gives false.
  bool Join(Node& whole, const std::vector<Node**>& branches);
  Node* Bind(ast::Local& local, Node* value, bool is_loop);
  // Ends the objects of a let's or a loop's bindings, which are those between the marks.
  Node* CloseLet(ast::Let& let, size_t mark, size_t body_mark);
  // False unless the local is one of this form's.
  bool PrepareToRepeat(const NeedsAddress& need, const ast::Let& let, size_t mark);
  // `outer_objects` is the object_count() from before the body of the loop.
  Node* Recur(ast::Recur& recur, Values arguments, size_t outer_objects);
  // The Clojure value that a closure takes in place of a local, or null if it takes the local.
  Node* Capture(Node* local, bool is_reify, bool can_convert);

 private:
  // names.cc
  std::string Identifier(Value symbol, const std::string& name);
  std::string Describe(Value form);
  std::string DescribeCompound(Value form);
  std::string DescribeType(Value form);
  bool IsType(const std::string& text);
  void ReferGlobals(Value form, Values options);

  // forms.cc
  Node* AnalyzeSpecial(Value form, const std::string& name, Values operands);
  Node* AnalyzeOperator(Value form, const std::string& name, Values operands);
  Node* AnalyzeLogical(bool is_and, Values operands);
  Node* AnalyzeBox(Value form);
  Node* Call(const std::string& callee, bool must_be_type, Values arguments);
  Node* Construct(const std::string& type, Operands operands, bool is_on_heap);
  Node* Assign(const Operand& target, const std::string& operation, const Operand& value);
  bool HasMember(const NamedType& type, const std::string& name);
  Node* LeaveToRunTime();

  // calls.cc
  CppUnit& unit();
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
  Node* ReferTo(ast::Local* local);
  ast::CppObject& NewObject(const CppType& type);
  Node* Enclose(Node* body, size_t mark, size_t end);
  [[noreturn]] void FailToOutlive(const ast::CppObject& object, const std::string& how);

  Analyzer& analyzer_;
  GcVector<ast::CppObject*> pending_;
  size_t object_count_ = 0;
  std::set<std::string> addressed_;  // the locals that NeedsAddress has named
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
