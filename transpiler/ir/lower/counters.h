// What coverage counts: the forms that the user wrote, and the calls of outermost functions. The
// functions that run at build time, macros and :inline expanders, are left out.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// It fills in the `counters` of each unit that is for coverage, and yields indices of them.
class Counters {
 public:
  explicit Counters(Program& program);

  // The copies that a macro makes of a form share its counter.
  size_t OfForm(Unit& unit, Position position);
  std::optional<size_t> OfCalls(const ast::Fn& fn) const;
  bool RunsAtBuildTime(const ast::Fn& fn) const { return at_build_time_.contains(&fn); }

 private:
  // `name` is that of the definition around the node, if any.
  void FindFunctions(const ast::Node& node, Unit& unit, const std::string& name);
  void AddFunction(const ast::Fn& fn, Unit& unit, const std::string& name, int line);
  void LeaveOut(const ast::Node& node);

  std::map<std::tuple<const Unit*, int, int>, size_t> of_forms_;
  std::map<const ast::Fn*, size_t> of_calls_;
  std::map<std::string, int> uses_of_names_;
  std::set<const ast::Fn*> at_build_time_;
};

}  // namespace kiln::ir
