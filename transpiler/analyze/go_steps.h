// The first half of the transform of `go`: lifting parking calls out of the expressions around
// them, so that go_block.cc meets them in only a few kinds of node.
#pragma once

#include <functional>

#include "transpiler/tree/nodes.h"

namespace kiln::go {

// The runtime's function for this call of `<!`, `>!` or `alts!`. Null for any other node.
const char* ParkingOperation(const ast::Node& node);
// Whether there is such a call in the node, outside the functions that it makes.
bool Parks(const ast::Node& node);

// Visits each node that runs in the same function as `root`, which includes a closure's reading of
// what it captures. `is_in_loop` tells whether a `recur` there would go to a loop within `root`.
using NodeVisitor = std::function<void(ast::Node& node, bool is_in_loop)>;
void VisitOwnNodes(ast::Node& root, const NodeVisitor& visit, bool is_in_loop = false);

// Makes all of `root` use a local of its own function in place of `old`.
void ReplaceLocal(ast::Node& root, const ast::Local* old, ast::Local* replacement);

// The values are computed in order, and then the result. A step that is only an effect has no
// local. Each of these nodes either does not park, or is one of:
// - a parking call whose arguments do not park;
// - an If, a Case or a Loop in which only the branches or the body park;
// - a Try in which only the body parks.
struct Steps {
  GcVector<ast::Binding> bindings;
  ast::Node* result;
};

// Rewrites parts of one arity, and makes the nodes and locals for that.
class Rewriter {
 public:
  explicit Rewriter(ast::Arity& arity) : position(arity.position), arity_(arity) {}

  Steps Flatten(ast::Node* node);

  // Only a primitive type is kept, since the casts that a hint leads to are in place by now.
  ast::Local* NewLocal(Value name, const Type* type = nullptr);
  ast::Node* Refer(ast::Local* local) const;
  ast::Node* Constant(Value value) const { return NewConstant(value, position); }
  ast::Node* Call(const char* primitive, const ast::Nodes& arguments) const {
    return NewPrimitiveCall(primitive, arguments, position);
  }
  ast::Node* If(ast::Node* test, ast::Node* then, ast::Node* otherwise) const;
  ast::Node* Let(GcVector<ast::Binding> bindings, ast::Node* body) const;
  ast::Node* Vector(ast::Nodes items) const;

  Position position;  // of the nodes that it makes

 private:
  using Bindings = GcVector<ast::Binding>;

  // These add steps, and return what is left of the node.
  ast::Node* Lift(ast::Node* node, Bindings& steps);
  ast::Node* LiftWhole(ast::Node* node, Bindings& steps);
  ast::Node* LiftOperands(ast::Node& node, Bindings& steps);
  ast::Node* LiftInitialValues(ast::Let& loop, Bindings& steps);
  ast::Node* LiftFunctions(ast::Let& letfn, Bindings& steps);
  ast::Node* LiftHandlers(ast::Try& attempt, Bindings& steps);
  ast::Node* LiftFinally(ast::Try& attempt, Bindings& steps);

  ast::Try::Catch CatchAsValue(const Type* caught, int64_t index);

  ast::Arity& arity_;
};

}  // namespace kiln::go
