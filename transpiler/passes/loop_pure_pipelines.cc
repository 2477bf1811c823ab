// Makes one loop of a fused pipeline whose functions only compute. All that a program could then
// see of its chunks is which exception comes first, or one from an item past an early end. So on
// any exception or early end, the loop is abandoned and the stages run from the start, unnoticed.
#include <algorithm>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/callables.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

bool IsPureFunction(const Instruction& value, size_t arity) {
  const Family* family = KnownFunction(value);
  const Function* function = family != nullptr ? family->ArityFor(arity) : nullptr;
  return function != nullptr && OnlyComputes(*function);
}

bool IsPureStage(const Instruction& stage) {
  return CallsAny(stage,
                  {Intrinsic::kFusedMap, Intrinsic::kFusedFilter, Intrinsic::kFusedRemove}) &&
         IsPureFunction(*stage.operands[0], 1);
}

// Those that feed a consumer, the first first.
Instructions PureStages(const Instruction& consumer) {
  Instructions stages;
  for (Instruction* stage = consumer.operands.back(); IsPureStage(*stage);
       stage = stage->operands[1]) {
    stages.insert(stages.begin(), stage);
  }
  return stages;
}

bool IsPurePipeline(const Instruction& consumer) {
  if (!CallsMember(consumer, Intrinsic::kCount) &&
      !(IsReduction(consumer) && IsPureFunction(*consumer.operands[0], 2))) {
    return false;
  }
  const Instructions stages = PureStages(consumer);
  return !stages.empty() && !IsStage(*stages.front()->operands[1]);
}

class LoopWriter {
 public:
  LoopWriter(Builder& code, const Instruction& consumer, Block* after)
      : code_(code), consumer_(consumer), after_(after), stages_(PureStages(consumer)) {}

  void Write() {
    Instruction* source = stages_.front()->operands[1];
    WriteStaged(source);
    code_.Require(code_.Member(Intrinsic::kCanWalkAgain, {source}), staged_);
    EnterTry();
    walk_ = code_.Member(Intrinsic::kStartWalk, {source});

    Instructions state = {Number(0), Number(0)};
    if (CallsMember(consumer_, Intrinsic::kReduce)) state[1] = consumer_.operands[1];
    if (CallsMember(consumer_, Intrinsic::kReduceFromFirst)) state = FindFirstItem();
    Turn turn = StartTurn(state);
    Instruction* total = turn.next_state[1];
    if (CallsMember(consumer_, Intrinsic::kCount)) {
      turn.ended.Jump(after_, {turn.ended.Member(Intrinsic::kLongToInt, {total})});
      turn.next_state[1] = code_.Member(Intrinsic::kWrappingAddLong, {total, Number(1)});
    } else {
      turn.ended.Jump(after_, {total});
      turn.next_state[1] = Invoke({consumer_.operands[0], total, turn.item});
      code_.Require(code_.Member(Intrinsic::kNot,
                                 {code_.Member(Intrinsic::kIsReduced, {turn.next_state[1]})}),
                    staged_);
    }
    code_.Jump(turn.header, turn.next_state);
  }

 private:
  // A turn of a loop whose state is the index and then anything else, up to where an item has
  // passed every stage. `ended` is where the source has run out.
  struct Turn {
    Block* header;
    Builder ended;
    Instructions next_state;
    Instruction* item;
  };

  Instruction* Number(int64_t number) { return code_.function.NewConstant(Fixnum(number)); }
  Instruction* Invoke(Instructions operands) {
    return code_.Add({.op = Op::kInvoke, .operands = std::move(operands)});
  }

  // The stages are made afresh here, so that the loop does not pay for them.
  void WriteStaged(Instruction* collection) {
    Builder code{code_.function, staged_ = code_.NewBlock(), code_.line};
    for (const Instruction* stage : stages_) {
      collection = code.Member(*stage->member, {stage->operands[0], collection});
    }
    Instruction consumer = consumer_;
    consumer.operands.back() = collection;
    if (IsReduction(consumer)) consumer.member = &WithoutLoop(consumer);
    code.Jump(after_, {code.Add(std::move(consumer))});
  }

  void EnterTry() {
    Builder handler{code_.function, code_.NewBlock(), code_.line};
    code_.function.NewParameter(handler.block, ValueType::kObject, "exception");
    handler.Jump(staged_);
    Block* body = code_.function.NewBlock(code_.function.NewRegion(code_.block->region));
    code_.Add({.op = Op::kTry, .edges = {{body}, {handler.block}}});
    code_.block = body;
  }

  Turn StartTurn(const Instructions& state) {
    Turn turn{code_.NewBlock(), {code_.function, code_.NewBlock(), code_.line}};
    Instruction* index = code_.function.NewParameter(turn.header, ValueType::kLong, "index");
    if (state.size() > 1) code_.function.NewParameter(turn.header, ValueType::kObject, "total");
    code_.Jump(turn.header, state);
    code_.block = turn.header;
    code_.Require(code_.Member(Intrinsic::kWalkHas, {walk_, index}), turn.ended.block)->is_guard =
        false;
    turn.item = code_.Member(Intrinsic::kWalkItem, {walk_, index});
    turn.next_state = turn.header->parameters;
    turn.next_state[0] = code_.Member(Intrinsic::kWrappingAddLong, {index, Number(1)});

    for (const Instruction* stage : stages_) {
      Instruction* result = Invoke({stage->operands[0], turn.item});
      if (CallsMember(*stage, Intrinsic::kFusedMap)) {
        turn.item = result;
        continue;
      }
      Builder dropped{code_.function, code_.NewBlock(), code_.line};
      dropped.Jump(turn.header, turn.next_state);
      Instruction* test = code_.Require(result, dropped.block);
      test->is_guard = false;
      if (CallsMember(*stage, Intrinsic::kFusedRemove)) std::swap(test->edges[0], test->edges[1]);
    }
    return turn;
  }

  // Without an initial value, the first item takes its place.
  Instructions FindFirstItem() {
    Turn turn = StartTurn({Number(0)});
    turn.ended.Jump(staged_);
    return {turn.next_state[0], turn.item};
  }

  Builder& code_;
  const Instruction& consumer_;
  Block* after_;
  Instructions stages_;
  Block* staged_ = nullptr;
  Instruction* walk_ = nullptr;
};

}  // namespace

void LoopPurePipelines(Function& function) {
  // Each loop holds its functions once more, so a large function gets none.
  constexpr size_t kMaxFunctionSize = 150;
  if (function.family == nullptr || function.CodeSize() > kMaxFunctionSize) return;
  const auto write = [](Builder& code, const Instruction& consumer, Block* after) {
    LoopWriter(code, consumer, after).Write();
  };
  if (ExpandWhere(function, IsPurePipeline, write)) CleanUp(function);
}

}  // namespace kiln::ir
