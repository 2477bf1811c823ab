// What a target's vars are bound to, and so which of them code may link directly.
#pragma once

#include <map>
#include <set>
#include <string>

#include "transpiler/ir/linkage.h"
#include "transpiler/ir/program.h"

namespace kiln::ir {

// What is certain of a var's value: one of these at most.
struct KnownValue {
  Family* function = nullptr;
  Value constant = kAbsent;
  std::string protocol = {};
  bool is_unbound_at_first = false;  // it is declared, and gets its value in a later form
};

class Definitions {
 public:
  // Finds every `def` of the target, and fills in the `vars` of each unit.
  Definitions(const AnalyzedTarget& target, LinkageSource& dependencies, Program& program);

  // Also records that `user` relies on the answer.
  KnownValue Link(Var* var, Unit& user);
  // Makes sure that some unit holds the var.
  void Mention(const Var* var);

  // Whether this part of a `def` is static data, and so needs no code.
  bool HasStaticRoot(const ast::Def& def) const;
  bool HasStaticMeta(const ast::Def& def) const;
  // Whether running the `def` must map the var's name: that was another var's until an `ns-unmap`,
  // or the var's namespace has no unit that holds it.
  bool MustMapVar(const ast::Def& def) const;

  // The family of a `fn` form, with signatures but, at first, no bodies.
  Family* FamilyOf(const ast::Fn& fn, Unit& unit, bool is_static = false);
  // A `fn` form whose bodies have yet to be lowered, or null.
  const ast::Fn* TakeUnloweredFn();

 private:
  struct DefSites {
    Unit* unit;  // of the first
    std::vector<const ast::Def*> all = {};
    std::vector<const ast::Def*> with_value = {};
    bool all_at_top_level = true;
    bool replaces_var = false;
    VarDefinition* definition = nullptr;
  };

  void FindDefs(const ast::Node* node, Unit& unit, bool at_top_level);
  void Define(DefSites& sites);
  const KnownValue& Import(const std::string& qualified_name);

  const AnalyzedTarget& target_;
  LinkageSource& dependencies_;
  Program& program_;
  std::map<const Var*, DefSites> sites_;
  std::vector<DefSites*> sites_in_order_;
  std::set<const ast::Def*> foreign_defs_;  // those in a file of another namespace than the var's
  std::map<std::string, KnownValue> imported_;
  std::map<const ast::Fn*, Family*> families_;
  std::vector<const ast::Fn*> unlowered_;
};

}  // namespace kiln::ir
