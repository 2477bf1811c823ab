// Spreads the functions of a very large unit over several C++ files, which compile in parallel.
#pragma once

#include <map>
#include <set>
#include <string>

#include "transpiler/ir/program.h"

namespace kiln::emit {

// The first file has the vars, the types and the top-level forms. A function's closures and clones
// go with it, so little needs to be visible across files.
class Partition {
 public:
  // Without `may_split`, there is one file.
  Partition(const ir::Unit& unit, bool may_split);

  size_t file_count() const { return file_count_; }
  // Top-level forms have no family.
  size_t FileOf(const ir::Family* family) const;

  // What one file defines and another uses, which only writing the files shows.
  std::set<const ir::Function*> shared_functions;
  std::set<std::string> shared_declarations;

 private:
  // Puts a family and the private ones that it uses in a file, and returns their size.
  size_t Place(const ir::Family& family, size_t file);

  const ir::Unit& unit_;
  size_t file_count_ = 1;
  std::map<const ir::Family*, size_t> files_;
};

}  // namespace kiln::emit
