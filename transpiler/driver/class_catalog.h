// The class files that a target can reach: those in its own jars, and in the jars of all below it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "transpiler/driver/catalog.h"
#include "transpiler/driver/unpacked_jars.h"

namespace kiln::driver {

class ClassCatalog {
 public:
  // Lets the analysis find them. `own_jars` is empty unless the target is an import. Each of
  // `wanted` is a class, or a package followed by ".*". Throws CompileError if one is not there.
  void Offer(const std::string& own_jars, Catalog& dependencies,
             const std::vector<std::string>& wanted);

  // Of a unit that this target compiles.
  const UnpackedFile& FileOf(const std::string& unit_name) const;

 private:
  std::vector<std::string> Expand(const std::string& pattern) const;

  std::map<std::string, UnpackedFile> files_;  // by entry
};

}  // namespace kiln::driver
