// The IR as EDN: for people, for golden tests, and to carry small bodies between targets.
//
// A block is `[name [parameter type ...] instruction ...]`. An instruction is
// `[name type op attribute... operand...]`, without the name and type if it is a terminator.
// An operand is a name, a scalar, `[:int n]`, `[:constant text]` or `[:function name]`, and an edge
// is `(block argument...)`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "transpiler/ir/program.h"

namespace kiln::ir {

std::string PrintUnit(Unit& unit);

// The blocks alone, on one line. `function` is an exported copy.
std::string PrintBody(const Function& function);
// Gives `function`, which has no blocks, those that PrintBody printed; or none, if they name a type
// that this target does not know.
using FindFunction = std::function<Family*(const std::string& qualified_name)>;
void ReadBody(std::string_view edn, Function& function, const FindFunction& find_function);

}  // namespace kiln::ir
