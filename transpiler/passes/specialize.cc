// Type inference over a whole target.
//
// Every result and block parameter starts as kNever and only rises, so a recursive function can
// prove its own result primitive. Nothing is rewritten until the types have settled.
#include <algorithm>
#include <deque>
#include <map>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/count_ranges.h"
#include "transpiler/passes/narrowing.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/ranking.h"
#include "transpiler/passes/versions.h"
#include "transpiler/tree/class_units.h"

namespace kiln::ir {
namespace {

class Specializer {
 public:
  void Run(Program& program) {
    for (Unit& unit : program.units) {
      for (Function* function : RankedFunctions(unit)) Admit(*function);
    }
    while (!queue_.empty()) {
      Function& function = *queue_.front();
      queue_.pop_front();
      Infer(function);
    }

    const std::vector<Function*> functions = program.Functions();
    for (Function* function : functions) Rewrite(*function);
    for (Function* function : functions) {
      if (function->result == ValueType::kNever) function->result = ValueType::kObject;
    }
    for (Function* function : functions) {
      if (function->guarded_version != nullptr) InsertGuard(*function);
    }
  }

 private:
  struct State {
    std::vector<ValueType> types;    // by instruction id
    std::vector<Function*> callees;  // likewise
    std::vector<Function*> callers;
    bool is_queued = false;
  };

  void Admit(Function& function) {
    const bool is_foreign = function.family != nullptr && function.family->unit == nullptr;
    if (is_foreign || states_.contains(&function)) return;
    State& state = states_[&function];
    state.types.resize(function.instruction_limit(), ValueType::kNever);
    state.callees.resize(function.instruction_limit());
    Enqueue(function);
    // Top-level code runs once, and is not worth a version.
    if (function.family == nullptr) return;
    if (!function.has_declared_result) function.result = ValueType::kNever;
    // Every copy of a class must define the same symbols.
    if (!IsClassUnit(function.family->ns_name)) versions_.AddGuardedVersion(function);
    if (function.guarded_version != nullptr) Admit(*function.guarded_version);
  }

  void Enqueue(Function& function) {
    if (!std::exchange(states_.at(&function).is_queued, true)) queue_.push_back(&function);
  }

  static ValueType TypeOf(const State& state, const Instruction* value) {
    return IsFloating(*value) ? value->type : state.types[value->id];
  }

  static std::vector<ValueType> OperandTypes(const State& state, const Instruction& instruction) {
    std::vector<ValueType> types;
    for (const Instruction* operand : instruction.operands) types.push_back(TypeOf(state, operand));
    return types;
  }

  void Infer(Function& function) {
    State& state = states_.at(&function);
    state.is_queued = false;
    for (const Instruction* parameter : function.entry()->parameters) {
      state.types[parameter->id] = parameter->type;
    }
    const ValueType old_result = function.result;
    for (bool changed = true; changed;) {
      changed = false;
      ForEachInstruction(function, [&](const Instruction& instruction) {
        state.types[instruction.id] = ResultOf(function, state, instruction);
        changed |= FlowAlongEdges(state, instruction);
        if (instruction.op == Op::kReturn && function.family && !function.has_declared_result) {
          function.result = Join(function.result, TypeOf(state, instruction.operands[0]));
        }
      });
    }
    if (function.result == old_result) return;
    for (Function* caller : state.callers) Enqueue(*caller);
  }

  static bool FlowAlongEdges(State& state, const Instruction& terminator) {
    bool changed = false;
    for (const Edge& edge : terminator.edges) {
      for (size_t i = 0; i < edge.target->parameters.size(); ++i) {
        const Instruction& parameter = *edge.target->parameters[i];
        ValueType arriving =
            terminator.op == Op::kTry ? ValueType::kObject : TypeOf(state, edge.arguments[i]);
        if (arriving != ValueType::kNever && IsPrimitiveType(parameter.type)) {
          arriving = parameter.type;
        }
        const ValueType joined = Join(state.types[parameter.id], arriving);
        changed |= std::exchange(state.types[parameter.id], joined) != joined;
      }
    }
    return changed;
  }

  ValueType ResultOf(Function& function, State& state, const Instruction& instruction) {
    const std::vector<ValueType> operands = OperandTypes(state, instruction);
    if (std::ranges::count(operands, ValueType::kNever) != 0) return ValueType::kNever;

    if (instruction.op == Op::kCall) {
      const Unit* unit = function.family != nullptr ? function.family->unit : nullptr;
      Function* callee = versions_.Choose(*instruction.callee, operands, unit);
      Admit(*callee);
      if (std::exchange(state.callees[instruction.id], callee) != callee &&
          states_.contains(callee)) {
        states_[callee].callers.push_back(&function);
      }
      return callee->result;
    }
    if (instruction.op == Op::kHostCall && instruction.type == ValueType::kObject) {
      const Instruction* range = WalkedRange(instruction);
      if (range != nullptr && IsCountable(*range, OperandTypes(state, *range))) {
        return ValueType::kLong;
      }
      const HostMember* narrowed = Narrow(*instruction.member, operands);
      if (narrowed != nullptr) return ValueTypeOf(narrowed->result);
    }
    return instruction.type;
  }

  void Rewrite(Function& function) {
    const State& state = states_.at(&function);
    for (Block* block : function.blocks) {
      for (Instruction* parameter : block->parameters) parameter->type = TypeOf(state, parameter);
      for (size_t i = 0; i < block->code.size(); ++i) {
        Instruction& instruction = *block->code[i];
        instruction.type = state.types[instruction.id];
        if (instruction.op != Op::kCall || state.callees[instruction.id] == nullptr) continue;
        instruction.callee = state.callees[instruction.id];
        if (instruction.type == ValueType::kNever) {
          // The callee always throws. Every other kNever lies beyond such a call.
          instruction.type = ValueType::kObject;
          block->code.resize(i + 1);
          block->code.push_back(function.NewInstruction({.op = Op::kUnreachable}));
          break;
        }
      }
    }
    OrderBlocks(function);
    NarrowOperations(function);
    CountRanges(function);
  }

  Versions versions_;
  std::map<const Function*, State> states_;
  std::deque<Function*> queue_;
};

}  // namespace

void Specialize(Program& program) { Specializer().Run(program); }

}  // namespace kiln::ir
