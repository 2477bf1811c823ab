// Compiles a body, with its loops and `try` forms. Registers are taken and freed as a stack, which
// keeps frames small.
#include "transpiler/evaluate/compiler.h"

#include <algorithm>

#include "transpiler/evaluate/body_compiler.h"
#include "transpiler/evaluate/handlers.h"
#include "transpiler/tree/facts.h"

namespace kiln::evaluate {

using ast::Kind;
using ast::Node;

BodyCompiler::BodyCompiler(const char* name, const char* file, int slot_count)
    : name_(name), file_(file), place_of_slot_(std::max(slot_count, 1)) {
  constexpr size_t kUsualSteps = 16;
  listing_.steps.reserve(kUsualSteps);
  listing_.operands.reserve(kUsualSteps);
}

const Code* BodyCompiler::Compile(const ast::Fn* function, const ast::Arity& arity) {
  first_line_ = arity.position.line;
  site_ = GcNew<Site>(name_, file_, first_line_);
  PlaceLabel(NewLabels());
  place_of_slot_[0] = NewRegister(nullptr);
  if (function != nullptr && function->runs_once) {
    runs_once_ = true;
    listing_.capture_count = static_cast<int>(function->captures.size());
  }
  for (const ast::Local* parameter : arity.parameters) {
    const Place place = place_of_slot_[parameter->slot] = NewRegister(parameter->type);
    listing_.parameters.push_back(place);
    if (place.holds_objects) continue;
    Emit({}, {.handler = CoercionHandler(*parameter->type), .result = place}, {{place}});
  }
  if (arity.has_recur) {
    CompileLoop(*arity.body, {.returns = true});
  } else {
    Compile(*arity.body, {.returns = true});
  }
  // A label may come last, although nothing reaches it.
  if (listing_.steps.back().goes_on) Deliver(*arity.body, {}, {.returns = true});
  return Assemble(listing_);
}

Place BodyCompiler::NewRegister(const Type* type) {
  listing_.register_count = std::max(listing_.register_count, next_register_ + 1);
  return {.index = next_register_++, .holds_objects = !IsPrimitive(type)};
}

Label BodyCompiler::NewLabels(int count) {
  return std::exchange(listing_.label_count, listing_.label_count + count);
}

void BodyCompiler::PlaceLabel(Label label) {
  listing_.steps.push_back({.label = label, .site = site_});
}

void BodyCompiler::Emit(std::optional<Position> position, Step step, Span<Place> operands) {
  const int line = !position ? site_->line : position->line > 0 ? position->line : first_line_;
  if (line != site_->line) site_ = GcNew<Site>(name_, file_, line);
  step.site = site_;
  step.catcher = catchers_.empty() ? kNoLabel : catchers_.back();
  step.first_operand = listing_.operands.size();
  step.operand_count = operands.size;
  listing_.operands.insert(listing_.operands.end(), operands.begin(), operands.end());
  listing_.steps.push_back(step);
  if (step.goes_on && (step.label != kNoLabel || step.handler == Leave)) PlaceLabel(NewLabels());
}

void BodyCompiler::EmitJump(Label target) {
  if (listing_.steps.back().goes_on) Emit({}, {.handler = Jump, .goes_on = false, .label = target});
}

void BodyCompiler::EmitLeave() {
  Emit({}, {.handler = Leave});
  catchers_.pop_back();
}

void BodyCompiler::Deliver(const Node& node, Place value, Destination destination) {
  if (destination.returns) {
    Emit(node.position, {.handler = Return, .goes_on = false}, {{value}});
  } else if (!destination.place.IsConstant() && destination.place.index != value.index) {
    Emit(node.position, {.handler = Move, .is_brief = true, .result = destination.place},
         {{value}});
  }
}

void BodyCompiler::Compile(const Node& node, Destination destination) {
  CheckStack();
  if (const std::optional<Place> known = KnownPlace(node)) {
    return Deliver(node, *known, destination);
  }
  const Scope scope(*this);
  switch (node.kind) {
    case Kind::kIf: return CompileIf({node.As<ast::If>()}, destination);
    case Kind::kCase: return CompileCase(node.As<ast::Case>(), destination);
    case Kind::kDo:
      for (const Node* statement : node.As<ast::Do>().statements) Compile(*statement, {});
      return Compile(*node.As<ast::Do>().result, destination);
    case Kind::kLet:
      if (const auto choice = BindLocals(node.As<ast::Let>()))
        return CompileIf(*choice, destination);
      return Compile(*node.As<ast::Let>().body, destination);
    case Kind::kLetFn:
      BindFunctions(node.As<ast::Let>());
      return Compile(*node.As<ast::Let>().body, destination);
    case Kind::kLoop:
      for (const auto& [local, value] : node.As<ast::Let>().bindings) {
        const Place place = NewRegister(local->type);
        Compile(*value, {place});
        place_of_slot_[local->slot] = place;
      }
      return CompileLoop(*node.As<ast::Let>().body, destination);
    case Kind::kRecur: {
      const auto& recur = node.As<ast::Recur>();
      Places targets;
      for (const ast::Local* local : recur.targets) targets.push_back(place_of_slot_[local->slot]);
      return CompileRebind(node, recur.arguments, targets, loop_.label, loop_.try_depth);
    }
    case Kind::kGraph: return CompileGraph(node.As<ast::Graph>(), destination);
    case Kind::kJump: {
      const auto& jump = node.As<ast::Jump>();
      return CompileRebind(node, jump.arguments, ParametersOf(*jump.target),
                           graph_.label + static_cast<int>(jump.target->index), graph_.try_depth);
    }
    case Kind::kTry:
      return node.As<ast::Try>().finally != nullptr
                 ? CompileFinally(node.As<ast::Try>(), destination)
                 : CompileCatches(node.As<ast::Try>(), destination);
    case Kind::kThrow:
      return Emit(node.position, {.handler = Raise, .goes_on = false},
                  {{PlaceOf(*node.As<ast::Throw>().exception)}});
    case Kind::kInvoke: return CompileInvoke(node.As<ast::Invoke>(), destination);
    default: {
      const Place result = RegisterFor(node, destination);
      CompileOperation(node, result);
      return Deliver(node, result, destination);
    }
  }
}

void BodyCompiler::BindFunctions(const ast::Let& node) {
  for (const auto& [local, value] : node.bindings) {
    EmitAction(*value, MakeEmptyClosure, place_of_slot_[local->slot] = NewRegister(nullptr));
  }
  for (const auto& [local, value] : node.bindings) {
    const Scope scope(*this);
    Places operands = PlacesOf(value->As<ast::Fn>().captured_values);
    operands.insert(operands.begin(), place_of_slot_[local->slot]);
    EmitAction(*value, FillClosure, {}, operands);
  }
}

void BodyCompiler::CompileLoop(const Node& body, Destination destination) {
  const Landing outer = std::exchange(loop_, {.label = NewLabels(), .try_depth = catchers_.size()});
  PlaceLabel(loop_.label);
  Compile(body, destination);
  loop_ = outer;
}

// All the labels of a graph have their parameters in one row of registers.
Places BodyCompiler::ParametersOf(const ast::Graph::Label& label) const {
  Places places;
  int index = graph_.first_register;
  for (const ast::Local* local : label.parameters) {
    places.push_back({.index = index++, .holds_objects = !IsPrimitive(local->type)});
  }
  return places;
}

void BodyCompiler::CompileGraph(const ast::Graph& node, Destination destination) {
  const Landing outer = std::exchange(
      graph_, {NewLabels(static_cast<int>(node.labels.size())), next_register_, catchers_.size()});
  for (const ast::Graph::Label* label : node.labels) {
    while (next_register_ - graph_.first_register < std::ssize(label->parameters)) {
      NewRegister(nullptr);
    }
  }
  const Label end = NewLabels();
  CompileBranch(*node.entry, destination, end);
  for (const ast::Graph::Label* label : node.labels) {
    PlaceLabel(graph_.label + static_cast<int>(label->index));
    const Places places = ParametersOf(*label);
    for (size_t i = 0; i < places.size(); ++i) {
      place_of_slot_[label->parameters[i]->slot] = places[i];
    }
    CompileBranch(*label->body, destination, end);
  }
  PlaceLabel(end);
  graph_ = outer;
}

void BodyCompiler::CompileRebind(const Node& node, const ast::Nodes& arguments,
                                 const Places& targets, Label label, size_t try_depth) {
  Places operands;
  Places assigned;
  for (size_t i = 0; i < targets.size(); ++i) {
    const Place value = PlaceOf(*arguments[i]);
    if (value.index == targets[i].index && value.holds_objects == targets[i].holds_objects)
      continue;
    operands.push_back(value);
    assigned.push_back(targets[i]);
  }
  const std::vector<Label> catchers = catchers_;
  while (catchers_.size() > try_depth) EmitLeave();
  operands.insert(operands.end(), assigned.begin(), assigned.end());
  Emit(node.position,
       {.handler = RebindHandler(assigned.size()),
        .goes_on = false,
        .label = label,
        .assigned_count = assigned.size()},
       operands);
  catchers_ = catchers;
}

void BodyCompiler::CompileGuarded(const Node& node, Place result, Label catcher) {
  catchers_.push_back(catcher);
  Compile(node, {result});
  EmitLeave();
}

void BodyCompiler::CompileFinally(const ast::Try& node, Destination destination) {
  const Label finally = NewLabels();
  // `finally` may come before there is a result, so TryFinally gives it one.
  const Place result = NewRegister(node.type);
  Emit(node.position, {.handler = TryFinally, .label = finally, .result = result});
  catchers_.push_back(finally);
  CompileCatches(node, {result});
  EmitLeave();
  PlaceLabel(finally);
  Compile(*node.finally, {});
  Emit({}, {.handler = Leave});
  Deliver(node, result, destination);
}

void BodyCompiler::CompileCatches(const ast::Try& node, Destination destination) {
  if (node.catches.empty()) return Compile(*node.body, destination);
  const Label catcher = NewLabels();
  const Label end = NewLabels();
  const Place result = destination.returns ? NewRegister(node.type) : destination.place;
  Emit(node.position, {.handler = Try, .label = catcher});
  CompileGuarded(*node.body, result, catcher);
  Deliver(node, result, destination);
  EmitJump(end);

  PlaceLabel(catcher);
  const Place exception = NewRegister(nullptr);
  Emit({}, {.handler = Caught, .result = exception});
  for (const ast::Try::Catch& clause : node.catches) {
    const Label next = NewLabels();
    auto* test = GcNew<ast::InstanceOf>();
    test->tested = clause.caught;
    Emit({}, {.handler = TestInstance, .subject = test, .label = next}, {{exception}});
    place_of_slot_[clause.local->slot] = exception;
    CompileBranch(*clause.body, destination, end);
    PlaceLabel(next);
  }
  Emit({}, {.handler = Raise, .goes_on = false}, {{exception}});
  PlaceLabel(end);
}

const Code* CompileArity(const ast::Fn& function, const ast::Arity& arity, const char* name,
                         const char* file) {
  return BodyCompiler(name, file, arity.frame_size).Compile(&function, arity);
}

const Code* CompileTopLevel(const ast::TopLevel& form, const char* name, const char* file) {
  return BodyCompiler(name, file, form.frame_size)
      .Compile(nullptr, {.body = form.node, .position = form.node->position});
}

}  // namespace kiln::evaluate
