// The state of compiling one body.
#pragma once

#include <optional>

#include "transpiler/evaluate/listing.h"
#include "transpiler/tree/ast.h"

namespace kiln::evaluate {

class BodyCompiler {
 public:
  BodyCompiler(const char* name, const char* file, int slot_count);

  // `function` is null at top level, where there are no parameters.
  const Code* Compile(const ast::Fn* function, const ast::Arity& arity);

 private:
  // Where the value of a node goes: to a register, nowhere, or out of the function.
  struct Destination {
    Place place;
    bool returns = false;
  };

  // Where a `recur` or a Jump goes, and how many a `try` is around that.
  struct Landing {
    Label label = kNoLabel;  // of a Graph, its first
    int first_register = 0;  // of a Graph's parameters
    size_t try_depth = 0;
  };

  // An `if`. If it tests a boolean local that has just been bound, as in `and`, it tests that value
  // instead, and in each branch the local is a constant.
  struct Choice {
    const ast::If& node;
    const ast::Binding* binding = nullptr;

    const ast::Node& test() const { return binding != nullptr ? *binding->value : *node.test; }
  };

  // Frees the registers that are taken while it lives.
  class Scope {
   public:
    explicit Scope(BodyCompiler& compiler) : next_(compiler.next_register_), outer_(next_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { next_ = outer_; }

   private:
    int& next_;
    int outer_;
  };

  // compiler.cc
  Place NewRegister(const Type* type);
  Label NewLabels(int count = 1);
  void PlaceLabel(Label label);
  // Without a position, the step is at the line of the last.
  void Emit(std::optional<Position> position, Step step, Span<Place> operands = {});
  void EmitJump(Label target);
  void EmitLeave();
  void Deliver(const ast::Node& node, Place value, Destination destination);
  void Compile(const ast::Node& node, Destination destination);
  void BindFunctions(const ast::Let& node);
  void CompileLoop(const ast::Node& body, Destination destination);
  void CompileGraph(const ast::Graph& node, Destination destination);
  Places ParametersOf(const ast::Graph::Label& label) const;
  void CompileRebind(const ast::Node& node, const ast::Nodes& arguments, const Places& targets,
                     Label label, size_t try_depth);
  void CompileFinally(const ast::Try& node, Destination destination);
  void CompileCatches(const ast::Try& node, Destination destination);
  void CompileGuarded(const ast::Node& node, Place result, Label catcher);

  // branches.cc
  // Jumps if the truth of the node is `wanted`.
  void CompileTest(const ast::Node& node, bool wanted, Label target);
  void CompileNestedTest(const Choice& choice, bool wanted, Label target);
  void CompileIf(const Choice& choice, Destination destination);
  void CompileCase(const ast::Case& node, Destination destination);
  // Compiles one of several alternatives, which all go on at `end`.
  void CompileBranch(const ast::Node& body, Destination destination, Label end);
  // Gives the body's Choice, if it has left the last binding to that.
  std::optional<Choice> BindLocals(const ast::Let& node);
  const ast::Node& EnterBranch(const Choice& choice, bool answer);

  // operations.cc
  // The place of a node that needs no step.
  std::optional<Place> KnownPlace(const ast::Node& node) const;
  // A new register lasts for the caller's Scope. `may_widen` allows a Long for an int.
  Place PlaceOf(const ast::Node& node, bool may_widen = false);
  Places PlacesOf(const ast::Nodes& nodes);
  Places ArgumentsOf(const ast::HostCall& node);
  Place RegisterFor(const ast::Node& node, Destination destination);
  // For a node that is neither control flow nor an Invoke.
  void CompileOperation(const ast::Node& node, Place result);
  void CompileHostCall(const ast::HostCall& node, Place result, bool may_widen);
  void CompileInvoke(const ast::Invoke& node, Destination destination);
  // `operands` are a collection, a keyword, and perhaps a fallback.
  void EmitLookUp(const ast::Node& node, Places operands, Place result);
  void CompileCollection(const ast::Collection& node, Place result);
  void CompileDef(const ast::Def& node, Place result);
  void EmitAction(const ast::Node& node, Action action, Place result, Span<Place> operands = {});

  Listing listing_;
  const char* name_;
  const char* file_;
  int first_line_ = 0;
  const Site* site_ = nullptr;  // of the latest step
  Places place_of_slot_;        // for each local in scope
  int next_register_ = 0;
  bool runs_once_ = false;
  Landing loop_;
  Landing graph_;
  std::vector<Label> catchers_;  // of each `try` that the next step is in
};

}  // namespace kiln::evaluate
