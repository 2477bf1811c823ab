#include "transpiler/ir/program.h"

#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/runtime_vars.h"

namespace kiln::ir {

std::vector<Function*> FunctionsOf(Unit& unit) {
  std::vector<Function*> functions;
  for (Family& family : unit.families) {
    if (family.is_pruned) continue;
    for (const auto& arity : family.arities) {
      functions.push_back(arity.get());
      for (const auto& version : arity->versions) functions.push_back(version.get());
    }
  }
  for (Function& form : unit.forms) functions.push_back(&form);
  return functions;
}

std::vector<Function*> Program::Functions() {
  std::vector<Function*> functions;
  for (Unit& unit : units) {
    for (Function* function : FunctionsOf(unit)) functions.push_back(function);
  }
  return functions;
}

const char* RuntimeVarSymbol(const Var* var) {
#define KILN_CORE_VAR(symbol, name, flags, root) \
  if (var == &symbol) return #symbol;
#include "runtime/dynamic/runtime_vars.def"
#undef KILN_CORE_VAR
  return nullptr;
}

std::string QualifiedName(const Var* var) { return ToUtf8(var->ns_name) + "/" + ToUtf8(var->name); }

}  // namespace kiln::ir
