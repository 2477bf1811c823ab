// Speculation: arithmetic on the fields of maps and records, as if their layouts and types were
// known.
//
// Until a function first does something observable, it can start again unnoticed. In that opening,
// the functions that it calls are inlined, each map is checked once for all the keys read from it,
// and each number is checked for its likely type. A failed check starts again in a plain copy of
// the function. So the fast code never has to merge with slow code, and stays unboxed.
#include <algorithm>
#include <map>

#include "runtime/clojure/core/layout_site.h"
#include "runtime/core/collections/operations.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/portability.h"
#include "transpiler/passes/key_facts.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/splice.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxSize = 300;  // instructions, after inlining
constexpr size_t kMaxInlinedSize = 60;
constexpr int kMaxRounds = 4;
// Fewer numbers than this, read from maps, are not worth a second copy of a function.
constexpr size_t kMinNumbersRead = 3;

bool IsPlainLookUp(const Instruction& instruction) {
  return instruction.op == Op::kLookUp && instruction.operands.size() == 1;
}

// Marks, by id, the instructions that no path reaches through an effect or a loop. A call of a
// formula ends the opening unless it is about to be inlined, for it could reach a user's ILookup.
std::vector<bool> FindOpening(const Function& function, bool passes_formulas) {
  const auto incoming = IncomingEdges(function);
  std::vector<size_t> open_edges(function.block_limit());
  std::vector<bool> is_opening(function.instruction_limit());
  std::vector<bool> is_read(function.instruction_limit());
  ForEachInstruction(function, [&](const Instruction& user) {
    if (IsPlainLookUp(user)) is_read[user.operands[0]->id] = true;
  });

  for (const Block* block : function.blocks) {
    if (open_edges[block->id] != incoming[block->id].size()) continue;
    for (const Instruction* step : block->code) {
      const bool is_formula = passes_formulas && step->op == Op::kCall && IsFormula(*step->callee);
      const bool is_destructured =
          CallsMember(*step, Intrinsic::kMapToDestructure) && is_read[step->id];
      if (!IsRepeatable(*step) && !IsPlainLookUp(*step) && !is_destructured && !is_formula) break;
      is_opening[step->id] = true;
      for (const Edge& edge : step->edges) ++open_edges[edge.target->id];
    }
  }
  return is_opening;
}

// Marks, by id, the calls whose result is returned at once and that are given nothing made on the
// spot. Such a callee does as well by itself.
std::vector<bool> FindFinalCalls(const Function& function) {
  std::vector<bool> is_final(function.instruction_limit());
  for (const Block* block : function.blocks) {
    if (block->terminator()->op != Op::kReturn) continue;
    const Instruction& result = *block->terminator()->operands[0];
    is_final[result.id] = std::ranges::none_of(result.operands, [](const Instruction* argument) {
      return IsAggregate(*argument) || argument->op == Op::kCall;
    });
  }
  return is_final;
}

void InlineOpening(Function& function) {
  for (int round = 0; round < kMaxRounds; ++round) {
    const std::vector<bool> is_opening = FindOpening(function, true);
    const std::vector<bool> is_final = FindFinalCalls(function);
    size_t size = function.CodeSize();
    const auto fits = [&](const Instruction& call) {
      const Function* body = BodyToCopy(*call.callee, function.family->unit);
      if (!is_opening[call.id] || is_final[call.id] || body == nullptr) return false;
      const size_t callee_size = body->CodeSize();
      if (callee_size > kMaxInlinedSize || size + callee_size > kMaxSize) return false;
      size += callee_size;
      return true;
    };
    if (!InlineWhere(function, fits)) return;
    CleanUp(function);
  }
}

class Speculator {
 public:
  Speculator(Function& function, const KeyFacts& facts)
      : function_(function),
        facts_(facts),
        is_opening_(FindOpening(function, false)),
        dominators_(function),
        webs_(function) {
    ForEachOpening([&](const Block& /*block*/, const Instruction& step) {
      if (!IsPlainLookUp(step) || facts.EvidenceFor(step.constant) == nullptr) return;
      Evidence evidence = *facts.EvidenceFor(step.constant);
      evidence.boxed_operations = 0;
      if (webs_.Of(step).boxed_operations != 0) webs_.Of(step).Add(evidence);
    });
  }

  bool IsWorthwhile() {
    size_t numbers_read = 0;
    ForEachOpening([&](const Block& /*block*/, const Instruction& step) {
      if (IsPlainLookUp(step) && webs_.Of(step).Guess() != ValueType::kObject) ++numbers_read;
    });
    return numbers_read >= kMinNumbersRead && GroupLookUps();
  }

  void Rewrite(Function& fallback) {
    const std::vector<Block*> blocks = function_.blocks;
    Block* entry = function_.NewBlock(nullptr);
    Instructions parameters;
    for (const Instruction* parameter : blocks.front()->parameters) {
      parameters.push_back(function_.NewParameter(entry, parameter->type, parameter->name));
    }
    restart_ = function_.NewBlock(nullptr);
    Builder restart{function_, restart_, function_.line};
    Instruction* result = restart.Add(
        {.op = Op::kCall, .type = fallback.result, .operands = parameters, .callee = &fallback});
    restart.Add({.op = Op::kReturn, .operands = {result}});

    Builder start{function_, entry, function_.line};
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Evidence& evidence = webs_.Of(*blocks.front()->parameters[i]);
      if (parameters[i]->type == ValueType::kObject && evidence.boxed_operations != 0) {
        parameters[i] = Checked(start, parameters[i], evidence.Guess());
      }
    }
    start.Jump(blocks.front(), parameters);

    for (Block* block : blocks) RewriteBlock(*block);
    replacements_.ApplyTo(function_);
    MakeEntry(function_, entry);
    CleanUp(function_);
  }

 private:
  // The keys that are read from one map, after one check.
  struct Group {
    const Instruction* map;
    const Block* block;
    std::vector<Value> keys = {};
    Instruction* match = nullptr;
    std::vector<Instruction*> fields = {};  // those read so far, by key
    std::vector<const Block*> field_blocks = {};
  };

  template <typename Visit>
  void ForEachOpening(Visit visit) {
    for (const Block* block : function_.blocks) {
      for (const Instruction* step : block->code) {
        if (is_opening_[step->id]) visit(*block, *step);
      }
    }
  }

  // A key that only some paths read gets a check of its own, since other maps may lack it.
  bool GroupLookUps() {
    std::map<const Instruction*, const Instruction*> originals;
    ForEachOpening([&](const Block& block, const Instruction& step) {
      const bool is_destructured = CallsMember(step, Intrinsic::kMapToDestructure);
      if (!IsPlainLookUp(step) && !is_destructured) return;
      const Instruction* map = step.operands[0];
      if (originals.contains(map)) map = originals[map];
      if (is_destructured) originals[&step] = map;

      auto group = std::ranges::find_if(groups_, [&](const Group& known) {
        const bool has_key = std::ranges::count(known.keys, step.constant) != 0;
        return known.map == map &&
               (known.block == &block || (has_key && dominators_.Dominates(known.block, &block)));
      });
      if (group == groups_.end()) group = groups_.insert(groups_.end(), Group{map, &block});
      if (!is_destructured && std::ranges::count(group->keys, step.constant) == 0) {
        group->keys.push_back(step.constant);
      }
      group_of_[&step] = group - groups_.begin();
    });
    return std::ranges::all_of(groups_, [](const Group& group) {
      return !group.keys.empty() && group.keys.size() <= FieldIndices::kMaxKeys;
    });
  }

  Instruction* Checked(Builder& code, Instruction* value, ValueType guess) {
    if (guess == ValueType::kObject) return value;
    code.Require(code.Holds(value, guess), restart_);
    return code.Add({.op = Op::kUnbox, .type = guess, .operands = {value}, .name = value->name});
  }

  void RewriteBlock(Block& block) {
    Builder code{function_, &block, 0};
    for (Instruction* step : std::exchange(block.code, {})) {
      const auto grouped = group_of_.find(step);
      if (grouped == group_of_.end()) {
        code.block->code.push_back(step);
        continue;
      }
      code.line = step->line;
      Group& group = groups_[grouped->second];
      if (group.match == nullptr) Match(code, group, step->operands[0]);
      replacements_.Add(
          step, step->op == Op::kLookUp ? Field(code, group, *step, block) : step->operands[0]);
    }
  }

  void Match(Builder& code, Group& group, Instruction* map) {
    const std::vector<Value> places = facts_.LikelyPlaces(group.keys);
    if (!places.empty()) group.keys = places;
    group.match = code.Add({.op = places.empty() ? Op::kMatchLayout : Op::kMatchPlaces,
                            .type = ValueType::kBoolean,
                            .operands = {map},
                            .constant = Pin(NewVector(group.keys))});
    code.Require(group.match, restart_);
    group.fields.resize(group.keys.size());
    group.field_blocks.resize(group.keys.size());
  }

  Instruction* Field(Builder& code, Group& group, const Instruction& lookup, const Block& block) {
    const size_t index = std::ranges::find(group.keys, lookup.constant) - group.keys.begin();
    if (group.fields[index] != nullptr &&
        dominators_.Dominates(group.field_blocks[index], &block)) {
      return group.fields[index];
    }
    Instruction* field = code.Add({.op = Op::kGetField,
                                   .operands = {lookup.operands[0]},
                                   .index = index,
                                   .name = lookup.name});
    if (group.match->op == Op::kMatchLayout) {
      field->op = Op::kMatchedField;
      field->operands.push_back(group.match);
    }
    group.field_blocks[index] = &block;
    return group.fields[index] = Checked(code, field, webs_.Of(lookup).Guess());
  }

  Function& function_;
  const KeyFacts& facts_;
  std::vector<bool> is_opening_;
  Dominators dominators_;
  NumberWebs webs_;
  std::vector<Group> groups_;
  std::map<const Instruction*, size_t> group_of_;
  Replacements replacements_;
  Block* restart_ = nullptr;
};

}  // namespace

void Speculate(Program& program) {
  // Each is made from the plain bodies of its callees, so none is installed until all are made.
  std::deque<Function> fast_bodies;
  std::vector<Function*> originals;
  for (Unit& unit : program.units) {
    const KeyFacts facts(unit);
    if (facts.empty()) continue;
    for (Function* function : FunctionsOf(unit)) {
      if (function->family == nullptr || function->CodeSize() > kMaxSize) continue;
      Function& fast = fast_bodies.emplace_back();
      CopyFunction(*function, fast);
      InlineOpening(fast);
      Speculator speculator(fast, facts);
      if (!speculator.IsWorthwhile()) {
        fast_bodies.pop_back();
        continue;
      }
      // It seldom runs, so it is better small.
      Function& plain =
          function->before_inlining != nullptr ? *function->before_inlining : *function;
      Function& fallback = CloneInto(unit, plain, function->line);
      fallback.is_fallback = true;
      speculator.Rewrite(fallback);
      originals.push_back(function);
    }
  }
  for (size_t i = 0; i < originals.size(); ++i) {
    originals[i]->blocks.clear();
    CopyBlocks(fast_bodies[i], *originals[i], nullptr);
  }
}

}  // namespace kiln::ir
