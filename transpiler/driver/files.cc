#include "transpiler/driver/files.h"

#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "transpiler/diagnostics/diagnostic.h"

namespace kiln::driver {

std::string ReadFile(const std::string& path) {
  std::string contents;
  if (ReadWholeFile(path, contents)) return contents;
  throw CompileError{"", {}, "cannot read " + path + ": " + std::strerror(errno)};
}

void WriteFile(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) {
    throw CompileError{"", {}, "cannot write " + path + ": " + std::strerror(errno)};
  }
}

std::vector<std::string> ReadLines(const std::string& path) {
  std::istringstream text(ReadFile(path));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

void WriteFileWithFolders(const std::string& path, std::string_view contents) {
  // A folder that cannot be made shows in the write.
  for (size_t slash = path.find('/', 1); slash != path.npos; slash = path.find('/', slash + 1)) {
    mkdir(path.substr(0, slash).c_str(), ACCESSPERMS);
  }
  WriteFile(path, contents);
}

}  // namespace kiln::driver
