#include "transpiler/ir/lower/lower.h"

#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "transpiler/ir/lower/function_builder.h"
#include "transpiler/tree/class_units.h"

namespace kiln::ir {
namespace {

// A form that only defines static data leaves nothing but its return.
bool DoesNothing(const Function& form) {
  return std::ranges::all_of(form.entry()->code, [](const Instruction* instruction) {
    return instruction->op == Op::kReturn || instruction->op == Op::kStop;
  });
}

}  // namespace

void LowerTarget(const AnalyzedTarget& target, LinkageSource& dependencies, Program& program) {
  for (const AnalyzedUnit* source : target.units) {
    Unit& unit = program.units.emplace_back();
    unit.source = source;
    unit.ns_name = ToUtf8(source->ns_name);
    unit.name = ToUtf8(source->name);
    unit.path = target.sources[source->source_index];
    unit.is_for_debugger = program.is_for_debugger;
    unit.is_for_coverage = target.is_for_coverage && !IsClassUnit(unit.ns_name);
  }

  Definitions definitions(target, dependencies, program);
  LocalFunctions local_functions;
  Counters counters(program);
  for (Unit& unit : program.units) {
    for (const ast::Node* form : unit.source->forms) {
      Function& function = unit.forms.emplace_back();
      FunctionBuilder(definitions, local_functions, counters, unit, function).LowerForm(*form);
      if (DoesNothing(function)) unit.forms.pop_back();
    }
  }
  while (const ast::Fn* fn = definitions.TakeUnloweredFn()) {
    const Family& family = *definitions.FamilyOf(*fn, program.units.front());
    for (size_t i = 0; i < fn->arities.size(); ++i) {
      family.arities[i]->has_declared_result |= IsClassUnit(family.ns_name);
      FunctionBuilder(definitions, local_functions, counters, *family.unit, *family.arities[i])
          .LowerArity(*fn, *fn->arities[i]);
    }
  }
}

}  // namespace kiln::ir
