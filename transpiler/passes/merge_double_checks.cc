// Speculation checks that each number it reads is a Double. But any other value reads as a NaN, and
// a NaN runs through arithmetic, so one test of a result vouches for all that went into it. A true
// NaN then fails the test too, which only sends the call to the plain copy of the function.
#include <algorithm>
#include <map>
#include <set>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// An operand that is still boxed may throw, which must not come before a restart.
bool PassesNanOn(const Instruction& operation) {
  using enum Intrinsic;
  return CallsAny(operation, {kAddDouble, kSubtractDouble, kMultiplyDouble, kDivideDouble,
                              kNegateDouble, kAbsDouble, kMathSqrt}) &&
         !ConversionMayThrow(operation);
}

// The block that starts the call again, if the terminator is a guard that may go there; else null.
Block* RestartOf(const Instruction& terminator) {
  if (terminator.op != Op::kBranch) return nullptr;
  Block* otherwise = terminator.edges[1].target;
  const Function* callee = otherwise->code.front()->callee;
  return callee != nullptr && callee->is_fallback ? otherwise : nullptr;
}

// What a straight run of code has yet to check.
struct Debt {
  Block* restart = nullptr;
  Instructions to_test;
  std::set<const Instruction*> unproven;  // those, and what they were computed from

  bool Taints(const Instruction& user) const {
    return std::ranges::any_of(user.operands,
                               [&](auto* value) { return unproven.contains(value); });
  }
};

class Merger {
 public:
  explicit Merger(Function& function) : function_(function), incoming_(IncomingEdges(function)) {}

  void Run() {
    for (Block* block : std::vector(function_.blocks)) {
      Debt debt = std::move(debts_[block]);
      Builder code{function_, block, 0};
      for (Instruction* step : std::exchange(block->code, {})) {
        if (!Defer(*step, debt)) Settle(code, debt);
        code.block->code.push_back(step);
      }
    }
    OrderBlocks(function_);
  }

 private:
  // Returns whether the checks can wait until after this instruction.
  bool Defer(Instruction& step, Debt& debt) {
    if (guessed_.contains(&step) || (PassesNanOn(step) && debt.Taints(step))) {
      for (Instruction* operand : step.operands) std::erase(debt.to_test, operand);
      debt.to_test.push_back(&step);
      debt.unproven.insert(&step);
      return true;
    }
    if (debt.Taints(step)) return false;
    Block* restart = RestartOf(step);
    if (restart == nullptr) return EffectOf(step.op) == Effect::kPure || PassesNanOn(step);

    Block* next = step.edges[0].target;
    if (incoming_[next->id].size() != 1 || (debt.restart != nullptr && debt.restart != restart)) {
      return false;
    }
    DropDoubleCheck(step, *next->code.front());
    debt.restart = restart;
    debts_[next] = std::move(debt);
    return true;
  }

  void DropDoubleCheck(Instruction& guard, Instruction& unbox) {
    const Instruction& test = *guard.operands[0];
    if (test.op != Op::kHolds || test.tested != &kDoubleType || unbox.op != Op::kUnbox ||
        unbox.type != ValueType::kDouble || unbox.operands != test.operands) {
      return;
    }
    guard.op = Op::kJump;
    guard.operands.clear();
    guard.edges.pop_back();
    unbox.op = Op::kHostCall;
    unbox.member = &MemberOf(Intrinsic::kDoubleOrNan);
    guessed_.insert(&unbox);
  }

  static void Settle(Builder& code, Debt& debt) {
    for (Instruction* value : debt.to_test) {
      code.line = value->line;
      code.Require(code.Member(Intrinsic::kIsNotNan, {value}), debt.restart);
    }
    debt = {};
  }

  Function& function_;
  std::vector<std::vector<Edge*>> incoming_;
  std::map<const Block*, Debt> debts_;
  std::set<const Instruction*> guessed_;
};

}  // namespace

void MergeDoubleChecks(Function& function) {
  const auto has_restart = [](const Block* block) { return RestartOf(*block->terminator()); };
  if (std::ranges::none_of(function.blocks, has_restart)) return;
  Merger(function).Run();
  CleanUp(function);
}

}  // namespace kiln::ir
