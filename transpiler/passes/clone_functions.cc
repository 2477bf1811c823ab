// Clones higher-order code for the functions that it is given. A function is cloned for its known
// arguments, and a closure for its known captures, so a stack of transducers becomes one function.
// Callers go first, since it is they that know.
#include <algorithm>
#include <deque>
#include <map>

#include "transpiler/ir/graph.h"
#include "transpiler/ir/portability.h"
#include "transpiler/passes/callables.h"
#include "transpiler/passes/inlining.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/ranking.h"
#include "transpiler/passes/reduction_loops.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// A unit may grow by this many instructions, and by this share of its own.
constexpr int64_t kAllowance = 1500;
constexpr int64_t kShareDivisor = 2;

constexpr size_t kMaxClones = 12;  // of one function in one unit
constexpr int kMaxRounds = 4;      // and so how deep reductions may nest

// Whether the known ones among these functions are so cheap that calling them is much of their
// cost. With any other, a lazy seq costs far more for its cells than for its calls.
bool AreTrifles(const std::vector<Callable>& functions) {
  const auto is_trifle = [](const auto& arity) {
    bool calls = arity->blocks.empty();
    ForEachInstruction(*arity, [&](const Instruction& step) { calls |= MayRunClojure(step); });
    return !calls || arity->is_variadic;
  };
  return std::ranges::all_of(functions, [&](const Callable& function) {
    return function.family == nullptr || std::ranges::all_of(function.family->arities, is_trifle);
  });
}

bool RunsOnce(const Function& arity) {
  return std::ranges::count(arity.entry()->code, Op::kDropCaptures, &Instruction::op) != 0;
}

// A thunk runs again if it throws, so it must not drop a capture that its clone takes for granted.
void KeepKnownCaptures(Function& clone) {
  const Instructions& code = clone.entry()->code;
  const auto drop = std::ranges::find(code, Op::kDropCaptures, &Instruction::op);
  if (drop == code.end()) return;
  for (Instruction* value : std::ranges::subrange(code.begin(), drop)) {
    if (value->op == Op::kCapture && Describe(*value).family != nullptr) {
      (*drop)->operands.push_back(value);
    }
  }
}

// Whether an instruction calls an arity of its first operand, a closure.
bool CallsClosure(const Instruction& call) {
  return call.op == Op::kCall && !call.callee->family->is_static;
}

// How many calls in a closure's arity would become direct.
size_t CountKnownCalls(const Function& arity, const Callable& closure) {
  const std::vector<bool> is_called = FindCalledValues(arity);
  size_t count = 0;
  ForEachInstruction(arity, [&](const Instruction& user) {
    for (const Instruction* operand : user.operands) {
      if (operand->op != Op::kCapture || operand->operands[0] != arity.entry()->parameters[0] ||
          !is_called[operand->id]) {
        continue;
      }
      const Callable& given = closure.captures[operand->index];
      bool gains = given.family != nullptr;
      if (operand == user.operands[0] && user.op == Op::kInvoke) {
        gains = gains && given.family->ArityFor(user.operands.size() - 1) != nullptr;
      } else if (operand == user.operands[0] && CallsClosure(user)) {
        gains = KnowsCapture(given);
      }
      count += gains ? 1 : 0;
    }
  });
  return count;
}

// For each value: whether code that was not cloned for it is likely to call it.
std::vector<bool> FindEscapes(const Function& function) {
  std::vector<bool> escapes(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    if (user.op == Op::kClosure || user.op == Op::kCapture ||
        CallsAny(user, {Intrinsic::kReduceUnwalked, Intrinsic::kReduceUnwalkedFromFirst})) {
      return;
    }
    ForEachUse(user, [&](Instruction*& value) {
      if (!CallsClosure(user) || &value != user.operands.data()) escapes[value->id] = true;
    });
  });
  return escapes;
}

class Cloner {
 public:
  explicit Cloner(Unit& unit) : unit_(unit) {
    for (Function* function : RankedFunctions(unit)) {
      // Top-level code runs once.
      if (function->family == nullptr) continue;
      queue_.push_back(function);
      budget_ += static_cast<int64_t>(function->CodeSize());
    }
    budget_ = kAllowance + budget_ / kShareDivisor;
  }

  void Run() {
    while (!queue_.empty()) {
      Function& function = *queue_.front();
      queue_.pop_front();
      // A clone has been paid for, and is of no use until it has been cleaned up.
      if (budget_ > 0 || function.source != nullptr) Open(function);
      CloneCallees(function);
      CloneClosures(function);
    }
  }

 private:
  // Brings known functions and the code that calls them together.
  void Open(Function& function) {
    if (function.source != nullptr) CleanUp(function);
    if (function.source == nullptr && !MentionsFunction(function)) return;
    const size_t size = function.CodeSize();
    for (int round = 0; round < kMaxRounds; ++round) {
      InlineInto(function, budget_ > 0 ? Appetite::kClosureMakers : Appetite::kSmallBodies,
                 [](Function& /*callee*/) { return true; });
      if (budget_ <= 0 || !LoopReductions(function)) break;
      CleanUp(function);
    }
    budget_ -= static_cast<int64_t>(function.CodeSize()) - static_cast<int64_t>(size);
  }

  static bool MentionsFunction(const Function& function) {
    const auto calls_maker = [](const Block* block) {
      return std::ranges::any_of(block->code, [](const Instruction* call) {
        return call->op == Op::kCall && ReturnsFunction(*call->callee);
      });
    };
    return PassesFunction(function) || std::ranges::any_of(function.blocks, calls_maker);
  }

  // Null if the budget does not allow another.
  Function* CloneFor(Function& source, const std::vector<Callable>& arguments, int line,
                     bool may_add = true) {
    auto& clones = clones_[&source];
    const auto made = std::ranges::find(clones, arguments, &Clone::arguments);
    if (made != clones.end()) return made->function;
    const Function* body = BodyToCopy(source, &unit_);
    if (!may_add || body == nullptr || body->CodeSize() > kMaxClonedSize || budget_ <= 0 ||
        clones.size() == kMaxClones) {
      return nullptr;
    }
    budget_ -= static_cast<int64_t>(body->CodeSize());

    Function& clone = CloneInto(unit_, source, line);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i].family == nullptr) continue;
      clone.entry()->parameters[i]->known = std::make_shared<Callable>(arguments[i]);
    }
    KeepKnownCaptures(clone);
    clones.push_back({arguments, &clone});
    // Next, so that the budget finishes one pipeline before it starts another.
    queue_.push_front(&clone);
    return &clone;
  }

  void CloneCallees(const Function& caller) {
    ForEachInstruction(caller, [&](Instruction& call) {
      if (call.op != Op::kCall) return;
      const std::vector<Callable> arguments = FunctionArguments(call);
      Function& source = SourceOf(*call.callee);
      const Function* body = BodyToCopy(source, &unit_);
      if (arguments.empty() || body == nullptr) return;
      if (ReturnsFunction(*body) || (MakesLazySeq(*body) && !AreTrifles(arguments))) return;
      // A recursion that wraps its function each time round would want clones without end.
      const bool may_add = caller.source != &source;
      if (Function* clone = CloneFor(source, arguments, call.line, may_add)) call.callee = clone;
    });
  }

  // The arity that gains most from what a closure has captured, or null if none gains.
  Function* BestArity(const Callable& closure) const {
    Function* best = nullptr;
    std::pair<size_t, size_t> best_gain = {1, 0};
    for (const auto& arity : closure.family->arities) {
      const Function* body = BodyToCopy(*arity, &unit_);
      if (body == nullptr || (arity->is_variadic && best != nullptr) || ReturnsFunction(*body) ||
          (RunsOnce(*body) && !AreTrifles(closure.captures))) {
        continue;
      }
      const std::pair gain = {CountKnownCalls(*body, closure), body->CodeSize()};
      // Of equals, such as the arities of a `comp`, one without arguments is the least likely.
      const bool beats_thunk = gain == best_gain && best != nullptr && ArityOf(*best) == 0;
      if (gain <= best_gain && !beats_thunk) continue;
      best = arity.get();
      best_gain = gain;
    }
    return best;
  }

  void CloneClosures(const Function& function) {
    const std::vector<bool> escapes = FindEscapes(function);
    ForEachInstruction(function, [&](Instruction& closure) {
      if (closure.op != Op::kClosure || !escapes[closure.id]) return;
      const Callable callable = Describe(closure);
      Function* arity = KnowsCapture(callable) ? BestArity(callable) : nullptr;
      if (arity == nullptr) return;
      std::vector<Callable> arguments(arity->parameter_types.size());
      arguments[0] = callable;
      if (Function* clone = CloneFor(*arity, arguments, closure.line)) closure.variant = clone;
    });
  }

  struct Clone {
    std::vector<Callable> arguments;
    Function* function;
  };

  Unit& unit_;
  int64_t budget_ = 0;
  std::deque<Function*> queue_;
  std::map<const Function*, std::vector<Clone>> clones_;
};

}  // namespace

void CloneFunctions(Program& program) {
  for (Unit& unit : program.units) Cloner(unit).Run();
}

}  // namespace kiln::ir
