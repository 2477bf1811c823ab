// Finds the declared vars that top-level code may use before their definitions have run. A direct
// link would reach the later definition, where the JVM meets an unbound var.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "transpiler/tree/ast.h"

namespace kiln {

class LoadOrder {
 public:
  void Declare(Var* var) { undefined_.insert(var); }
  // Takes each top-level form in turn, and gives the undefined vars that running it may reach.
  std::vector<Var*> Add(const ast::TopLevel& form, bool calls_functions);

 private:
  std::set<Var*> undefined_;
  std::map<Var*, std::set<Var*>> uses_;
};

}  // namespace kiln
