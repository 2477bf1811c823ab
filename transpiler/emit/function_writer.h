// The body of one function as C++.
#pragma once

#include <string>

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/constant_pool.h"

namespace kiln::emit {

// `form_name` is what to call a top-level form; an arity has a name of its own.
void WriteFunction(const ir::Function& function, const std::string& form_name, Symbols& symbols,
                   ConstantPool& pool, bool checks_in_loops, CodeWriter& code);

}  // namespace kiln::emit
