// Which functions get clones when there are too few for all.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "transpiler/ir/builder.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// Begins a function of one parameter.
Builder Define(Unit& unit, const std::string& name) {
  Family& family = unit.families.emplace_back();
  family.class_name = "test$" + name;
  family.unit = &unit;
  family.is_static = true;
  Function& function = *family.arities.emplace_back(std::make_unique<Function>());
  function.family = &family;
  function.parameter_types = {ValueType::kObject};
  function.NewParameter(function.NewBlock(nullptr), ValueType::kObject);
  return {function, function.entry(), 0};
}

// It calls its parameter, and then itself, so it cannot be inlined.
Function& DefineRepeater(Unit& unit) {
  Builder code = Define(unit, "repeater");
  Instruction* step = code.block->parameters[0];
  code.Add({.op = Op::kInvoke, .operands = {step, step}});
  code.Add({.op = Op::kReturn, .operands = {code.Call(code.function, nullptr, {step})}});
  return code.function;
}

// Defines a caller that gives the repeater a function of its own. Returns the call.
const Instruction* DefineCaller(Unit& unit, Function& repeater, const std::string& name) {
  Builder step = Define(unit, name + "_step");
  step.Add({.op = Op::kReturn, .operands = step.block->parameters});
  Builder code = Define(unit, name);
  Block* body = code.NewBlock();
  code.Jump(body);
  code.block = body;
  Instruction* call = code.Call(
      repeater, nullptr,
      {code.function.NewInstruction({.op = Op::kFunctionObject, .family = step.function.family})});
  if (name == "with_loop") code.Require(call, body);
  code.Add({.op = Op::kReturn, .operands = {call}});
  return call;
}

std::set<std::string> CallersWithClones(const std::vector<std::string>& names) {
  Program program;
  Unit& unit = program.units.emplace_back();
  Function& repeater = DefineRepeater(unit);
  std::map<std::string, const Instruction*> calls;
  for (const std::string& name : names) calls[name] = DefineCaller(unit, repeater, name);
  CloneFunctions(program);
  std::set<std::string> served;
  for (const auto& [name, call] : calls) {
    if (call->callee != &repeater) served.insert(name);
  }
  return served;
}

TEST(Ranking, GivesTheSameClonesInAnyOrderAndPrefersLoops) {
  std::vector<std::string> names;
  for (char letter = 'a'; letter <= 't'; ++letter) names.emplace_back(1, letter);
  names.emplace_back("with_loop");
  const std::set<std::string> served = CallersWithClones(names);
  EXPECT_LT(served.size(), names.size());
  EXPECT_THAT(served, testing::Contains("with_loop"));
  std::ranges::reverse(names);
  EXPECT_EQ(CallersWithClones(names), served);
}

}  // namespace
}  // namespace kiln::ir
