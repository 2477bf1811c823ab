// The registry, gathered from a program's tables, and the bindings that loading a file makes.
#include "runtime/core/state/registry.h"

#include <algorithm>
#include <vector>

#include "runtime/core/collections/operations.h"
#include "runtime/core/program_tables.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/loading.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

KILN_READ_PROGRAM_TABLES(units, const CompiledUnit*)

Span<const CompiledUnit*> CompiledUnits() {
  if (units_tables().size == 1) return units_tables()[0];
  static const auto& merged = *[] {
    auto* units = new std::vector<const CompiledUnit*>;
    for (const Span<const CompiledUnit*> table : units_tables()) {
      for (const CompiledUnit* unit : table) {
        if (std::find(units->begin(), units->end(), unit) == units->end()) units->push_back(unit);
      }
    }
    return units;
  }();
  return merged;
}

FileBindings::FileBindings(Value ns, Value file, Value unchecked_math) {
  const Value bindings[] = {
      &var_ns,       ns, &var_file, file, &var_warn_on_reflection, kFalse, &var_unchecked_math,
      unchecked_math};
  PushBindings(NewArrayMap(bindings));
}

FileBindings::~FileBindings() { PopBindings(); }

void RunTopLevelForms(const char* ns_name, const char* file, void (*forms)()) {
  const FileBindings bindings(CreateNamespace(MakeSymbol(ns_name)), NewString(file), kFalse);
  forms();
}

void LoadIfDue(LoadProgress& progress, const char* ns_name, const char* file, void (*forms)()) {
  if (const LoadTurn turn(progress, ns_name); turn.is_due()) RunTopLevelForms(ns_name, file, forms);
}

}  // namespace kiln
