// What both the passes and the emitter know of classes.
#pragma once

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// Whether one comparison tells an instance of this class.
bool HasNoSubclass(const Type* type);

// Whether that, or a test of a bit or for nil, tells one.
bool IsTestedInLine(const Type* type);

// Whether a function begins by taking its first parameter for an instance of a `defclass`, as the
// methods of such a class do.
bool ActsOnClassInstance(const Function& function);

// Whether a function makes, or is a method of, an exception class that is written in Clojure.
// Recording the stack trace costs more than such code, so it is better small than fast.
bool ServesException(const Function& function);

}  // namespace kiln::ir
