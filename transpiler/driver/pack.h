// A *pack* holds the sources and the interfaces of a part of the standard library in one file.
// Bazel stages and checks every input of every action, and there are more than a thousand of these.
#pragma once

#include <string>
#include <vector>

#include "transpiler/driver/interface.h"

namespace kiln::driver {

bool IsPack(const std::string& path);
// Lists the pack, whose files can from now on be read by the paths that they had.
std::vector<CompiledSource> MountPack(const std::string& path);

}  // namespace kiln::driver
