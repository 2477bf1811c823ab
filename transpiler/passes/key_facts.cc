#include "transpiler/passes/key_facts.h"

#include <algorithm>

#include "runtime/core/collections/shape.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

std::vector<Value> FieldsOf(const Type* layout) {
  const Values names = static_cast<const Layout*>(layout)->field_names;
  return {names.begin(), names.end()};
}

}  // namespace

KeyFacts::KeyFacts(Unit& unit) {
  for (const Function* function : FunctionsOf(unit)) Gather(*function);
  for (const TypeDefinition& definition : unit.types) {
    if (definition.type->kind == TypeKind::kRecord) layouts_.push_back(FieldsOf(definition.type));
  }
}

void KeyFacts::Gather(const Function& function) {
  NumberWebs webs(function);
  ForEachInstruction(function, [&](Instruction& instruction) {
    ForEachUse(instruction, [&](const Instruction* value) {
      if (value->op == Op::kConstant && IsLiteralShape(TypeOf(value->constant))) {
        layouts_.push_back(FieldsOf(TypeOf(value->constant)));
      }
    });
    if (instruction.op == Op::kNewInstance && instruction.tested->kind == TypeKind::kRecord) {
      layouts_.push_back(FieldsOf(instruction.tested));
    }
    if (instruction.op == Op::kLookUp) {
      evidence_[instruction.constant.object].Add(webs.Of(instruction));
    }
    if (instruction.op != Op::kShapedMap) return;
    std::vector<Value>& keys = layouts_.emplace_back();
    for (const Instruction* value : instruction.operands) {
      Evidence& evidence =
          evidence_[keys.emplace_back(Nth(instruction.constant, std::ssize(keys))).object];
      evidence.Add(webs.Of(*value));
      evidence.of_double |= value->type == ValueType::kDouble;
    }
  });
}

const Evidence* KeyFacts::EvidenceFor(Value keyword) const {
  const auto found = evidence_.find(keyword.object);
  return found != evidence_.end() ? &found->second : nullptr;
}

std::vector<Value> KeyFacts::LikelyPlaces(const std::vector<Value>& keys) const {
  std::vector<Value> agreed;
  for (std::vector<Value> places : layouts_) {
    const auto is_other = [&](Value key) { return std::ranges::count(keys, key) == 0; };
    if (std::ranges::count_if(places, is_other) + keys.size() != places.size()) continue;
    std::ranges::replace_if(places, is_other, kNil);
    while (places.back().IsNil()) places.pop_back();
    if (!agreed.empty() && places != agreed) return {};
    agreed = std::move(places);
  }
  return agreed;
}

}  // namespace kiln::ir
