// Inlines a small numeric function into itself, which removes most of its calls.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// In instructions.
constexpr size_t kMaxOriginalSize = 24;
constexpr size_t kMaxUnrolledSize = 80;

}  // namespace

void UnrollRecursion(Function& function) {
  if (function.CodeSize() > kMaxOriginalSize || !CallsItself(function) || HasTry(function) ||
      !IsPrimitiveType(function.result) ||
      std::ranges::none_of(function.parameter_types, IsPrimitiveType)) {
    return;
  }
  Function snapshot;
  CopyFunction(function, snapshot);
  for (bool has_grown = true; has_grown;) {
    Instructions calls;
    ForEachInstruction(function, [&](Instruction& call) {
      if (call.callee == &function) calls.push_back(&call);
    });
    if (function.CodeSize() + calls.size() * snapshot.CodeSize() > kMaxUnrolledSize) break;
    for (Instruction* call : calls) call->callee = &snapshot;
    has_grown =
        InlineWhere(function, [&](const Instruction& call) { return call.callee == &snapshot; });
  }
  CleanUp(function);
}

}  // namespace kiln::ir
