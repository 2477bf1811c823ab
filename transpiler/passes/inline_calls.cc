// Inlining, and cloning a higher-order function for the functions that it is given. Each feeds the
// other, so they alternate. Callees go first, so a function is measured in its final form.
#include <algorithm>
#include <map>
#include <set>

#include "transpiler/ir/edn.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// Sizes, in instructions.
constexpr size_t kAlwaysInlined = 12;
constexpr size_t kInlinedForGain = 40;   // where that removes an allocation or an unknown call
constexpr size_t kInlinedClosure = 150;  // a closure whose one use is this call
constexpr size_t kMaxCaller = 600;
constexpr size_t kMaxCloned = 300;

constexpr size_t kMaxClones = 8;  // of one function in one unit
constexpr int kMaxRounds = 4;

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

// The functions that a call passes for parameters that the callee calls; empty if there are none.
std::vector<Family*> FunctionArguments(const Instruction& call) {
  if (std::ranges::none_of(call.operands, [](auto* value) { return KnownFunction(*value); })) {
    return {};
  }
  const std::vector<bool> is_called = FindCalledParameters(*call.callee);
  std::vector<Family*> functions(call.operands.size());
  for (size_t i = 0; i < functions.size(); ++i) {
    if (is_called[i]) functions[i] = KnownFunction(*call.operands[i]);
  }
  return std::ranges::any_of(functions, std::identity()) ? functions : std::vector<Family*>();
}

// Whether inlining would let an aggregate that is only read go unmade.
bool RemovesAggregate(const Instruction& call, const std::vector<Uses>& caller_uses) {
  const Function& callee = *call.callee;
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

bool IsWorthInlining(const Instruction& call, const std::vector<Uses>& uses) {
  const Function& callee = *call.callee;
  const size_t size = callee.CodeSize();
  if (HasTry(callee) || CallsItself(callee)) return false;
  if (size <= kAlwaysInlined) return true;
  if (!callee.family->is_static && call.operands[0]->op == Op::kClosure) {
    return uses[call.operands[0]->id].count == 1 && size <= kInlinedClosure;
  }
  return size <= kInlinedForGain && !HasLoop(callee) &&
         (!FunctionArguments(call).empty() || RemovesAggregate(call, uses));
}

class Inliner {
 public:
  void Finish(Function& function) {
    CheckStack();
    const bool is_own = function.family == nullptr || function.family->unit != nullptr;
    if (!is_own || !started_.insert(&function).second) return;
    in_progress_.insert(&function);
    CleanUp(function);
    // Top-level code runs once, so it is better small.
    for (int round = 0; function.family != nullptr && round < kMaxRounds; ++round) {
      if (!InlineOnce(function)) break;
      CleanUp(function);
    }
    if (function.family != nullptr) CloneCallees(function);
    in_progress_.erase(&function);
  }

 private:
  bool IsAvailable(Function& callee, const Unit* unit) {
    Finish(callee);
    return !in_progress_.contains(&callee) && CanCopy(callee, unit);
  }

  bool InlineOnce(Function& caller) {
    const std::vector<Uses> uses = CountUses(caller);
    size_t size = caller.CodeSize();
    return InlineWhere(caller, [&](const Instruction& call) {
      if (!IsAvailable(*call.callee, caller.family->unit) || !IsWorthInlining(call, uses)) {
        return false;
      }
      // A call and a return weigh as much as the smallest bodies.
      size += call.callee->CodeSize() - std::min<size_t>(2, call.callee->CodeSize());
      return size <= kMaxCaller || call.callee->CodeSize() <= 2;
    });
  }

  void CloneCallees(const Function& caller) {
    Unit& unit = *caller.family->unit;
    ForEachInstruction(caller, [&](Instruction& call) {
      if (call.op != Op::kCall || call.callee->family->is_clone) return;
      if (!IsAvailable(*call.callee, &unit) || call.callee->CodeSize() > kMaxCloned) return;
      const std::vector<Family*> functions = FunctionArguments(call);
      if (functions.empty()) return;

      auto& clones = clones_[{call.callee, &unit}];
      if (!clones.contains(functions)) {
        if (clones.size() == kMaxClones) return;
        Function& clone = CloneInto(unit, *call.callee, call.line);
        for (size_t i = 0; i < functions.size(); ++i) {
          clone.entry()->parameters[i]->family = functions[i];
        }
        clones[functions] = &clone;
        Finish(clone);
      }
      call.callee = clones.at(functions);
    });
  }

  std::set<const Function*> started_;
  std::set<const Function*> in_progress_;
  std::map<std::pair<Function*, Unit*>, std::map<std::vector<Family*>, Function*>> clones_;
};

// The bodies that another target could make use of.
bool IsWorthExporting(const Function& function) {
  const size_t size = function.CodeSize();
  if (size <= kAlwaysInlined || (size <= kInlinedForGain && IsFormula(function))) return true;
  return size <= kMaxCloned && std::ranges::any_of(FindCalledParameters(function), std::identity());
}

}  // namespace

void InlineCalls(Program& program) {
  Inliner inliner;
  for (Function* function : program.Functions()) {
    inliner.Finish(*function);
    const bool is_linked = function->family != nullptr && function->family->is_linked;
    if (is_linked && IsPortable(*function) && IsWorthExporting(*function)) {
      program.exported_bodies[function] = PrintBody(*function);
    }
  }
}

}  // namespace kiln::ir
