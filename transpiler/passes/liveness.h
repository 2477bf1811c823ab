// Which values are still needed where.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// The ids of some values. Each block has such a set, so it takes a bit for a value, and no room for
// a run of ids that are absent.
class ValueSet {
 public:
  // Returns whether the value is new.
  bool Insert(const Instruction& value);
  // Returns whether the value was there.
  bool Erase(const Instruction& value);
  void InsertAll(const ValueSet& other);
  ValueSet Without(const ValueSet& other) const;
  bool operator==(const ValueSet&) const = default;

  // In ascending order, so that what a pass makes of it does not depend on addresses.
  void ForEachId(auto visit) const {
    for (auto [first_id, bits] : words_) {
      for (; bits != 0; bits &= bits - 1) visit(first_id + std::countr_zero(bits));
    }
  }

 private:
  struct Word {
    size_t first_id;
    uint64_t bits;  // never 0

    bool operator==(const Word&) const = default;
  };
  static Word WordOf(const Instruction& value);

  std::vector<Word> words_;  // sorted
};

// Tracks only the values that `is_tracked` marks, by id.
class Liveness {
 public:
  Liveness(const Function& function, const std::vector<bool>& is_tracked);

  // Before a block's first instruction; its own parameters are not included.
  const ValueSet& AtStart(const Block& block) const { return at_start_[block.id]; }
  // After its terminator. What a handler needs is needed all through its region.
  ValueSet AtEnd(const Block& block) const;
  // The value with an id that one of these sets holds.
  Instruction* ValueWith(size_t id) const { return values_[id]; }

 private:
  std::vector<ValueSet> at_start_;
  std::vector<std::vector<const Block*>> successors_;
  Instructions values_;
};

}  // namespace kiln::ir
