// Lets go of each reference at its last use, as the JVM's compiler clears locals, so that walking a
// lazy sequence does not keep its head.
//
// The collector scans registers and stacks conservatively, and the C++ compiler leaves a dead value
// in a callee-saved register for as long as it likes. So a value that outlives a call is held in a
// stack slot instead, and the slot is cleared. That is needed only if something long may follow.
#include <algorithm>
#include <map>

#include "transpiler/ir/class_facts.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/liveness.h"
#include "transpiler/passes/narrowing.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/possible_heads.h"
#include "transpiler/tree/class_units.h"

namespace kiln::ir {
namespace {

// Whether the C++ for this instruction may make a call, and so saves what is live across it.
bool MakesCall(const Instruction& instruction) {
  if (instruction.op == Op::kBox) return instruction.operands[0]->type == ValueType::kLong;
  // Such a cast calls only to throw.
  const bool tests_class = instruction.op == Op::kCast || instruction.op == Op::kCastReceiver ||
                           instruction.op == Op::kInstanceOf;
  if (tests_class && IsTestedInLine(instruction.tested)) return false;
  using enum Intrinsic;
  return CallingOf(instruction.op) != Calling::kNothing &&
         !CallsAny(instruction, {kWalkItem, kIsNil, kNot, kToBoolean, kIdentical, kIsReduced,
                                 kUnreduced, kIsMap, kIsSeq, kIsSet, kIsVector});
}

// The C++ compiler may put off a test such as `nil?` until its answer is wanted, and keep the
// tested value in a register meanwhile. So an answer that outlives a walk is held, which forces the
// test.
void HoldAnswers(const Function& function) {
  const auto answer_in = [](Instruction* value) {
    if (value->op == Op::kBox) value = value->operands[0];
    const bool is_variable = !IsFloating(*value) && value->op != Op::kMatchLayout;
    return value->type == ValueType::kBoolean && is_variable ? value : nullptr;
  };
  std::vector<bool> is_answer(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    ForEachUse(user,
               [&](Instruction* value) { is_answer[value->id] = answer_in(value) != nullptr; });
  });
  // A test of a type reads memory, so one that is branched on at once cannot be put off.
  for (const Block* block : function.blocks) {
    const Instruction& last = *block->terminator();
    const Instruction* test = block->code.size() > 1 ? block->code.end()[-2] : &last;
    if (last.op == Op::kBranch && last.operands[0] == test &&
        (test->op == Op::kInstanceOf || test->op == Op::kHasType)) {
      is_answer[test->id] = false;
    }
  }
  const Liveness liveness(function, is_answer);
  for (const Block* block : function.blocks) {
    ValueSet live = liveness.AtEnd(*block);
    for (auto user = block->code.rbegin(); user != block->code.rend(); ++user) {
      live.Erase(**user);
      if (MayWalk(**user)) {
        live.ForEachId([&](size_t id) { answer_in(liveness.ValueWith(id))->is_held = true; });
      }
      ForEachUse(**user, [&](const Instruction* value) {
        if (is_answer[value->id]) live.Insert(*value);
      });
    }
  }
}

class Releaser {
 public:
  explicit Releaser(Function& function)
      : function_(function),
        is_head_(FindPossibleHeads(function)),
        liveness_(function, is_head_),
        outlives_call_(function.instruction_limit()),
        runs_long_from_(function.block_limit()) {}

  void Run() {
    FindLongPaths();
    NoteStackParameters();
    for (const Block* block : function_.blocks) FindSurvivors(*block);
    const auto incoming = IncomingEdges(function_);
    std::vector<std::pair<Block*, Instructions>> prologues;
    for (Block* block : std::vector(function_.blocks)) {
      const ValueSet live = liveness_.AtEnd(*block);
      std::vector<Edge>& edges = block->terminator()->edges;
      std::vector<Instructions> releases;
      releases.reserve(edges.size());
      for (const Edge& edge : edges) releases.push_back(ReleasesOnEdge(live, edge));
      // Splitting an edge moves its arguments out of the block, and they are last uses too.
      ReleaseInBlock(*block);
      for (size_t i = 0; i < edges.size(); ++i) {
        if (releases[i].empty()) continue;
        if (incoming[edges[i].target->id].size() > 1) Split(edges[i], block->region);
        prologues.emplace_back(edges[i].target, std::move(releases[i]));
      }
    }
    for (const auto& [block, releases] : prologues) {
      block->code.insert(block->code.begin(), releases.begin(), releases.end());
    }
    OrderBlocks(function_);
  }

 private:
  bool RunsLongAfter(const Block& block) const {
    return block.region != nullptr ||
           std::ranges::any_of(block.terminator()->edges,
                               [&](const Edge& edge) { return runs_long_from_[edge.target->id]; });
  }

  void FindLongPaths() {
    for (bool changed = true; changed;) {
      changed = false;
      for (auto block = function_.blocks.rbegin(); block != function_.blocks.rend(); ++block) {
        if (runs_long_from_[(*block)->id]) continue;
        const auto is_long = [](const Instruction* value) { return MayRunClojure(*value); };
        if (RunsLongAfter(**block) || std::ranges::any_of((*block)->code, is_long)) {
          runs_long_from_[(*block)->id] = changed = true;
        }
      }
    }
  }

  // The caller's copy of a parameter that comes on the stack lasts for the whole call. Clang makes
  // that copy the slot of a parameter that is held, so a release clears it.
  void NoteStackParameters() {
    constexpr size_t kFewestArgumentRegisters = 6;
    const Instructions& parameters = function_.entry()->parameters;
    for (size_t i = kFewestArgumentRegisters; i < parameters.size(); ++i) {
      if (is_head_[parameters[i]->id]) NoteSurvivor(*parameters[i]);
    }
  }

  void FindSurvivors(const Block& block) {
    ValueSet unproven = liveness_.AtEnd(block).Without(survivors_);  // live, and past no call yet
    for (auto user = block.code.rbegin(); user != block.code.rend(); ++user) {
      unproven.Erase(**user);
      if (IsShownObject(**user)) NoteSurvivor(**user);
      if (MakesCall(**user)) {
        unproven.ForEachId([&](size_t id) { NoteSurvivor(*liveness_.ValueWith(id)); });
        unproven = {};
      }
      // What goes into a new object waits for the allocation.
      const bool allocates = (EffectOf((*user)->op) == Effect::kPure && MakesCall(**user)) ||
                             (*user)->op == Op::kMap || (*user)->op == Op::kSet;
      ForEachUse(**user, [&](const Instruction* value) {
        if (!is_head_[value->id]) return;
        if (allocates) NoteSurvivor(*value);
        if (!outlives_call_[value->id]) unproven.Insert(*value);
      });
    }
  }

  void NoteSurvivor(const Instruction& value) {
    outlives_call_[value.id] = true;
    survivors_.Insert(value);
  }

  Instruction* Release(Instruction* value, int line) {
    value->is_held = outlives_call_[value->id];
    return function_.NewInstruction(
        {.op = Op::kRelease, .operands = {value}, .name = value->name, .line = line});
  }

  Instructions ReleasesOnEdge(const ValueSet& live, const Edge& edge) {
    const Block& target = *edge.target;
    Instructions releases;
    if (!runs_long_from_[target.id]) return releases;
    live.Without(liveness_.AtStart(target)).ForEachId([&](size_t id) {
      Instruction* value = liveness_.ValueWith(id);
      if (outlives_call_[id] && std::ranges::count(edge.arguments, value) == 0) {
        releases.push_back(Release(value, 0));
      }
    });
    return releases;
  }

  void Split(Edge& edge, const Region* region) {
    Block* block = function_.NewBlock(region);
    block->code = {function_.NewInstruction({.op = Op::kJump, .edges = {edge}})};
    edge = {block};
  }

  void ReleaseInBlock(Block& block) {
    ValueSet live = liveness_.AtEnd(block);
    bool runs_long = RunsLongAfter(block);
    Instructions reversed;
    for (auto next = block.code.rbegin(); next != block.code.rend(); ++next) {
      Instruction& user = **next;
      const bool is_unused = !live.Erase(user);
      if (is_unused && runs_long && IsShownObject(user)) reversed.push_back(Release(&user, 0));
      runs_long |= MayRunClojure(user);
      reversed.push_back(&user);

      ValueSet dying;
      ForEachUse(user, [&](Instruction* value) {
        if (value->id < is_head_.size() && is_head_[value->id] && live.Insert(*value)) {
          dying.Insert(*value);
        }
      });
      std::map<const Instruction*, Instruction*> last_copies;
      dying.ForEachId([&](size_t id) {
        Instruction* value = liveness_.ValueWith(id);
        if (runs_long && (outlives_call_[id] || LingersInResultRegister(*value, user))) {
          last_copies[value] = reversed.emplace_back(Release(value, user.line));
        }
      });
      ForEachUse(user, [&](Instruction*& use) {
        if (const auto copy = last_copies.find(use); copy != last_copies.end()) use = copy->second;
      });
    }
    block.code.assign(reversed.rbegin(), reversed.rend());
  }

  // A callee may push that register to align its frame.
  static bool LingersInResultRegister(const Instruction& value, const Instruction& user) {
    const bool is_result =
        MayRunClojure(value) || value.op == Op::kVector || value.op == Op::kRestArguments;
    return is_result && MayRunClojure(user);
  }

  Function& function_;
  std::vector<bool> is_head_;
  Liveness liveness_;
  std::vector<bool> outlives_call_;
  ValueSet survivors_;  // the same values
  std::vector<bool> runs_long_from_;
};

}  // namespace

void ReleaseReferences(Function& function) {
  // Java does not clear its locals either.
  if (function.family != nullptr && IsClassUnit(function.family->ns_name)) return;
  HoldAnswers(function);
  Releaser(function).Run();
}

}  // namespace kiln::ir
