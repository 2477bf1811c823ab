#include "transpiler/passes/inlining.h"

#include <algorithm>

#include "transpiler/ir/class_facts.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/portability.h"
#include "transpiler/passes/callables.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// Sizes, in instructions.
constexpr size_t kAlwaysInlined = 12;
constexpr size_t kInlinedForGain = 40;   // where that removes an allocation or an unknown call
constexpr size_t kInlinedMethod = 56;    // of a class, where a loop calls it
constexpr size_t kInlinedClosure = 150;  // a closure whose one use is this call
constexpr size_t kMaxCaller = 600;

// Each transducer of a stack takes a few rounds to come apart.
constexpr int kMaxRounds = 32;

struct Uses {
  size_t count = 0;
  size_t reads_of_parts = 0;
};

std::vector<Uses> CountUses(const Function& function) {
  std::vector<Uses> uses(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    ForEachUse(user, [&](const Instruction* value) { ++uses[value->id].count; });
    if (ReadsPart(user)) ++uses[user.operands[0]->id].reads_of_parts;
  });
  return uses;
}

// Whether inlining would let an aggregate that is only read go unmade.
bool RemovesAggregate(const Instruction& call, const Function& callee,
                      const std::vector<Uses>& caller_uses) {
  const auto is_only_read = [](const Uses& uses) {
    return uses.count != 0 && uses.count == uses.reads_of_parts;
  };
  const auto returns_aggregate = [](const Block* block) {
    const Instruction& exit = *block->terminator();
    return exit.op != Op::kReturn || IsAggregate(*exit.operands[0]);
  };
  if (is_only_read(caller_uses[call.id]) && std::ranges::all_of(callee.blocks, returns_aggregate)) {
    return true;
  }
  const std::vector<Uses> callee_uses = CountUses(callee);
  for (size_t i = 0; i < call.operands.size(); ++i) {
    if (IsAggregate(*call.operands[i]) && caller_uses[call.operands[i]->id].count == 1 &&
        is_only_read(callee_uses[callee.entry()->parameters[i]->id])) {
      return true;
    }
  }
  return false;
}

// Loops call such a method for each item, and most of it is checks that they have made already.
bool IsShortMethod(const Function& function) {
  return function.CodeSize() <= kInlinedMethod && ActsOnClassInstance(function) &&
         !HasLoop(function) && !HasTry(function) && !PassesFunction(function);
}

// By id: whether an instruction lies between the start of a loop and a jump back to it.
std::vector<bool> FindRepeated(const Function& function) {
  std::vector<bool> is_repeated(function.instruction_limit());
  std::vector<size_t> order(function.block_limit());
  for (size_t i = 0; i < function.blocks.size(); ++i) order[function.blocks[i]->id] = i;
  size_t loop_start = function.blocks.size();
  for (size_t i = function.blocks.size(); i-- > 0;) {
    const Block& block = *function.blocks[i];
    for (const Edge& edge : block.terminator()->edges) {
      loop_start = std::min(loop_start, order[edge.target->id]);
    }
    for (const Instruction* instruction : block.code)
      is_repeated[instruction->id] = loop_start <= i;
  }
  return is_repeated;
}

size_t TimesInside(const Line& line, const Family* family) {
  if (line.inlining == nullptr) return 0;
  return TimesInside(line.inlining->call, family) + (line.inlining->family == family ? 1 : 0);
}

// Whether the call lies in a copy of its own callee, so that inlining could go on for ever. Another
// unit's function may be nested in itself once, as `mapv` often is. So may a closure without limit,
// if it did not make the next one: a stack of transducers has many of one form.
bool IsRecursion(const Function& caller, const Instruction& call) {
  const Family* family = call.callee->family;
  if (!family->is_static && KnowsCapture(Describe(*call.operands[0]))) {
    return TimesInside(call.operands[0]->line, family) != 0;
  }
  // One arity often calls another.
  const size_t allowed = family->arities.size() + (family->unit == caller.family->unit ? 0 : 1);
  return TimesInside(call.line, family) >= allowed;
}

class Round {
 public:
  Round(Function& caller, Appetite appetite)
      : caller_(caller),
        appetite_(appetite),
        uses_(CountUses(caller)),
        is_repeated_(FindRepeated(caller)),
        size_(caller.CodeSize()) {
    if (appetite == Appetite::kClosureMakers) is_called_ = FindCalledValues(caller);
  }

  bool Admit(const Instruction& call) {
    const Function* body = BodyToCopy(*call.callee, caller_.family->unit);
    if (body == nullptr || call.callee == &caller_ || !IsWorthInlining(call, *body) ||
        IsRecursion(caller_, call)) {
      return false;
    }
    // A call and a return weigh as much as the smallest bodies.
    size_ += body->CodeSize() - std::min<size_t>(2, body->CodeSize());
    return size_ <= kMaxCaller || body->CodeSize() <= 2;
  }

 private:
  bool IsWorthInlining(const Instruction& call, const Function& body) const {
    const size_t size = body.CodeSize();
    if (size > kInlinedClosure || HasTry(body) || Calls(body, *call.callee)) return false;
    if (ServesException(body)) return false;
    if (!body.family->is_static && call.operands[0]->op == Op::kClosure &&
        uses_[call.operands[0]->id].count == 1) {
      return true;
    }
    if (is_repeated_[call.id] && IsShortMethod(body)) return true;
    if (size > kInlinedForGain) return false;
    if (appetite_ == Appetite::kClosureMakers && is_called_[call.id] && ReturnsFunction(body)) {
      return true;
    }
    // Such a body is larger than it looks: cloning will make loops and variants of it.
    const bool needs_gain = PassesFunction(body);
    if (needs_gain && (appetite_ != Appetite::kClosureMakers || MakesLazySeq(body))) return false;
    if (size <= kAlwaysInlined && !needs_gain) return true;
    return !HasLoop(body) &&
           (!FunctionArguments(call).empty() || RemovesAggregate(call, body, uses_));
  }

  Function& caller_;
  Appetite appetite_;
  std::vector<Uses> uses_;
  std::vector<bool> is_repeated_;
  std::vector<bool> is_called_;
  size_t size_;
};

}  // namespace

void InlineInto(Function& caller, Appetite appetite,
                const std::function<bool(Function& callee)>& is_ready) {
  for (int rounds = 0; rounds < kMaxRounds; ++rounds) {
    Round round(caller, appetite);
    const auto wants = [&](const Instruction& call) {
      return is_ready(*call.callee) && round.Admit(call);
    };
    if (!InlineWhere(caller, wants)) return;
    CleanUp(caller);
  }
}

bool IsWorthExporting(const Function& function) {
  const size_t size = function.CodeSize();
  if (size > kMaxClonedSize || ServesException(function)) return false;
  if (std::ranges::any_of(FindCalledParameters(function), std::identity())) return true;
  if (IsShortMethod(function)) return true;
  if (size > kInlinedForGain) return false;
  if (PassesFunction(function)) return ReturnsFunction(function);
  return size <= kAlwaysInlined || IsFormula(function) || !function.family->is_static;
}

}  // namespace kiln::ir
