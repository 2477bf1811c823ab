// Mistakes in a user's program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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
std::string RenderWarning(const CompileError& warning);

// "Did you mean ...?" with the candidate that is nearest to `name`, or nothing if none is near.
std::string SuggestName(std::string_view name, const std::vector<std::string>& candidates);

// Reads a whole file, and tells whether it could.
bool ReadWholeFile(const std::string& path, std::string& contents);

}  // namespace kiln
