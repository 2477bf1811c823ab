// Which definitions of a target name which others, and so what a program's -main can reach.
//
// A definition is a var whose value is a function, as "ns/name"; a type, by its class name; or all
// else that runs when a namespace is loaded, as LoadingOf gives it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "transpiler/tree/analyzed_target.h"

namespace kiln::driver {

using Definitions = std::set<std::string>;

std::string LoadingOf(const std::string& ns_name);

class References {
 public:
  explicit References(const AnalyzedTarget& target);

  const std::map<std::string, Definitions>& by_definition() const { return named_; }
  // The definitions that hold this use. A macro's call may make several at one place.
  Definitions HoldersOf(const UnsupportedUse& use) const;

 private:
  using Places = std::map<std::pair<int, int>, Definitions>;  // by line and column

  void Visit(const ast::Node& node, std::string holder, Places& places);

  std::map<std::string, Definitions> named_;
  std::map<std::string, Places> places_;  // by path
};

}  // namespace kiln::driver
