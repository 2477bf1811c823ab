// The class files that a session's code may name, and those of them that its target compiles.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transpiler/load/dependencies.h"
#include "transpiler/tree/analyzed_target.h"

namespace kiln {

// `find_file` gives the path of an entry such as "my/Thing.class", or an empty string. A target
// compiles the `wanted` classes even if no code names them.
void UseClassFiles(std::function<std::string(const std::string& entry)> find_file,
                   std::vector<std::string> wanted = {});

// False if no class file gives this class.
bool DefineFromClassFile(std::string_view name);

// Adds a unit for each class that the target has reached and no dependency has compiled.
void AddClassUnits(Dependencies& dependencies, AnalyzedTarget& target);

}  // namespace kiln
