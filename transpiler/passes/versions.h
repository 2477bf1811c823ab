// Versions of a function: copies for certain primitive argument types, within a budget.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "transpiler/passes/parameter_usage.h"

namespace kiln::ir {

// Versions are copied from the general function, whose body must not change while this is in use.
class Versions {
 public:
  // The function that a call from `caller` with arguments of these types should reach. A version
  // is made on demand only within a unit, so that a unit's code never depends on its users.
  Function* Choose(Function& general, std::span<const ValueType> arguments, const Unit* caller);

  // Sets `guarded_version`, if the function has parameters whose type is worth a guess.
  void AddGuardedVersion(Function& function);

 private:
  const std::vector<ParameterUsage>& UsageOf(const Function& general);

  std::map<const Function*, std::vector<ParameterUsage>> usage_;
};

// Makes a function test its arguments first, and pass those that fit on to its guarded version.
void InsertGuard(Function& function);

}  // namespace kiln::ir
