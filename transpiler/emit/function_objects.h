// What makes a `fn` form a value: its class, the entries through which unknown callers reach its
// arities, and its closure's layout or its one static object.
#pragma once

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/symbols.h"

namespace kiln::emit {

void WriteFunctionObject(const ir::Family& family, Symbols& symbols, CodeWriter& code);

}  // namespace kiln::emit
