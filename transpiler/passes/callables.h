// What is known of function values, and of which ones a function calls.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// The `fn` form of which a value is certainly an instance, or null.
Family* KnownFunction(const Instruction& value);
// That form, and the same of the functions that the value has captured. Its family may be null.
Callable Describe(const Instruction& value);
// Whether this describes a closure that has captured a known function.
bool KnowsCapture(const Callable& callable);

// Whether an instruction is the runtime's `reduce`, whose first operand is the function.
bool IsReduction(const Instruction& instruction);
// The member that does the same, but that no pass takes for a reduction.
const HostMember& WithoutLoop(const Instruction& reduction);

// For each value of a function, by id: whether the function calls it, or hands it to a function or
// a closure that does. A closure's own object counts as called if one of its captures is.
std::vector<bool> FindCalledValues(const Function& function);
// The same for each parameter.
std::vector<bool> FindCalledParameters(const Function& function);

// What a call tells its callee of the functions that the callee calls, by parameter; empty if it
// tells nothing.
std::vector<Callable> FunctionArguments(const Instruction& call);

// Whether a body makes a closure, or uses a function that it names as a value.
bool PassesFunction(const Function& function);
// Whether each result is a function whose form is plain to see, as that of `comp` or `(map f)` is.
bool ReturnsFunction(const Function& function);

}  // namespace kiln::ir
