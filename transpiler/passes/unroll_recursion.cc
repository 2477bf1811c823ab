// Inlines a small numeric function into itself once, which removes the calls of its base case.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxUnrolledSize = 24;  // instructions

}  // namespace

void UnrollRecursion(Function& function) {
  if (function.CodeSize() > kMaxUnrolledSize || !CallsItself(function) || HasTry(function) ||
      !IsPrimitiveType(function.result) ||
      std::ranges::none_of(function.parameter_types, IsPrimitiveType)) {
    return;
  }
  Function snapshot;
  CopyFunction(function, snapshot);
  ForEachInstruction(function, [&](Instruction& call) {
    if (call.callee == &function) call.callee = &snapshot;
  });
  InlineWhere(function, [&](const Instruction& call) { return call.callee == &snapshot; });
  CleanUp(function);
}

}  // namespace kiln::ir
