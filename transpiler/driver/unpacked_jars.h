// The folder that `kiln unpack` makes of a clj_import's jars: one subfolder for each, with what
// Kiln may need of its entries.
#pragma once

#include <string>
#include <vector>

namespace kiln::driver {

struct UnpackedFile {
  std::string jar;   // the name of its subfolder
  std::string name;  // of the entry
  std::string path;
};

// These list the files in the order of their jars, and throw CompileError.
std::vector<UnpackedFile> UnpackedSources(const std::string& folder);
std::vector<UnpackedFile> UnpackedClasses(const std::string& folder);
std::vector<UnpackedFile> UnpackedResources(const std::string& folder);
// The licence files, and each pom.xml.
std::vector<UnpackedFile> UnpackedNotices(const std::string& folder);

bool IsPom(const std::string& name);

}  // namespace kiln::driver
