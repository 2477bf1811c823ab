// Guessing the types of boxed numbers. Values that meet in boxed arithmetic tend to be of one type,
// so they are gathered into webs. A primitive that joins a web, such as the 1 of `(- n 1)`, is
// evidence for all of it.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

struct Evidence {
  bool of_integer = false;
  bool of_double = false;
  size_t boxed_operations = 0;

  void Add(const Evidence& other);
  // kLong, kDouble, or kObject if there is no telling.
  ValueType Guess() const;
};

class NumberWebs {
 public:
  explicit NumberWebs(const Function& function);

  Evidence& Of(const Instruction& value) { return evidence_[Root(value.id)]; }

 private:
  void AddHostCall(const Instruction& call);
  void Unite(const Instruction& a, const Instruction& b);
  size_t Root(size_t id);

  std::vector<size_t> parents_;
  std::vector<Evidence> evidence_;
};

}  // namespace kiln::ir
