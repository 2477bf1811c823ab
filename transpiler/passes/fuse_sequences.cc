// Fusion. A lazy seq that nothing sees but one consumer need not exist: its producer becomes a
// stage of runtime/clojure/core/pipeline.cc, which keeps its laziness and its chunks. Producers and
// consumers say so where they are defined (ir/fusion.h).
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

class Fuser {
 public:
  explicit Fuser(const Function& function)
      : function_(function),
        uses_(function.instruction_limit()),
        homes_(function.instruction_limit()),
        has_loop_(HasLoop(function)) {
    for (const Block* block : function.blocks) {
      for (Instruction* user : block->code) {
        homes_[user->id] = block;
        ForEachUse(*user, [&](const Instruction* value) { ++uses_[value->id]; });
      }
    }
  }

  void FuseArguments() const {
    ForEachInstruction(function_, [&](const Instruction& call) {
      if (CallsAny(call, {Intrinsic::kStartWalk, Intrinsic::kCount, Intrinsic::kFirst,
                          Intrinsic::kNth, Intrinsic::kNthOr, Intrinsic::kStrOfAll})) {
        FuseInto(call, 0);
      }
      if (CallsMember(call, Intrinsic::kSortCollectionBy)) FuseInto(call, call.operands.size() - 1);
      if (call.op != Op::kCall) return;
      const Fusion& declared = call.callee->fusion;
      if (declared.walked && declared.stage.empty())
        FuseInto(call, *declared.walked, declared.except_stage);
    });
  }

 private:
  // Fuses the producer of one of the consumer's operands, and the producers that feed that one.
  void FuseInto(const Instruction& consumer, size_t operand,
                std::string_view except_stage = {}) const {
    for (Instruction* call = consumer.operands[operand]; call->op == Op::kCall;) {
      const Fusion& declared = call->callee->fusion;
      // A consumer in another block could be in a loop, and so want the seq again.
      const bool is_consumed_once =
          uses_[call->id] == 1 && (!has_loop_ || homes_[call->id] == homes_[consumer.id]);
      if (declared.stage.empty() || declared.stage == except_stage || !is_consumed_once) return;
      call->op = Op::kHostCall;
      call->callee = nullptr;
      call->member = FindStage(declared.stage, call->operands.size());
      if (declared.results_walked) FuseResultsOf(*call->operands[*declared.results_walked]);
      if (!declared.walked) return;
      except_stage = declared.except_stage;
      call = call->operands[*declared.walked];
    }
  }

  void FuseResultsOf(const Instruction& mapper) const {
    if (mapper.op == Op::kClosure && uses_[mapper.id] == 1 && mapper.family->arities.size() == 1) {
      Fuser(*mapper.family->arities[0]).FuseResults();
    }
  }

  // Of a closure that only a stage calls, unless it calls or passes on itself.
  void FuseResults() const {
    const Instruction* self = function_.entry()->parameters[0];
    const auto captures =
        std::ranges::count(function_.entry()->code, Op::kCapture, &Instruction::op);
    if (uses_[self->id] != static_cast<size_t>(captures)) return;
    for (const Block* block : function_.blocks) {
      if (block->terminator()->op == Op::kReturn) FuseInto(*block->terminator(), 0);
    }
  }

  const Function& function_;
  std::vector<size_t> uses_;
  std::vector<const Block*> homes_;
  bool has_loop_;
};

}  // namespace

void FuseSequences(Function& function) { Fuser(function).FuseArguments(); }

}  // namespace kiln::ir
