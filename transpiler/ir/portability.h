// What one unit's code may hold of another's: see edn.h for how it travels between targets.
#pragma once

#include <functional>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Whether a constant reads back from its printed form as an interchangeable value.
bool IsPortable(Value constant);

// Lets other units copy this body as it is now, unless it mentions something private to its unit.
// The closures that it makes become linked too, and `prepare` then sees each of their arities.
void ExportBody(const Program& program, Function& function,
                const std::function<void(Function& arity)>& prepare);

// The body of `function` that code in `unit` may copy, or null.
const Function* BodyToCopy(const Function& function, const Unit* unit);

}  // namespace kiln::ir
