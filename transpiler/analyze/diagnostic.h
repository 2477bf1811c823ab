// Mistakes in a user's program.
#pragma once

#include <string>

#include "runtime/syntax/reader.h"

namespace kiln {

// Thrown by any phase of the transpiler.
struct CompileError {
  std::string file;  // empty if the mistake has no place in a source
  Position position;
  std::string message;
  std::string hint = {};  // how to mend it, or the likely name
};

// "file:line:column: error: message", then the source line with a caret, and the hint.
std::string RenderError(const CompileError& error);

}  // namespace kiln
