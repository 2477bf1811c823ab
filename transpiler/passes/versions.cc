#include "transpiler/passes/versions.h"

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/splice.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxVersionedSize = 400;  // instructions
constexpr size_t kMaxVersions = 4;         // besides those that guards add

Function* FindVersion(Function& general, const std::vector<ValueType>& types) {
  if (types == general.parameter_types) return &general;
  for (const auto& version : general.versions) {
    if (version->parameter_types == types) return version.get();
  }
  return nullptr;
}

Function* MakeVersion(Function& general, const std::vector<ValueType>& types) {
  Function& version = *general.versions.emplace_back(std::make_unique<Function>());
  CopyFunction(general, version);
  version.general = &general;
  version.parameter_types = types;
  for (size_t i = 0; i < types.size(); ++i) version.entry()->parameters[i]->type = types[i];
  return &version;
}

bool Accepts(const Function& version, std::span<const ValueType> arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ValueType wanted = version.parameter_types[i];
    if (wanted != version.general->parameter_types[i] && wanted != arguments[i]) return false;
  }
  return true;
}

bool IsVersionedType(ValueType type) {
  return type == ValueType::kLong || type == ValueType::kInt || type == ValueType::kDouble;
}

}  // namespace

const std::vector<ParameterUsage>& Versions::UsageOf(const Function& general) {
  const auto [entry, is_new] = usage_.try_emplace(&general, general.parameter_types.size());
  if (is_new && general.CodeSize() <= kMaxVersionedSize && !general.is_fallback)
    entry->second = FindParameterUsage(general);
  return entry->second;
}

Function* Versions::Choose(Function& general, std::span<const ValueType> arguments,
                           const Unit* caller) {
  if (caller != nullptr && general.family->unit == caller) {
    std::vector<ValueType> types = general.parameter_types;
    for (size_t i = 0; i < types.size(); ++i) {
      if (UsageOf(general)[i].gains_from_type && IsVersionedType(arguments[i])) {
        types[i] = arguments[i];
      }
    }
    if (Function* version = FindVersion(general, types)) return version;
    if (general.versions.size() < kMaxVersions) return MakeVersion(general, types);
  }
  Function* exported = general.guarded_version;
  return exported != nullptr && Accepts(*exported, arguments) ? exported : &general;
}

void Versions::AddGuardedVersion(Function& function) {
  Function& general = function.general != nullptr ? *function.general : function;
  std::vector<ValueType> types = function.parameter_types;
  for (size_t i = 0; i < types.size(); ++i) {
    const ValueType guess = UsageOf(general)[i].guess;
    if (guess == ValueType::kObject) continue;
    if (types[i] == ValueType::kObject) types[i] = guess;
    // A known type that contradicts one guess discredits the others.
    if (!SameRepresentation(types[i], guess)) return;
  }
  if (types == function.parameter_types) return;
  Function* version = FindVersion(general, types);
  function.guarded_version = version != nullptr ? version : MakeVersion(general, types);
}

void InsertGuard(Function& function) {
  Function& version = *function.guarded_version;
  Block* const body = function.entry();
  Block* const entry = function.NewBlock(nullptr);
  Block* const fallback = function.NewBlock(nullptr);
  Builder code{function, entry, function.line};
  Instructions arguments;
  for (size_t i = 0; i < body->parameters.size(); ++i) {
    Instruction* parameter =
        function.NewParameter(entry, function.parameter_types[i], body->parameters[i]->name);
    arguments.push_back(parameter);
    const ValueType wanted = version.parameter_types[i];
    if (wanted != parameter->type) code.Require(code.Holds(parameter, wanted), fallback);
  }
  Instruction* result = code.Add(
      {.op = Op::kCall, .type = version.result, .operands = arguments, .callee = &version});
  code.Add({.op = Op::kReturn, .operands = {result}});
  code.block = fallback;
  code.Jump(body, arguments);
  MakeEntry(function, entry);
}

}  // namespace kiln::ir
