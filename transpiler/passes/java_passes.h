// The passes for code from class files. They use all the classes that the target compiles, so they
// run once bodies are exported, and leave Clojure code alone: its text must not depend on that set.
#pragma once

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Tests for the few classes or methods that a virtual call is likely to meet, and calls directly.
void GuardOverrides(Program& program);
// Inlines small methods into those of any class.
void InlineMethods(Program& program);

}  // namespace kiln::ir
