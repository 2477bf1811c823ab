#include "transpiler/emit/lookup_groups.h"

#include <algorithm>

#include "runtime/core/collections/keyword_site.h"

namespace kiln::emit {
namespace {

using ir::Instruction;
using ir::Op;

// Fewer lookups than this do as well with a site each.
constexpr size_t kMinLookUps = 3;

const Instruction* CollectionOf(const Instruction& lookup) {
  const Instruction* collection = lookup.operands[0];
  return collection->op == Op::kRelease ? collection->operands[0] : collection;
}

}  // namespace

LookUpGroups::LookUpGroups(const ir::Function& function) {
  for (const ir::Block* block : function.blocks) AddGroupsIn(*block);
}

LookUpGroups::Group* LookUpGroups::Of(const Instruction& lookup) const {
  const auto found = group_of_.find(&lookup);
  return found != group_of_.end() ? found->second : nullptr;
}

void LookUpGroups::AddGroupsIn(const ir::Block& block) {
  std::map<const Instruction*, std::vector<const Instruction*>> lookups_in;
  for (const Instruction* step : block.code) {
    if (step->op == Op::kLookUp) lookups_in[CollectionOf(*step)].push_back(step);
  }
  for (const auto& [collection, lookups] : lookups_in) {
    for (size_t first = 0; first + kMinLookUps <= lookups.size(); first += KeyPlaces::kMaxKeys) {
      Group& group = groups_.emplace_back();
      for (size_t i = first; i < std::min(first + KeyPlaces::kMaxKeys, lookups.size()); ++i) {
        group.keywords.push_back(lookups[i]->constant);
        group_of_[lookups[i]] = &group;
      }
    }
  }
}

}  // namespace kiln::emit
