// The IR as EDN: for people, for golden tests, and to carry small bodies between targets.
//
// A block is `[name [parameter type ...] instruction ...]`. An instruction is
// `[name type op attribute... operand...]`, without the name and type if it is a terminator.
// An operand is a name, a constant, `[:int n]` or `[:function name]`, and an edge is `(block
// argument...)`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "transpiler/ir/program.h"

namespace kiln::ir {

std::string PrintUnit(Unit& unit);

// Whether a constant reads back from its printed form as an interchangeable value.
bool IsPortable(Value constant);
// Whether a body mentions nothing that is private to its unit or that ReadBody cannot restore.
bool IsPortable(const Function& function);

// The blocks alone, on one line. `function` is portable.
std::string PrintBody(const Function& function);
// Gives `function`, which has no blocks, those that PrintBody printed.
using FindFunction = std::function<Family*(const std::string& qualified_name)>;
void ReadBody(std::string_view edn, Function& function, const FindFunction& find_function);

}  // namespace kiln::ir
