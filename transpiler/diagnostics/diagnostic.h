// Mistakes in a user's program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/dynamic/reader/reader.h"

namespace kiln {

// Thrown by any phase of the transpiler.
struct CompileError {
  std::string file;  // empty if the mistake has no place in a source
  Position position;
  std::string message;
  std::string hint = {};  // how to mend it, or the likely name
};

// Thrown through Clojure code, which cannot catch it, when a build cannot get a value.
struct NotAtBuildTime {
  std::string reason;
  std::string background = {};  // sentences that say how it came to this
};

// Code that uses what Kiln lacks, and is left to throw when it is reached.
struct UnsupportedUse {
  std::string file;
  int line;
  int column;
  std::string subject;  // such as "java.sql.Blob/length"
  std::string reason;
  std::string unless_member;  // if set, a user type with a member of this munged name mends it

  auto operator<=>(const UnsupportedUse&) const = default;
};

// "file:line:column: error: message", then the source line with a caret, and the hint.
std::string RenderError(const CompileError& error);
std::string RenderWarning(const CompileError& warning);

// "Did you mean ...?" with the candidate that is nearest to `name`, or nothing if none is near.
std::string SuggestName(std::string_view name, const std::vector<std::string>& candidates);

// Reads a whole file, and tells whether it could.
bool ReadWholeFile(const std::string& path, std::string& contents);

}  // namespace kiln
