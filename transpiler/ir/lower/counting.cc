// What lowering adds for coverage. In an ordinary build no node has an origin and no function a
// counter, so these methods add nothing.
#include <algorithm>

#include "transpiler/ir/lower/function_builder.h"
#include "transpiler/tree/children.h"

namespace kiln::ir {
namespace {

using ast::Kind;

// Loading is no use of a function, so the line of a `defn` shows only its calls.
bool DefinesFunction(const ast::Node& node) {
  const ast::Node* value = node.kind == Kind::kDef ? node.As<ast::Def>().value : nullptr;
  return value != nullptr && value->kind == Kind::kFn;
}

// A step of `->` has the lines above it for an argument, and is not reached if they throw.
bool IsThreadedCall(const ast::Node& node, int line) {
  const bool is_call = node.kind == Kind::kInvoke || node.kind == Kind::kHostCall ||
                       node.kind == Kind::kDynamicHostCall;
  return is_call && std::ranges::any_of(ChildrenOf(node), [&](const ast::Node* child) {
           return child->position.line != 0 && child->position.line < line;
         });
}

}  // namespace

void FunctionBuilder::Count(size_t counter) {
  block_->code.push_back(function_.NewInstruction({.op = Op::kCount, .index = counter}));
}

void FunctionBuilder::CountCall(const ast::Fn& fn) {
  counts_forms_ = !counters_.RunsAtBuildTime(fn);
  if (const std::optional<size_t> counter = counters_.OfCalls(fn)) Count(*counter);
}

// A line shows the highest count of its forms, and within a block that is the count of the first.
void FunctionBuilder::CountForms(const ast::Node& node, Moment moment) {
  if (!counts_forms_ || DefinesFunction(node)) return;
  for (const ast::Origin* origin = node.origins; origin != nullptr; origin = origin->next) {
    const int line = origin->position.line;
    const Moment due = IsThreadedCall(node, line) ? Moment::kAfterArguments : Moment::kOnArrival;
    if (due == moment && counted_lines_.emplace(block_, line).second) {
      Count(counters_.OfForm(unit_, origin->position));
    }
  }
}

Instructions FunctionBuilder::LowerArguments(const ast::Node& call, const ast::Nodes& arguments) {
  Instructions values = LowerAll(arguments);
  CountForms(call, Moment::kAfterArguments);
  return values;
}

}  // namespace kiln::ir
