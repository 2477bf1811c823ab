#include "transpiler/passes/possible_heads.h"

#include <algorithm>
#include <map>
#include <optional>

#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// How many of the first operands of this instruction are used as no sequence could be.
size_t CountScalarOperands(const Instruction& user) {
  if (user.op != Op::kHostCall) return user.op == Op::kUnbox ? 1 : 0;
  if (IsArithmetic(*user.member)) return user.operands.size();
  const bool is_inert_method = IsInert(*user.member) && user.member->kind == MemberKind::kMethod;
  return is_inert_method || AccessesArray(*user.member) ? 1 : 0;
}

bool CallsFallback(const Instruction& user) {
  return user.op == Op::kCall && user.callee->is_fallback;
}

// A value that is used as a scalar is no head, unless a path without such a use passes it on.
void RuleOutScalars(const Function& function, std::vector<bool>& is_head) {
  std::map<const Instruction*, std::vector<const Block*>> scalar_uses;
  for (const Block* block : function.blocks) {
    for (const Instruction* user : block->code) {
      for (size_t i = 0; i < CountScalarOperands(*user); ++i) {
        if (is_head[user->operands[i]->id]) scalar_uses[user->operands[i]].push_back(block);
      }
    }
  }
  for (const auto& [value, blocks] : scalar_uses) is_head[value->id] = false;

  const Dominators dominators(function);
  for (const Block* block : function.blocks) {
    const auto precedes = [&](const Block* use) { return dominators.Dominates(use, block); };
    for (const Instruction* user : block->code) {
      if (!MayWalk(*user)) continue;
      for (const Instruction* value : user->operands) {
        const auto uses = scalar_uses.find(value);
        if (uses == scalar_uses.end() || std::ranges::any_of(uses->second, precedes)) continue;
        is_head[value->id] = true;
        scalar_uses.erase(uses);
      }
    }
  }
}

// Looks into the functions of the same unit that this one calls, as far as `depth`.
bool HasWalk(const Function& function, int depth) {
  bool has_walk = false;
  ForEachInstruction(function, [&](const Instruction& user) {
    if (has_walk || !MayWalk(user)) return;
    const bool is_in_sight = depth > 0 && user.op == Op::kCall && function.family != nullptr &&
                             user.callee->family->unit == function.family->unit;
    has_walk = !is_in_sight || HasWalk(*user.callee, depth - 1);
  });
  return has_walk;
}

// Holding the maps of speculated arithmetic would slow it by a quarter. So such a map counts only
// if the function may walk, and passes on the map or something from it that may be a head.
void RuleOutMapsOfNumbers(const Function& function, std::vector<bool>& is_head) {
  constexpr int kCallsDeep = 2;
  std::vector<bool> is_matched(function.instruction_limit());
  std::vector<bool> is_passed_on(function.instruction_limit());
  std::optional<bool> has_walk;
  const auto decide = [&](const Instruction& value) {
    if (!is_matched[value.id]) return;
    if (!has_walk) has_walk = HasWalk(function, kCallsDeep);
    if (!*has_walk || !is_passed_on[value.id]) is_head[value.id] = false;
  };
  // Backwards, so that a value comes after all its uses.
  for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
    for (auto next = (*block)->code.rbegin(); next != (*block)->code.rend(); ++next) {
      Instruction& user = **next;
      decide(user);
      const bool reads_field = user.op == Op::kMatchedField || user.op == Op::kGetField;
      if (user.op == Op::kMatchLayout || user.op == Op::kMatchPlaces) {
        is_matched[user.operands[0]->id] = true;
      } else if (reads_field ? is_head[user.id] : !CallsFallback(user)) {
        ForEachUse(user, [&](const Instruction* value) { is_passed_on[value->id] = true; });
      }
    }
    for (const Instruction* parameter : (*block)->parameters) decide(*parameter);
  }
}

}  // namespace

bool MayWalk(const Instruction& user) { return MayRunClojure(user) && !CallsFallback(user); }

std::vector<bool> FindPossibleHeads(const Function& function) {
  std::vector<bool> is_head(function.instruction_limit());
  for (const Block* block : function.blocks) {
    for (const Instruction* value : block->parameters) {
      is_head[value->id] = value->type == ValueType::kObject;
    }
    for (const Instruction* value : block->code) {
      // A var's value stays reachable through the var, and a method through its type.
      is_head[value->id] = value->type == ValueType::kObject && value->op != Op::kBox &&
                           value->op != Op::kReadVar && value->op != Op::kLiteral &&
                           value->op != Op::kMethodAt &&
                           EffectOf(value->op) != Effect::kTerminator &&
                           (value->op != Op::kHostCall || !IsArithmetic(*value->member));
    }
  }
  RuleOutScalars(function, is_head);
  RuleOutMapsOfNumbers(function, is_head);
  ForEachInstruction(function, [&](const Instruction& value) {
    if (IsShownObject(value)) is_head[value.id] = true;
  });
  return is_head;
}

}  // namespace kiln::ir
