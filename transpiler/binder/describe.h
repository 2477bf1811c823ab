// Reads what the analyzer wants to know off Clang's tree.
#pragma once

#include "transpiler/interop/binder.h"

namespace clang {
class FunctionDecl;
}

namespace kiln::cpp {

// `probe` is a valid function whose body is one expression.
Examination DescribeProbe(const clang::FunctionDecl& probe);

}  // namespace kiln::cpp
