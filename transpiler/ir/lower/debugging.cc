// What lowering adds for a debugger: a place to stop on each line, a home for each local, and
// which local each name means. In an ordinary build these methods add nothing.
#include <algorithm>
#include <set>

#include "runtime/core/text/utf8.h"
#include "transpiler/ir/lower/function_builder.h"
#include "transpiler/tree/children.h"

namespace kiln::ir {
namespace {

// Whether part of a form stands above it, as with the steps of `->`.
bool HasPartAbove(const ast::Node& node, int line) {
  CheckStack();
  if (node.position.line != 0 && node.position.line < line) return true;
  return std::ranges::any_of(ChildrenOf(node),
                             [&](const ast::Node* child) { return HasPartAbove(*child, line); });
}

// Whether a user would look for this local: it is not `_`, nor a macro's `G__12` or `x__3__auto__`.
bool IsWorthShowing(const std::string& name) {
  const size_t mark = name.rfind("__", name.ends_with("__auto__") ? name.size() - 9 : name.npos);
  return name != "_" && (mark == name.npos || std::isdigit(name[mark + 2]) == 0);
}

// Whether an instruction only passes values and control on, so that nobody would stop for it.
bool IsPlumbing(Op op) {
  return op == Op::kCapture || op == Op::kDropCaptures || op == Op::kBind || op == Op::kShow ||
         op == Op::kReadVar || (EffectOf(op) == Effect::kTerminator && op != Op::kThrow);
}

}  // namespace

void FunctionBuilder::StopAt(int line) {
  if (!unit_.is_for_debugger || line == 0 || std::exchange(last_stop_, line) == line) return;
  block_->code.push_back(function_.NewInstruction({.op = Op::kStop, .line = line}));
}

// A form gets a stop before its arguments, unless it is a macro's and has the line of that call.
void FunctionBuilder::StopBefore(const ast::Node& node) {
  const int line = node.position.line;
  if (!unit_.is_for_debugger || line <= last_stop_ || node.kind == ast::Kind::kDo) return;
  if (!HasPartAbove(node, line)) StopAt(line);
}

// The C++ compiler may move pure code past a stop, and a step would then seem to go back.
int FunctionBuilder::PrepareLineFor(Op op) {
  if (!unit_.is_for_debugger) return line_;
  if (IsPlumbing(op)) return 0;
  StopAt(line_);
  return EffectOf(op) == Effect::kPure ? 0 : line_;
}

// Returns the value that stands for the local from here on.
Instruction* FunctionBuilder::ShowLocal(const std::string& name, Instruction* value) {
  if (!unit_.is_for_debugger || value->type == ValueType::kAddress || !IsWorthShowing(name)) {
    return value;
  }
  Instruction* local =
      Add({.op = Op::kBind, .type = value->type, .operands = {value}, .name = name});
  Add({.op = Op::kShow, .shown = local, .name = name});
  in_scope_.push_back(local);
  ever_shown_.push_back(local);
  return local;
}

// A parameter without a name of its own, such as a destructured one, is shown as in `#(...)`.
void FunctionBuilder::BindParameter(const ast::Local* local, size_t position, bool is_rest) {
  Instruction* parameter = function_.NewParameter(block_, ValueTypeOf(local->type));
  if (!unit_.is_for_debugger || IsWorthShowing(StrText(local->name))) return Bind(local, parameter);
  parameter->name = is_rest ? "%&" : "%" + std::to_string(position);
  names_of_parameters_[local] = parameter->name;
  Bind(local, parameter);
}

void FunctionBuilder::ReturnToScope(const Scope& scope) {
  in_scope_.resize(scope.in_scope);
  std::set<std::string> names;
  for (size_t i = scope.ever_shown; i < ever_shown_.size(); ++i) names.insert(ever_shown_[i]->name);
  for (const std::string& name : names) {
    const auto outer =
        std::ranges::find(in_scope_.rbegin(), in_scope_.rend(), name, &Instruction::name);
    Add({.op = Op::kShow, .shown = outer != in_scope_.rend() ? *outer : nullptr, .name = name});
  }
}

}  // namespace kiln::ir
