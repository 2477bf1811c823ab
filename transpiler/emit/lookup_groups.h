// Lookups of several keywords in one map share one test of its type (KeyPlaces, in
// runtime/core/collections/keyword_site.h).
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::emit {

class LookUpGroups {
 public:
  struct Group {
    std::vector<Value> keywords;
    std::string variable = {};  // of its KeyPlaces, once the first lookup is written
  };

  explicit LookUpGroups(const ir::Function& function);

  // Null for a lookup that stands alone.
  Group* Of(const ir::Instruction& lookup) const;

 private:
  void AddGroupsIn(const ir::Block& block);

  std::deque<Group> groups_;
  std::map<const ir::Instruction*, Group*> group_of_;
};

}  // namespace kiln::emit
