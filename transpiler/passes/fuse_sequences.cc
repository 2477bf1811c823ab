// Fusion. A lazy seq that nothing sees but one consumer need not exist: its producer becomes a
// stage of runtime/collections/pipeline.cc, which keeps its laziness and its chunks.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// What a producer consumes in turn.
enum class Input : uint8_t { kLastArgument, kLastArgumentAndResults, kNone };

struct Producer {
  std::string_view function;  // of clojure.core
  std::string_view stage;
  Input input = Input::kLastArgument;
  size_t arity = 2;
};
constexpr Producer kProducers[] = {
    {"map", "FusedMap"},
    {"map", "FusedMap2", Input::kNone, 3},
    {"map", "FusedMap3", Input::kNone, 4},
    {"map-indexed", "FusedMapIndexed"},
    {"keep", "FusedKeep"},
    {"keep-indexed", "FusedKeepIndexed"},
    {"filter", "FusedFilter"},
    {"remove", "FusedRemove"},
    {"take", "FusedTake"},
    {"take-while", "FusedTakeWhile"},
    {"mapcat", "FusedMapcat", Input::kLastArgumentAndResults},
    {"iterate", "FusedIterate", Input::kNone},
    {"range", "FusedNaturals", Input::kNone, 0},
    {"-for-items", "FusedForItems"},
    {"-for-groups", "FusedForGroups", Input::kLastArgumentAndResults},
};

// These do nothing with their last argument but reduce it or walk it, once.
struct Consumer {
  std::string_view function;
  size_t arity;
  std::string_view ns_name = "clojure.core";
};
constexpr Consumer kConsumers[] = {
    {"reduce", 2},
    {"reduce", 3},
    {"transduce", 3},
    {"transduce", 4},
    {"into", 2},
    {"into", 3},
    {"mapv", 2},
    {"filterv", 2},
    {"frequencies", 1},
    {"group-by", 2},
    {"run!", 2},
    {"set", 1},
    {"vec", 1},
    {"zipmap", 2},
    {"sort", 1},
    {"sort", 2},
    {"sort-by", 2},
    {"sort-by", 3},
    {"some", 2},
    {"every?", 2},
    {"not-any?", 2},
    {"not-every?", 2},
    {"join", 1, "clojure.string"},
    {"join", 2, "clojure.string"},
};

bool Calls(const Instruction& call, const Consumer& callee) {
  return call.op == Op::kCall && call.operands.size() == callee.arity &&
         !call.callee->is_variadic && call.callee->family->ns_name == callee.ns_name &&
         call.callee->family->var_name == callee.function;
}

bool IsConsumer(const Instruction& call) {
  return CallsMember(call, "StartWalk") || CallsMember(call, "Count") ||
         std::ranges::any_of(kConsumers, [&](const Consumer& known) { return Calls(call, known); });
}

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
      if (IsConsumer(call)) FuseInto(call);
    });
  }

 private:
  void FuseInto(const Instruction& consumer) const {
    // `zipmap` moves past its last item. A stage would compute the next, which `iterate` does not.
    if (Calls(consumer, {"zipmap", 2}) && Calls(*consumer.operands.back(), {"iterate", 2})) return;
    for (Instruction* call = consumer.operands.back();; call = call->operands.back()) {
      const auto* producer = std::ranges::find_if(kProducers, [&](const Producer& known) {
        return Calls(*call, {known.function, known.arity});
      });
      // A consumer in another block could be in a loop, and so want the seq again.
      const bool is_consumed_once =
          uses_[call->id] == 1 && (!has_loop_ || homes_[call->id] == homes_[consumer.id]);
      if (producer == std::end(kProducers) || !is_consumed_once) return;
      call->op = Op::kHostCall;
      call->callee = nullptr;
      call->member = FindMemberBySymbol(producer->stage);
      if (producer->input == Input::kNone) return;
      const Instruction& mapper = *call->operands[0];
      if (producer->input == Input::kLastArgumentAndResults && mapper.op == Op::kClosure &&
          uses_[mapper.id] == 1 && mapper.family->arities.size() == 1) {
        Fuser(*mapper.family->arities[0]).FuseResults();
      }
    }
  }

  // Of a closure that only a stage calls, unless it calls or passes on itself.
  void FuseResults() const {
    const Instruction* self = function_.entry()->parameters[0];
    const auto captures =
        std::ranges::count(function_.entry()->code, Op::kCapture, &Instruction::op);
    if (uses_[self->id] != static_cast<size_t>(captures)) return;
    for (const Block* block : function_.blocks) {
      if (block->terminator()->op == Op::kReturn) FuseInto(*block->terminator());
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
