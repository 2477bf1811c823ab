// The hints that go with a name that means nothing. Each is a sentence, or empty if none helps.
#pragma once

#include <string>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"

namespace kiln {

// For an unqualified symbol in *ns*, which is used at this place.
std::string AdviseOnSymbol(const std::string& name, std::vector<std::string> locals,
                           const std::string& path, Position position);
// For the part of a symbol before its slash.
std::string AdviseOnQualifier(const std::string& name);
// For the full name of a class that Kiln lacks.
std::string AdviseOnClass(const std::string& name);

}  // namespace kiln
