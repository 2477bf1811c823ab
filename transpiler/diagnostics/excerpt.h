// Showing a place in a source file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln {

// The lines as the reader counts them, without their endings. None if the file cannot be read.
std::vector<std::string> ReadSourceLines(const std::string& path);

// Two indented lines: what is around `column`, and a caret under it. Nothing if `line` is empty.
std::string Excerpt(std::string_view line, int column);

}  // namespace kiln
