// Gives `eval` to a compiled program. The linker takes this file, and with it the front end, only
// if a generated unit names kLinksEvaluator.
#include "runtime/dynamic/compiler.h"
#include "transpiler/interpret/eval.h"

namespace kiln {

extern const bool kLinksEvaluator = true;

Value EvalInCompiledProgram(Value form) { return EvalOverRegistry(form); }

}  // namespace kiln
