// Lowers one arity or top-level form. Its methods are split by family of forms: values.cc,
// control.cc and calls.cc. debugging.cc has what only a debugger needs, and counting.cc what
// only coverage does.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "transpiler/ir/lower/counters.h"
#include "transpiler/ir/lower/definitions.h"

namespace kiln::ir {

// The locals that are bound to a `fn` form, in any function of the target.
using LocalFunctions = std::map<const ast::Local*, Family*>;

class FunctionBuilder {
 public:
  FunctionBuilder(Definitions& definitions, LocalFunctions& local_functions, Counters& counters,
                  Unit& unit, Function& function)
      : definitions_(definitions),
        local_functions_(local_functions),
        counters_(counters),
        unit_(unit),
        function_(function) {}

  void LowerArity(const ast::Fn& fn, const ast::Arity& arity);
  void LowerForm(const ast::Node& form);

 private:
  // Where an expression sends its result. Nested conditionals share one, so they need no chain of
  // joins, and a condition need never become a value.
  struct Destination {
    enum class Kind : uint8_t { kReturn, kJump, kTest };
    Kind kind;
    Block* target = nullptr;     // of kJump, which passes the result as its parameter
    Block* otherwise = nullptr;  // of kTest, which goes to `target` if the result is truthy
  };

  // values.cc
  Instruction* Add(Instruction instruction);
  Instruction* Constant(Value value);
  Instruction* Lower(const ast::Node& node);
  Instruction* LowerSimple(const ast::Node& node);
  Instructions LowerAll(const ast::Nodes& nodes);
  Instruction* Unboxed(Instruction* value, const Type* type);
  void Bind(const ast::Local* local, Instruction* value);
  Instruction* LowerVarRef(Var* var);
  Instruction* LowerDef(const ast::Def& def);
  Instruction* LowerCollection(const ast::Collection& collection);
  Instruction* LowerDefType(const ast::DefType& node);
  Instruction* LowerField(const ast::Field& field);

  // control.cc
  Block* NewBlock();
  void Terminate(Instruction terminator);
  void Deliver(Instruction* result, const Destination& destination);
  void LowerInto(const ast::Node& node, const Destination& destination);
  const ast::Node& LowerPrefix(const ast::Node& node);
  void LowerIf(const ast::If& node, const Destination& destination);
  void LowerCase(const ast::Case& node, const Destination& destination);
  void LowerLoop(const ast::Locals& locals, const ast::Node& body, const Destination& destination);
  void LowerRecur(const ast::Recur& recur);
  void LowerGraph(const ast::Graph& graph, const Destination& destination);
  void LowerCppScope(const ast::CppScope& scope, const Destination& destination);
  Block* EnterRegion();
  void LowerCatches(const ast::Try& node, const Destination& destination);
  Instruction* LowerTry(const ast::Try& node);

  // calls.cc
  Instruction* CallRuntime(Intrinsic intrinsic, Instructions arguments);
  Instructions CapturesOf(const ast::Fn& fn);
  Instruction* LowerFn(const ast::Fn& fn);
  void BindFunctions(const ast::Let& letfn);
  Instruction* LowerInvoke(const ast::Invoke& invoke);
  Instruction* LowerHostCall(const ast::HostCall& call);
  Instruction* LowerCppCall(const ast::CppCall& call);
  Instruction* LookUp(Value keyword, const Instructions& collection_and_fallback);

  // debugging.cc
  // A point in the two lists of shown locals.
  struct Scope {
    size_t in_scope;
    size_t ever_shown;
  };
  void StopAt(int line);
  void StopBefore(const ast::Node& node);
  int PrepareLineFor(Op op);
  Instruction* ShowLocal(const std::string& name, Instruction* value);
  void BindParameter(const ast::Local* local, size_t position, bool is_rest);
  Scope CurrentScope() const { return {in_scope_.size(), ever_shown_.size()}; }
  // Gives each name that has been bound since then the meaning that it had.
  void ReturnToScope(const Scope& scope);

  // counting.cc
  void Count(size_t counter);
  void CountCall(const ast::Fn& fn);
  enum class Moment : uint8_t { kOnArrival, kAfterArguments };
  void CountForms(const ast::Node& node, Moment moment);
  Instructions LowerArguments(const ast::Node& call, const ast::Nodes& arguments);

  struct Loop {
    Block* header;
    const ast::Locals* locals;
    Scope scope;
  };

  Definitions& definitions_;
  LocalFunctions& local_functions_;
  Counters& counters_;
  Unit& unit_;
  Function& function_;
  Block* block_ = nullptr;  // where code goes; null after a terminator
  const Region* region_ = nullptr;
  int line_ = 0;
  std::map<const ast::Local*, Instruction*> locals_;
  std::vector<Loop> loops_;
  std::map<const ast::Graph::Label*, Block*> labels_;

  int last_stop_ = 0;
  Instructions in_scope_;    // kBinds, the innermost last
  Instructions ever_shown_;  // kBinds, in the order of lowering
  std::map<const ast::Local*, std::string> names_of_parameters_;  // of those that have none

  bool counts_forms_ = true;
  std::set<std::pair<const Block*, int>> counted_lines_;
};

}  // namespace kiln::ir
