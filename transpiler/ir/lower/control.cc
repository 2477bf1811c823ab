// Lowering of control flow: conditionals, loops and exceptions.
#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/lower/function_builder.h"

namespace kiln::ir {
namespace {

using ast::Kind;

// A `case` beyond this cost looks its subject up in a hash map, and does not compare it in turn.
constexpr size_t kMaxComparisonCost = 32;
// The C++ compiler makes a jump table of comparisons with an unboxed subject.
constexpr size_t kMaxUnboxedComparisonCost = 256;

// Whether nothing is `=` to this constant, as `case` sees it, but the same word.
bool MatchesOnlyItself(Value constant) {
  return IsKeyword(constant) || constant.IsChar() || constant.IsNil() || constant.IsBoolean();
}

bool ComparesInTurn(const ast::Case& node) {
  size_t cost = 0;
  for (const ast::Case::Branch& branch : node.branches) {
    for (const Value constant : branch.constants) {
      cost += MatchesOnlyItself(constant) || IsFixedInteger(constant) ? 1 : 8;
    }
  }
  const bool is_unboxed =
      IsIntegerType(ValueTypeOf(node.subject->type)) || node.subject->type == &kPrimitiveChar;
  return cost <= (is_unboxed ? kMaxUnboxedComparisonCost : kMaxComparisonCost);
}

}  // namespace

void FunctionBuilder::LowerArity(const ast::Fn& fn, const ast::Arity& arity) {
  Family& family = *function_.family;
  line_ = function_.line;
  block_ = NewBlock();
  Instruction* self = family.is_static
                          ? function_.NewInstruction({.op = Op::kFunctionObject, .family = &family})
                          : function_.NewParameter(block_, ValueType::kObject, "self");
  if (unit_.is_for_debugger && !family.is_static) self = ShowLocal(self->name = "%0", self);
  if (fn.self != nullptr) {
    locals_[fn.self] = self;
    local_functions_[fn.self] = &family;
  }
  for (size_t i = 1; i <= arity.parameters.size(); ++i) {
    BindParameter(arity.parameters[i - 1], i, arity.is_variadic && i == arity.parameters.size());
  }
  for (size_t i = 0; i < fn.captures.size(); ++i) {
    Bind(fn.captures[i], Add({.op = Op::kCapture,
                              .type = family.captures[i].type,
                              .operands = {self},
                              .family = &family,
                              .index = i}));
  }
  if (fn.runs_once && !fn.captures.empty()) {
    // It runs again if it throws, and a direct call does not test its closure. So those stay.
    Instructions operands = {self};
    for (const ast::Local* capture : fn.captures) {
      if (local_functions_.contains(capture)) operands.push_back(locals_.at(capture));
    }
    Add({.op = Op::kDropCaptures, .operands = operands, .family = &family});
  }
  CountCall(fn);

  const Destination result{Destination::Kind::kReturn};
  if (arity.has_recur) {
    LowerLoop(arity.parameters, *arity.body, result);
  } else {
    LowerInto(*arity.body, result);
  }
  OrderBlocks(function_);
}

void FunctionBuilder::LowerForm(const ast::Node& form) {
  line_ = function_.line = form.position.line;
  block_ = NewBlock();
  Lower(form);
  Terminate({.op = Op::kReturn, .operands = {Constant(kNil)}});
  OrderBlocks(function_);
}

Block* FunctionBuilder::NewBlock() { return function_.NewBlock(region_); }

void FunctionBuilder::Terminate(Instruction terminator) {
  Add(std::move(terminator));
  block_ = nullptr;
}

void FunctionBuilder::Deliver(Instruction* result, const Destination& destination) {
  switch (destination.kind) {
    case Destination::Kind::kReturn: Terminate({.op = Op::kReturn, .operands = {result}}); break;
    case Destination::Kind::kJump:
      Terminate({.op = Op::kJump, .edges = {{destination.target, {result}}}});
      break;
    case Destination::Kind::kTest:
      Terminate({.op = Op::kBranch,
                 .operands = {result},
                 .edges = {{destination.target}, {destination.otherwise}}});
      break;
  }
}

// Lowers the bindings and statements that lead up to an expression's result, and returns that.
const ast::Node& FunctionBuilder::LowerPrefix(const ast::Node& whole) {
  CheckStack();
  for (const ast::Node* node = &whole;;) {
    StopBefore(*node);
    CountForms(*node, Moment::kOnArrival);
    if (node->kind == Kind::kDo) {
      for (const ast::Node* statement : node->As<ast::Do>().statements) Lower(*statement);
      node = node->As<ast::Do>().result;
    } else if (node->kind == Kind::kLet) {
      for (const auto& [local, value] : node->As<ast::Let>().bindings) {
        Instruction* result = Lower(*value);
        Bind(local, result);
        if (value->kind == Kind::kFn) local_functions_[local] = result->family;
      }
      node = node->As<ast::Let>().body;
    } else if (node->kind == Kind::kLetFn) {
      BindFunctions(node->As<ast::Let>());
      node = node->As<ast::Let>().body;
    } else {
      return *node;
    }
  }
}

void FunctionBuilder::LowerInto(const ast::Node& whole, const Destination& destination) {
  const Scope scope = CurrentScope();
  const ast::Node& node = LowerPrefix(whole);
  const int outer_line = line_;
  if (node.position.line != 0) line_ = node.position.line;
  switch (node.kind) {
    case Kind::kIf: LowerIf(node.As<ast::If>(), destination); break;
    case Kind::kCase: LowerCase(node.As<ast::Case>(), destination); break;
    case Kind::kLoop: {
      ast::Locals locals;
      for (const auto& [local, value] : node.As<ast::Let>().bindings) {
        Bind(local, Lower(*value));
        locals.push_back(local);
      }
      LowerLoop(locals, *node.As<ast::Let>().body, destination);
      break;
    }
    case Kind::kCppScope: LowerCppScope(node.As<ast::CppScope>(), destination); break;
    case Kind::kRecur: LowerRecur(node.As<ast::Recur>()); break;
    case Kind::kGraph: LowerGraph(node.As<ast::Graph>(), destination); break;
    case Kind::kJump: {
      const auto& jump = node.As<ast::Jump>();
      Terminate({.op = Op::kJump, .edges = {{labels_.at(jump.target), LowerAll(jump.arguments)}}});
      break;
    }
    case Kind::kThrow:
      Terminate({.op = Op::kThrow, .operands = {Lower(*node.As<ast::Throw>().exception)}});
      break;
    default: Deliver(Lower(node), destination);
  }
  line_ = outer_line;
  in_scope_.resize(scope.in_scope);
}

void FunctionBuilder::LowerIf(const ast::If& node, const Destination& destination) {
  Block* then = NewBlock();
  Block* otherwise = NewBlock();
  const Scope scope = CurrentScope();
  LowerInto(*node.test, {Destination::Kind::kTest, then, otherwise});
  for (Block* branch : {then, otherwise}) {
    block_ = branch;
    ReturnToScope(scope);
  }
  const int last_stop = last_stop_;
  block_ = then;
  LowerInto(*node.then, destination);
  last_stop_ = last_stop;
  block_ = otherwise;
  LowerInto(*node.otherwise, destination);
}

void FunctionBuilder::LowerCase(const ast::Case& node, const Destination& destination) {
  Instruction* subject = Lower(*node.subject);
  std::vector<Edge> bodies;
  for (size_t i = 0; i <= node.branches.size(); ++i) bodies.push_back({NewBlock()});

  if (ComparesInTurn(node)) {
    for (size_t i = 0; i < node.branches.size(); ++i) {
      for (const Value constant : node.branches[i].constants) {
        const Instructions pair = {subject, Constant(constant)};
        Instruction* matches =
            MatchesOnlyItself(constant)
                ? Add({.op = Op::kSame, .type = ValueType::kBoolean, .operands = pair})
                : CallRuntime(Intrinsic::kEquiv, pair);
        Block* next = NewBlock();
        Deliver(matches, {Destination::Kind::kTest, bodies[i].target, next});
        block_ = next;
      }
    }
    Terminate({.op = Op::kJump, .edges = {bodies.back()}});
  } else {
    GcVector<Value> entries;
    for (size_t i = 0; i < node.branches.size(); ++i) {
      for (const Value constant : node.branches[i].constants) {
        entries.insert(entries.end(), {constant, Fixnum(i)});
      }
    }
    Instruction* branch = CallRuntime(
        Intrinsic::kGetOr,
        {Constant(Pin(NewHashMap(entries))), subject, Constant(Fixnum(node.branches.size()))});
    Terminate({.op = Op::kSwitch, .operands = {branch}, .edges = bodies});
  }

  const int last_stop = last_stop_;
  for (size_t i = 0; i < bodies.size(); ++i) {
    last_stop_ = last_stop;
    block_ = bodies[i].target;
    LowerInto(i < node.branches.size() ? *node.branches[i].body : *node.otherwise, destination);
  }
}

// The locals are already bound to their first values.
void FunctionBuilder::LowerLoop(const ast::Locals& locals, const ast::Node& body,
                                const Destination& destination) {
  Edge entry{NewBlock()};
  for (const ast::Local* local : locals) {
    entry.arguments.push_back(locals_.at(local));
    function_.NewParameter(entry.target, ValueTypeOf(local->type));
  }
  Terminate({.op = Op::kJump, .edges = {entry}});
  block_ = entry.target;
  for (size_t i = 0; i < locals.size(); ++i) Bind(locals[i], block_->parameters[i]);
  loops_.push_back({entry.target, &locals, CurrentScope()});
  last_stop_ = 0;
  LowerInto(body, destination);
  loops_.pop_back();
}

void FunctionBuilder::LowerRecur(const ast::Recur& recur) {
  const Instructions values = LowerAll(recur.arguments);
  const Loop& loop = loops_.back();
  // A method's `recur` leaves the instance, its first parameter, as it is.
  Instructions arguments = loop.header->parameters;
  std::ranges::copy(values, arguments.end() - std::ssize(values));
  const Instructions in_scope = in_scope_;  // for the other branches
  ReturnToScope(loop.scope);
  in_scope_ = in_scope;
  Terminate({.op = Op::kJump, .edges = {{loop.header, arguments}}});
}

void FunctionBuilder::LowerGraph(const ast::Graph& graph, const Destination& destination) {
  for (const ast::Graph::Label* label : graph.labels) labels_[label] = NewBlock();
  const Scope scope = CurrentScope();
  LowerInto(*graph.entry, destination);
  for (const ast::Graph::Label* label : graph.labels) {
    block_ = labels_.at(label);
    last_stop_ = 0;
    ReturnToScope(scope);
    for (const ast::Local* local : label->parameters) {
      Bind(local, function_.NewParameter(block_, ValueTypeOf(local->type)));
    }
    if (label->body->kind == Kind::kTry) {
      LowerCatches(label->body->As<ast::Try>(), destination);
    } else {
      LowerInto(*label->body, destination);
    }
  }
}

// Every edge out of the region destroys its objects, that of a `recur` included.
void FunctionBuilder::LowerCppScope(const ast::CppScope& scope, const Destination& destination) {
  const Region* outer = std::exchange(region_, function_.NewRegion(region_));
  Block* body = NewBlock();
  Terminate({.op = Op::kScope, .edges = {{body}}});
  block_ = body;
  for (const ast::CppObject* object : scope.objects) {
    Bind(object, Add({.op = Op::kCppSlot,
                      .type = ValueType::kAddress,
                      .constant = Fixnum(object->alignment),
                      .index = object->size}));
  }
  LowerInto(*scope.body, destination);
  region_ = outer;
}

// Goes on in a new region, and returns its handler.
Block* FunctionBuilder::EnterRegion() {
  Block* handler = NewBlock();
  function_.NewParameter(handler, ValueType::kObject, "exception");
  region_ = function_.NewRegion(region_);
  Block* body = NewBlock();
  Terminate({.op = Op::kTry, .edges = {{body}, {handler}}});
  block_ = body;
  return handler;
}

void FunctionBuilder::LowerCatches(const ast::Try& node, const Destination& destination) {
  if (node.catches.empty()) {
    LowerInto(*node.body, destination);
    return;
  }
  const Scope scope = CurrentScope();
  Block* handler = EnterRegion();
  LowerInto(*node.body, destination);
  region_ = handler->region;
  block_ = handler;
  Instruction* exception = handler->parameters[0];
  for (const ast::Try::Catch& clause : node.catches) {
    Block* matched = NewBlock();
    Block* next = NewBlock();
    ReturnToScope(scope);
    Bind(clause.local, exception);
    Deliver(clause.test != nullptr ? Lower(*clause.test)
                                   : Add({.op = Op::kInstanceOf,
                                          .type = ValueType::kBoolean,
                                          .operands = {exception},
                                          .tested = clause.caught}),
            {Destination::Kind::kTest, matched, next});
    block_ = matched;
    LowerInto(*clause.body, destination);
    block_ = next;
  }
  Terminate({.op = Op::kThrow, .operands = {exception}});
}

// Both ways out of the body meet in one copy of the `finally`, which then goes on or throws again.
Instruction* FunctionBuilder::LowerTry(const ast::Try& node) {
  Block* finished = NewBlock();
  Instruction* result = function_.NewParameter(finished, ValueType::kObject);
  if (node.finally == nullptr) {
    LowerCatches(node, {Destination::Kind::kJump, finished});
    block_ = finished;
    return Unboxed(result, node.type);
  }

  const Scope scope = CurrentScope();
  Block* handler = EnterRegion();
  LowerCatches(node, {Destination::Kind::kJump, finished});
  region_ = handler->region;

  Block* cleanup = NewBlock();
  Instruction* outcome = function_.NewParameter(cleanup, ValueType::kObject);
  Instruction* pending = function_.NewParameter(cleanup, ValueType::kObject, "pending");
  block_ = finished;
  Terminate({.op = Op::kJump, .edges = {{cleanup, {result, Constant(kNil)}}}});
  block_ = handler;
  Terminate({.op = Op::kJump, .edges = {{cleanup, {Constant(kNil), handler->parameters[0]}}}});

  block_ = cleanup;
  ReturnToScope(scope);
  Lower(*node.finally);
  Block* rethrow = NewBlock();
  Block* after = NewBlock();
  Deliver(pending, {Destination::Kind::kTest, rethrow, after});
  block_ = rethrow;
  Terminate({.op = Op::kThrow, .operands = {pending}});
  block_ = after;
  return Unboxed(outcome, node.type);
}

}  // namespace kiln::ir
