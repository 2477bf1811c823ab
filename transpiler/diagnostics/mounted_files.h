// Files that are pieces of a larger one (driver/pack.h), and that ReadWholeFile finds by their
// paths.
#pragma once

#include <cstddef>
#include <string>

namespace kiln {

struct FilePiece {
  std::string container;
  size_t offset;
  size_t size;
};

void MountFile(const std::string& path, FilePiece piece);
// False if the file is not mounted, or cannot be read.
bool ReadMountedFile(const std::string& path, std::string& contents);

}  // namespace kiln
