// Inlines a small function into itself, which removes most of its calls.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// In instructions.
constexpr size_t kMaxOriginalSize = 24;
constexpr size_t kMaxNumericSize = 80;
constexpr size_t kMaxOtherSize = 60;

bool IsNumeric(const Function& function) {
  return IsPrimitiveType(function.result) &&
         std::ranges::any_of(function.parameter_types, IsPrimitiveType);
}

// Whether it calls nothing but itself, so that those calls are much of its cost.
bool IsLight(const Function& function) {
  bool is_light = true;
  ForEachInstruction(function, [&](const Instruction& step) {
    is_light &= step.callee == &function || !MayRunClojure(step);
  });
  return is_light;
}

}  // namespace

void UnrollRecursion(Function& function) {
  if (function.CodeSize() > kMaxOriginalSize || !CallsItself(function) || HasTry(function) ||
      !(IsNumeric(function) || IsLight(function))) {
    return;
  }
  const size_t max_size = IsNumeric(function) ? kMaxNumericSize : kMaxOtherSize;
  Function snapshot;
  CopyFunction(function, snapshot);
  for (bool has_grown = true; has_grown;) {
    Instructions calls;
    ForEachInstruction(function, [&](Instruction& call) {
      if (call.callee == &function) calls.push_back(&call);
    });
    if (function.CodeSize() + calls.size() * snapshot.CodeSize() > max_size) break;
    for (Instruction* call : calls) call->callee = &snapshot;
    has_grown =
        InlineWhere(function, [&](const Instruction& call) { return call.callee == &snapshot; });
  }
  CleanUp(function);
}

}  // namespace kiln::ir
