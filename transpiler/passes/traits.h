// Facts about a function's body that decide whether copying it pays.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// The `fn` form of which a value is certainly an instance, or null.
Family* KnownFunction(const Instruction& value);

// For each parameter: whether the function calls it, or hands it to a function that does.
std::vector<bool> FindCalledParameters(const Function& function);

// Whether an instruction can run twice with no one the wiser. It may throw.
bool IsRepeatable(const Instruction& instruction);
// Whether a function has no loop or `try`, and does nothing but look up keywords, compute, and call
// more such functions.
bool IsFormula(const Function& function);

// A map, vector, record or rest-argument list that is made on the spot.
bool IsAggregate(const Instruction& value);
// Whether `user` only takes a part out of its first operand, by a constant key.
bool ReadsPart(const Instruction& user);

bool HasTry(const Function& function);
bool CallsItself(const Function& function);

}  // namespace kiln::ir
