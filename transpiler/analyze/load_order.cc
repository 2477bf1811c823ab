#include "transpiler/analyze/load_order.h"

#include "transpiler/tree/facts.h"

namespace kiln {

std::vector<Var*> LoadOrder::Add(const ast::TopLevel& form, bool calls_functions) {
  std::set<Var*> named(form.named.begin(), form.named.end());
  named.insert(form.named_in_functions.begin(), form.named_in_functions.end());
  std::erase_if(named, IsCoreVar);
  // A form that defines nothing may give its functions to a multimethod or protocol that it names.
  for (Var* user : form.defined.empty() ? form.named : form.defined) {
    if (!IsCoreVar(user)) uses_[user].insert(named.begin(), named.end());
  }
  for (Var* var : form.defined) undefined_.erase(var);
  if (!calls_functions || undefined_.empty()) return {};

  std::vector<Var*> reached;
  for (std::vector<Var*> waiting(named.begin(), named.end()); !waiting.empty();) {
    Var* var = waiting.back();
    waiting.pop_back();
    if (undefined_.erase(var) != 0) reached.push_back(var);
    for (Var* used : uses_[var]) {
      if (named.insert(used).second) waiting.push_back(used);
    }
  }
  return reached;
}

}  // namespace kiln
