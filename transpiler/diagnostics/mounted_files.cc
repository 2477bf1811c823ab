#include "transpiler/diagnostics/mounted_files.h"

#include <cstdio>
#include <unordered_map>
#include <utility>

namespace kiln {
namespace {

std::unordered_map<std::string, FilePiece>& Mounted() {
  static auto* const pieces = new std::unordered_map<std::string, FilePiece>;
  return *pieces;
}

}  // namespace

void MountFile(const std::string& path, FilePiece piece) { Mounted()[path] = std::move(piece); }

bool ReadMountedFile(const std::string& path, std::string& contents) {
  const auto found = Mounted().find(path);
  if (found == Mounted().end()) return false;
  const auto& [container, offset, size] = found->second;
  FILE* file = std::fopen(container.c_str(), "rb");
  if (file == nullptr) return false;
  contents.resize(size);
  const bool is_complete = std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0 &&
                           std::fread(contents.data(), 1, size, file) == size;
  std::fclose(file);
  return is_complete;
}

}  // namespace kiln
