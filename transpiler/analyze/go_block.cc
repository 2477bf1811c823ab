// A go block is one function, which is called again each time that the block goes on.
//
// Its parking calls are numbered from 1 in the order of the code. To park, it saves the locals that
// the rest of the code needs, notes the call's number, and returns the block itself, which each
// form around the call passes on. To resume, it finds its way back down: code that lies before that
// point is skipped, and locals are taken out of the block. So no code is copied, loops and `try`
// forms stay what they were, and an operation that need not wait saves nothing.
//
// Control never reaches a form that lies wholly before the point, so one comparison tells whether
// to skip. A point that has been passed is too low to matter, until a loop comes round: each loop
// therefore has the point as a further local, which `recur` clears.
#include "transpiler/analyze/go_block.h"

#include <algorithm>
#include <unordered_map>

#include "transpiler/analyze/extension.h"
#include "transpiler/analyze/go_steps.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace go {
namespace {

using ast::Edit;
using ast::Kind;
using ast::Node;

class BlockBuilder : Rewriter {
 public:
  explicit BlockBuilder(ast::Fn& function)
      : Rewriter(*function.arities[0]),
        function_(function),
        block_(function.arities[0]->parameters[0]) {}

  Node* NewBlock();

 private:
  // A binding that has been built, as have none of those after it.
  struct Step {
    ast::Binding binding;
    bool parks;
    int64_t next_point;
  };

  // These give a node that yields the value, or else the block if it has parked.
  Node* Build(Node* node);
  Node* BuildParking(Node* node);
  Node* BuildCall(ast::Invoke& call);
  Node* BuildIf(ast::If& node);
  Node* BuildCase(ast::Case& node);
  Node* BuildLoop(ast::Let& loop);
  Node* BuildTry(ast::Try& attempt);
  Node* Join(const GcVector<Step>& steps, Node* result);

  void CountUses(Node* node, int change);
  Node* Save(Node* block, ast::Local* local, Node* value);
  Node* Restore(ast::Local* local);
  Node* UnlessResuming(int64_t first_point, ast::Local* local, Node* value);

  Node* Number(int64_t number) const { return Constant(Fixnum(number)); }
  Node* ResumesAtOrAfter(int64_t point) const {
    return Call("LessOrEqualLong", {Number(point), Refer(point_)});
  }
  Node* IsBlock(ast::Local* local) const {
    return Call("Identical", {Refer(local), Refer(block_)});
  }
  static Node* AsTypeOf(const ast::Local* local, Node* value) {
    return IsPrimitive(local->type) ? ConvertTo(value, *local->type, /*is_unchecked=*/true) : value;
  }

  ast::Fn& function_;
  ast::Local* block_;
  ast::Local* point_ = nullptr;  // where to resume, or 0
  int64_t next_point_ = 1;
  ast::Locals scope_;
  ast::Locals used_by_loop_;  // those outside the innermost loop that its next turn may read
  // How often the code after the node at hand reads each local.
  std::unordered_map<const ast::Local*, int> later_uses_;
  ast::Locals saved_;  // by their slots in the block
};

Node* BlockBuilder::NewBlock() {
  Node*& body = function_.arities[0]->body;
  if (!Parks(*body)) return Call("NewGoBlock", {&function_, Number(0)});

  // What a closure captured would last as long as the block, so the block starts with it instead.
  const ast::Nodes captured_values = std::exchange(function_.captured_values, {});
  for (const ast::Local* captured : std::exchange(function_.captures, {})) {
    if (captured->native != nullptr) {
      throw Refusal{"a go block that parks cannot use the C++ value " + StrText(captured->name)};
    }
    scope_.push_back(NewLocal(captured->name, captured->type));
    ReplaceLocal(*body, captured, scope_.back());
  }
  saved_ = scope_;
  point_ = NewLocal(KILN_SYMBOL("point__"), &kPrimitiveLong);
  GcVector<ast::Binding> entry = {{point_, Call("TakeResumePoint", {Refer(block_)})}};
  for (ast::Local* local : scope_) entry.push_back({local, AsTypeOf(local, Restore(local))});
  Node* built = Build(body);

  position = function_.position;
  body = Let(entry, built);
  Node* block = Call("NewGoBlock", {&function_, Number(static_cast<int64_t>(saved_.size()))});
  for (size_t i = 0; i < scope_.size(); ++i) block = Save(block, scope_[i], captured_values[i]);
  return block;
}

void BlockBuilder::CountUses(Node* node, int change) {
  VisitOwnNodes(*node, [&](const Node& part, bool is_in_loop) {
    if (part.kind == Kind::kLocalRef) later_uses_[part.As<ast::LocalRef>().local] += change;
    if (part.kind != Kind::kRecur || is_in_loop) return;
    for (const ast::Local* local : used_by_loop_) later_uses_[local] += change;
  });
}

// Yields the block.
Node* BlockBuilder::Save(Node* block, ast::Local* local, Node* value) {
  const int64_t slot = std::ranges::find(saved_, local) - saved_.begin();
  if (slot == std::ssize(saved_)) saved_.push_back(local);
  return Call("SaveLocal", {block, Number(slot), value});
}

// A local that was not saved is never read, and only needs some value of its type.
Node* BlockBuilder::Restore(ast::Local* local) {
  Value filler = kNil;
  if (IsIntegral(local->type) || IsFloating(local->type)) filler = Fixnum(0);
  if (local->type == &kPrimitiveChar) filler = BoxChar(0);
  const int64_t slot = std::ranges::find(saved_, local) - saved_.begin();
  if (slot == std::ssize(saved_)) return Constant(filler);
  return Call("RestoreLocal", {Refer(block_), Number(slot), Constant(filler)});
}

// The value for `local`, in whose scope lie the points from `first_point` to the latest.
Node* BlockBuilder::UnlessResuming(int64_t first_point, ast::Local* local, Node* value) {
  if (first_point == next_point_) return value;
  Node* restored = Restore(local);
  return If(ResumesAtOrAfter(first_point),
            IsPrimitive(value->type) ? AsTypeOf(local, restored) : restored, value);
}

Node* BlockBuilder::Build(Node* node) {
  if (!Parks(*node)) return node;
  auto [bindings, result] = Flatten(node);
  for (const ast::Binding& binding : bindings) CountUses(binding.value, 1);
  CountUses(result, 1);

  const size_t outer_count = scope_.size();
  GcVector<Step> steps;
  for (auto [local, value] : bindings) {
    CountUses(value, -1);
    const bool parks = Parks(*value);
    if (parks) value = BuildParking(value);
    if (local == nullptr) {
      local = NewLocal(KILN_SYMBOL("effect__"));
      if (!parks) value = NewDo({value}, Constant(kNil), value->position);
    }
    steps.push_back({{local, value}, parks, next_point_});
    scope_.push_back(local);
  }
  CountUses(result, -1);
  if (Parks(*result)) result = BuildParking(result);
  scope_.resize(outer_count);
  return Join(steps, result);
}

Node* BlockBuilder::Join(const GcVector<Step>& steps, Node* result) {
  GcVector<ast::Binding> row;  // the last first
  const auto end_row = [&] {
    result = Let({row.rbegin(), row.rend()}, result);
    row.clear();
  };
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const auto [local, value] = step->binding;
    position = value->position;
    if (!step->parks) {
      row.push_back({local, UnlessResuming(step->next_point, local, AsTypeOf(local, value))});
      continue;
    }
    ast::Local* outcome = NewLocal(KILN_SYMBOL("outcome__"));
    row.push_back({local, AsTypeOf(local, Refer(outcome))});
    end_row();
    result = If(IsBlock(outcome), Refer(block_), result);
    row.push_back({outcome, UnlessResuming(step->next_point, local, value)});
  }
  end_row();
  return result;
}

Node* BlockBuilder::BuildParking(Node* node) {
  node->type = node->primitive_hint = nullptr;
  switch (node->kind) {
    case Kind::kIf: return BuildIf(Edit<ast::If>(*node));
    case Kind::kCase: return BuildCase(Edit<ast::Case>(*node));
    case Kind::kLoop: return BuildLoop(Edit<ast::Let>(*node));
    case Kind::kTry: return BuildTry(Edit<ast::Try>(*node));
    default: return BuildCall(Edit<ast::Invoke>(*node));
  }
}

Node* BlockBuilder::BuildCall(ast::Invoke& call) {
  position = call.position;
  const std::string_view operation = ParkingOperation(call);
  ast::Nodes arguments = {Refer(block_), call.arguments[0]};
  const ast::Nodes further(call.arguments.begin() + 1, call.arguments.end());
  if (operation == "ParkingPut") arguments.push_back(further[0]);
  if (operation == "ParkingAlts") {
    arguments.push_back(further.empty() ? Constant(kNil) : Vector(further));
  }

  const int64_t point = next_point_++;
  Node* filled = Refer(block_);
  for (ast::Local* local : scope_) {
    if (later_uses_[local] > 0) filled = Save(filled, local, Refer(local));
  }
  ast::Local* outcome = NewLocal(KILN_SYMBOL("outcome__"));
  return If(ResumesAtOrAfter(point), Call("TakeResumedValue", {Refer(block_)}),
            Let({{outcome, Call(ParkingOperation(call), arguments)}},
                If(IsBlock(outcome), Call("ParkAt", {filled, Number(point)}), Refer(outcome))));
}

Node* BlockBuilder::BuildIf(ast::If& node) {
  const int64_t first_point = next_point_;
  node.then = Build(node.then);
  const int64_t first_otherwise = next_point_;
  node.otherwise = Build(node.otherwise);
  position = node.position;
  node.test = If(ResumesAtOrAfter(first_point),
                 Call("LessLong", {Refer(point_), Number(first_otherwise)}), node.test);
  return &node;
}

// The subject chooses the number of a branch, unless the point does.
Node* BlockBuilder::BuildCase(ast::Case& node) {
  auto* numbering = GcNew<ast::Case>(node);
  numbering->type = &kPrimitiveLong;
  Node* number = numbering;
  const auto build_branch = [&](Node*& body, Node*& numbered, int64_t index) {
    const int64_t first_point = next_point_;
    body = Build(body);
    position = node.position;
    numbered = Number(index);
    if (next_point_ > first_point)
      number = If(ResumesAtOrAfter(first_point), Number(index), number);
  };
  for (int64_t i = 0; i < std::ssize(node.branches); ++i) {
    build_branch(node.branches[i].body, numbering->branches[i].body, i);
    node.branches[i].constants = {Fixnum(i)};
  }
  build_branch(node.otherwise, numbering->otherwise, -1);
  node.subject = number;
  return &node;
}

Node* BlockBuilder::BuildLoop(ast::Let& loop) {
  ast::Locals used;
  VisitOwnNodes(*loop.body, [&](const Node& part, bool /*is_in_loop*/) {
    if (part.kind == Kind::kLocalRef) used.push_back(part.As<ast::LocalRef>().local);
  });
  ast::Locals outer_used = std::exchange(used_by_loop_, scope_);
  std::erase_if(used_by_loop_, [&](auto* local) { return std::ranges::count(used, local) == 0; });
  ast::Local* own_point = NewLocal(point_->name, &kPrimitiveLong);
  ast::Local* outer_point = std::exchange(point_, own_point);
  const int64_t first_point = next_point_;
  for (const ast::Binding& binding : loop.bindings) scope_.push_back(binding.local);
  loop.body = Build(loop.body);
  scope_.resize(scope_.size() - loop.bindings.size());
  point_ = outer_point;
  used_by_loop_ = std::move(outer_used);

  position = loop.position;
  for (auto& [local, value] : loop.bindings) value = UnlessResuming(first_point, local, value);
  loop.bindings.push_back({own_point, Refer(outer_point)});
  VisitOwnNodes(*loop.body, [&](Node& part, bool is_in_loop) {
    if (part.kind != Kind::kRecur || is_in_loop) return;
    Edit<ast::Recur>(part).targets.push_back(own_point);
    Edit<ast::Recur>(part).arguments.push_back(Number(0));
  });
  return &loop;
}

Node* BlockBuilder::BuildTry(ast::Try& attempt) {
  Node* body = std::exchange(attempt.body, nullptr);
  CountUses(&attempt, 1);
  body = Build(body);
  CountUses(&attempt, -1);
  attempt.body = body;
  position = attempt.position;
  if (attempt.finally != nullptr) {
    attempt.finally = If(Call("IsParking", {Refer(block_)}), Constant(kNil), attempt.finally);
  }
  return &attempt;
}

}  // namespace
}  // namespace go

ast::Node* NewGoBlockOf(ast::Fn& body) {
  const ast::Arity& arity = *body.arities[0];
  if (body.arities.size() != 1 || arity.parameters.size() != 1 || arity.body == nullptr) {
    throw Refusal{"the function of a go block has one arity, with one parameter"};
  }
  if (arity.has_recur) {
    throw Refusal{"recur cannot go to the start of a go block", "Use go-loop."};
  }
  return go::BlockBuilder(body).NewBlock();
}

bool IsNamingExecutorFactory(Value form) {
  constexpr std::string_view kProperty = "clojure.core.async.executor-factory";
  return IsString(form) && Count(form) == std::ssize(kProperty) && ToUtf8(form) == kProperty;
}

}  // namespace kiln
