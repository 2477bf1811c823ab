// Fusion. A lazy seq that nothing sees but one reduction need not exist: its producer becomes a
// stage of runtime/collections/pipeline.cc, which keeps its laziness and its chunks.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

struct Producer {
  std::string_view function;  // of clojure.core, with two arguments
  std::string_view stage;
};
constexpr Producer kProducers[] = {
    {"map", "FusedMap"},       {"map-indexed", "FusedMapIndexed"},
    {"keep", "FusedKeep"},     {"keep-indexed", "FusedKeepIndexed"},
    {"filter", "FusedFilter"}, {"remove", "FusedRemove"},
    {"take", "FusedTake"},     {"take-while", "FusedTakeWhile"},
    {"mapcat", "FusedMapcat"},
};

// These do nothing with their last argument but reduce it, once.
struct Consumer {
  std::string_view function;
  size_t arity;
};
constexpr Consumer kConsumers[] = {
    {"reduce", 2}, {"reduce", 3},  {"transduce", 3},   {"transduce", 4}, {"into", 2}, {"into", 3},
    {"mapv", 2},   {"filterv", 2}, {"frequencies", 1}, {"group-by", 2},  {"run!", 2}, {"set", 1},
};

bool CallsCore(const Instruction& call, std::string_view function, size_t arity) {
  return call.op == Op::kCall && call.operands.size() == arity && !call.callee->is_variadic &&
         call.callee->family->ns_name == "clojure.core" &&
         call.callee->family->var_name == function;
}

bool IsConsumer(const Instruction& call) {
  return std::ranges::any_of(kConsumers, [&](const Consumer& consumer) {
    return CallsCore(call, consumer.function, consumer.arity);
  });
}

}  // namespace

void FuseSequences(Function& function) {
  std::vector<size_t> uses(function.instruction_limit());
  std::vector<const Block*> homes(function.instruction_limit());
  for (const Block* block : function.blocks) {
    for (Instruction* user : block->code) {
      homes[user->id] = block;
      ForEachUse(*user, [&](const Instruction* value) { ++uses[value->id]; });
    }
  }

  const bool has_loop = HasLoop(function);
  ForEachInstruction(function, [&](const Instruction& consumer) {
    if (!IsConsumer(consumer)) return;
    for (Instruction* call = consumer.operands.back();; call = call->operands.back()) {
      const auto* producer = std::ranges::find_if(
          kProducers, [&](const Producer& known) { return CallsCore(*call, known.function, 2); });
      // A consumer in another block could be in a loop, and so want the seq again.
      const bool is_consumed_once =
          uses[call->id] == 1 && (!has_loop || homes[call->id] == homes[consumer.id]);
      if (producer == std::end(kProducers) || !is_consumed_once) break;
      call->op = Op::kHostCall;
      call->callee = nullptr;
      call->member = FindMemberBySymbol(producer->stage);
    }
  });
}

}  // namespace kiln::ir
