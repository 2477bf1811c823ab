// What a unit's code suggests about the maps and records that it reads.
#pragma once

#include <map>
#include <vector>

#include "transpiler/ir/program.h"
#include "transpiler/passes/number_webs.h"

namespace kiln::ir {

class KeyFacts {
 public:
  explicit KeyFacts(Unit& unit);

  bool empty() const { return evidence_.empty(); }

  // What the unit's arithmetic says of the values under a key, or null.
  const Evidence* EvidenceFor(Value keyword) const;

  // The keys, each in the place that it has in every map and record of the unit that has them all,
  // with nil between. Empty if there is none, or if they disagree.
  std::vector<Value> LikelyPlaces(const std::vector<Value>& keys) const;

 private:
  void Gather(const Function& function);

  std::map<const Object*, Evidence> evidence_;
  std::vector<std::vector<Value>> layouts_;  // of keywords, which a build never collects
};

}  // namespace kiln::ir
