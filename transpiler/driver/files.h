// Whole files. These throw CompileError, naming the file and the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::driver {

std::string ReadFile(const std::string& path);
void WriteFile(const std::string& path, std::string_view contents);
std::vector<std::string> ReadLines(const std::string& path);
// Also makes the folders that the path names.
void WriteFileWithFolders(const std::string& path, std::string_view contents);

}  // namespace kiln::driver
