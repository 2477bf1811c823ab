#include "transpiler/passes/reduction_loops.h"

#include <algorithm>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/callables.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// Without an initial value, the first item takes its place, and an empty collection gives (f).
Instructions FirstState(Builder& code, const Instruction& reduction, Instruction* walk,
                        Block* after) {
  Instruction* zero = code.function.NewConstant(Fixnum(0));
  if (CallsMember(reduction, Intrinsic::kReduce)) return {reduction.operands[1], zero};

  Builder empty{code.function, code.NewBlock(), code.line};
  code.Require(code.Member(Intrinsic::kWalkHas, {walk, zero}), empty.block);
  empty.Jump(after, {empty.Add({.op = Op::kInvoke, .operands = {reduction.operands[0]}})});
  return {code.Member(Intrinsic::kWalkItem, {walk, zero}), code.function.NewConstant(Fixnum(1))};
}

void WriteLoop(Builder& code, const Instruction& reduction, Block* after) {
  Instruction* step = reduction.operands.front();
  Instruction* collection = reduction.operands.back();
  Function& function = code.function;

  Builder other{function, code.NewBlock(), code.line};
  code.Require(code.Member(Intrinsic::kReducesByWalking, {collection}), other.block);
  // Maps, eductions and the like go to the runtime.
  other.Jump(after, {other.Member(WithoutLoop(reduction), reduction.operands)});

  Instruction* walk = code.Member(Intrinsic::kStartWalk, {collection});
  Block* header = code.NewBlock();
  Instruction* total = function.NewParameter(header, ValueType::kObject, "total");
  Instruction* index = function.NewParameter(header, ValueType::kLong, "index");
  const Instructions first = FirstState(code, reduction, walk, after);
  code.Jump(header, first);

  code.block = header;
  Builder ended{function, code.NewBlock(), code.line};
  code.Require(code.Member(Intrinsic::kWalkHas, {walk, index}), ended.block)->is_guard = false;
  ended.Jump(after, {total});

  Instruction* item = code.Member(Intrinsic::kWalkItem, {walk, index});
  Instruction* result = code.Add({.op = Op::kInvoke, .operands = {step, total, item}});
  Builder stopped{function, code.NewBlock(), code.line};
  code.Require(code.Member(Intrinsic::kNot, {code.Member(Intrinsic::kIsReduced, {result})}),
               stopped.block);
  stopped.Jump(after, {stopped.Member(Intrinsic::kUnreduced, {result})});
  code.Jump(header, {result, code.Member(Intrinsic::kWrappingAddLong,
                                         {index, function.NewConstant(Fixnum(1))})});
}

bool IsWorthALoop(const Instruction& reduction) {
  if (!IsReduction(reduction)) return false;
  const Callable step = Describe(*reduction.operands[0]);
  if (step.family == nullptr || step.family->ArityFor(2) == nullptr) return false;
  // A stack of closures is too large to have twice. Its variant serves every kind of collection.
  return IsWalkable(*reduction.operands.back()) ||
         std::ranges::none_of(step.captures, KnowsCapture);
}

}  // namespace

bool LoopReductions(Function& function) { return ExpandWhere(function, IsWorthALoop, WriteLoop); }

}  // namespace kiln::ir
