#include "transpiler/driver/files.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>

#include "transpiler/analyze/diagnostic.h"

namespace kiln::driver {

std::string ReadFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw CompileError{"", {}, "cannot read " + path + ": " + std::strerror(errno)};
  return {std::istreambuf_iterator<char>(file), {}};
}

void WriteFile(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents << std::flush)) {
    throw CompileError{"", {}, "cannot write " + path + ": " + std::strerror(errno)};
  }
}

}  // namespace kiln::driver
