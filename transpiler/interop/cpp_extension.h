// What the driver plugs into the analyzer, so that a source can use C++.
#pragma once

#include <memory>

#include "transpiler/analyze/extension.h"
#include "transpiler/interop/binder.h"
#include "transpiler/tree/cpp_code.h"

namespace kiln::cpp {

// For one source file, whose C++ it writes to `code`.
std::unique_ptr<Extension> NewExtension(std::unique_ptr<Binder> binder, CppCode& code);

}  // namespace kiln::cpp
