// A Binder that is another process, so that only the namespaces that use C++ start Clang.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "transpiler/interop/binder.h"

namespace kiln::driver {

// `command` is the path of transpiler/binder and then the compiler's flags. Throws CompileError.
std::unique_ptr<cpp::Binder> StartBinder(const std::vector<std::string>& command);

}  // namespace kiln::driver
