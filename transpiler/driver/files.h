// Whole files. Both throw CompileError, naming the file and the cause.
#pragma once

#include <string>
#include <string_view>

namespace kiln::driver {

std::string ReadFile(const std::string& path);
void WriteFile(const std::string& path, std::string_view contents);

}  // namespace kiln::driver
