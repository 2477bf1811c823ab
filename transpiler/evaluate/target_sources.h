// Which namespace each source of a target holds.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace kiln {

// Whether `path` is `suffix`, or ends in it after a slash.
bool PathEndsWith(const std::string& path, const std::string& suffix);

// The index in `paths` of each namespace's file, from its `ns` form. A file without one is a part.
// Throws CompileError if a name does not fit its path, or two files have the same.
std::map<std::string, size_t> FindNamespaces(const std::vector<std::string>& paths);

}  // namespace kiln
