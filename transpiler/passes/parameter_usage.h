// What a function's body says about the types of its parameters.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

struct ParameterUsage {
  // Whether the function could do less work if it knew this parameter to be a primitive.
  bool gains_from_type = false;
  // The type that is likely and worth a guard: kLong, kDouble, or else kObject.
  ValueType guess = ValueType::kObject;
};

// One entry for each parameter.
std::vector<ParameterUsage> FindParameterUsage(const Function& function);

}  // namespace kiln::ir
