// `kiln link`. A redefinition is never silently ignored: if one target changes a var that another
// has linked directly, this is where it shows.
#include <algorithm>
#include <iterator>
#include <map>

#include "transpiler/diagnostics/mistakes.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/interface.h"
#include "transpiler/emit/emit.h"
#include "transpiler/tree/class_units.h"

namespace kiln::driver {
namespace {

using Interfaces = std::map<std::string, Interface>;  // by namespace

void Add(Interface interface, Interfaces& interfaces, Mistakes& mistakes) {
  const std::string name = interface.declarations.name;
  if (name.empty()) return;
  const auto earlier = interfaces.find(name);
  if (earlier == interfaces.end()) {
    interfaces.emplace(name, std::move(interface));
    return;
  }
  try {
    CheckSameCode(earlier->second, interface);
  } catch (const CompileError& error) {
    mistakes.Add(error);
  }
  earlier->second.linkage.opened.merge(interface.linkage.opened);
  earlier->second.linkage.redefined.merge(interface.linkage.redefined);
}

void CheckMain(const std::string& label, const std::string& ns_name, const Interfaces& interfaces,
               Mistakes& mistakes) {
  const auto main = interfaces.find(ns_name);
  if (main == interfaces.end()) {
    mistakes.Add({"",
                  {},
                  label + ": there is no namespace " + ns_name,
                  "`main` must name a namespace in `srcs` or in `deps`"});
  } else if (std::ranges::count(main->second.linkage.vars, "-main") == 0) {
    mistakes.Add({"",
                  {},
                  label + ": the namespace " + ns_name + " has no -main",
                  "define the program's entry point: (defn -main [& args] ...)"});
  }
}

// The linker would keep one of the two definitions, whichever each caller was compiled for.
void CheckSuppliedOnce(const Interfaces& interfaces, Mistakes& mistakes) {
  std::map<std::string, const Interface*> suppliers;
  for (const auto& [name, interface] : interfaces) {
    if (!interface.declarations.supplies) continue;
    std::set<std::string> supplied;  // the classes sort first
    for (const TypeDeclaration& type : interface.declarations.types)
      supplied.insert("the class " + type.name);
    for (const MemberDeclaration& member : interface.declarations.members) {
      supplied.insert("this member of " + member.owner + ": " + member.text);
    }
    for (const std::string& what : supplied) {
      const Interface& first = *suppliers.emplace(what, &interface).first->second;
      if (&first == &interface) continue;
      mistakes.Add({"",
                    {},
                    "both " + first.declarations.name + " in " + first.label + " and " + name +
                        " in " + interface.label + " supply " + what,
                    "keep one definition, and put its library in the deps of the other's users"});
      break;  // The members of a class that is supplied twice are too.
    }
  }
}

// The opened vars that nothing has linked, and that may therefore change.
std::vector<std::string> FindUnlinkedVars(const Interfaces& interfaces, Mistakes& mistakes) {
  std::set<std::string> direct;
  std::map<std::string, const Interface*> linkers;
  for (const auto& [name, interface] : interfaces) {
    for (const ir::DirectVar& var : interface.linkage.direct_vars)
      direct.insert(name + "/" + var.name);
    // As on the JVM, the bundled namespaces do not see a redefinition.
    if (interface.is_bundled) continue;
    for (const std::string& var : interface.linkage.linked) linkers.emplace(var, &interface);
  }

  std::set<std::string> unlinked;
  for (const auto& [name, interface] : interfaces) {
    for (const std::string& var : interface.linkage.opened) {
      const auto linker = linkers.find(var);
      if (linker == linkers.end()) {
        if (direct.contains(var)) unlinked.insert(var);
      } else if (interface.linkage.redefined.contains(var)) {
        const Interface& user = *linker->second;
        mistakes.Add({"",
                      {},
                      interface.label + " redefines " + var + ", but " + user.declarations.name +
                          " in " + user.label + " links it directly",
                      "mark the var ^:redef or ^:dynamic, or add \"" + var +
                          "\" to the `redefinable` of " + user.label});
      }
    }
  }
  return {unlinked.begin(), unlinked.end()};
}

bool NamesEval(const Interface& interface) {
  for (const char* name :
       {"core/eval", "core/load-string", "core/load-reader", "core/load-file", "main/repl",
        "main/load-script", "main/main", "core.server/repl", "core.server/prepl",
        "core.server/io-prepl", "core.server/start-server"}) {
    const std::string var = std::string("clojure.") + name;
    if (interface.linkage.linked.contains(var) || interface.linkage.opened.contains(var))
      return true;
  }
  return false;
}

// None, if what a constant name means depends on more than the interfaces tell.
std::optional<std::vector<emit::QuotedUnit>> FindQuotedUnits(const Interfaces& interfaces) {
  ir::Lookups lookups;
  for (const auto& [name, interface] : interfaces) lookups.Add(interface.linkage.lookups);
  if (lookups.HasUnusualSymbol()) return std::nullopt;

  std::vector<emit::QuotedUnit> units;
  for (const auto& [name, interface] : interfaces) {
    emit::QuotedUnit unit{name, lookups.required.contains(name)};
    for (const std::string& var : interface.linkage.vars) {
      if (lookups.MayMeanVar(name, var)) unit.vars.push_back(var);
    }
    for (const std::string& type : interface.linkage.types) {
      if (lookups.classes.contains(type)) unit.types.push_back(type);
    }
    if (unit.is_required || !unit.vars.empty() || !unit.types.empty())
      units.push_back(std::move(unit));
  }
  return units;
}

}  // namespace

void Link(Arguments& arguments) {
  std::string output;
  bool is_library = false;
  emit::MainUnit main;
  std::set<std::string> interface_paths;  // an import may list one of its dependency's again
  while (!arguments.empty()) {
    if (arguments.Accept("--label")) {
      main.label = arguments.Take();
    } else if (arguments.Accept("--library")) {
      is_library = true;
    } else if (arguments.Accept("--repl")) {
      main.is_repl = true;
    } else if (arguments.Accept("--main")) {
      main.main_namespace = arguments.Take();
    } else if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--interface")) {
      for (const CompiledSource& source : ExpandInterfaces({"", arguments.Take()})) {
        interface_paths.insert(source.interface_path);
      }
    } else if (arguments.Accept("--test")) {
      const std::string name = ReadInterface(arguments.Take()).declarations.name;
      if (!name.empty()) main.tested_namespaces.push_back(name);
      main.has_evaluator = true;  // A test links no var, so its interfaces do not show `eval`.
    } else {
      arguments.RejectNext();
    }
  }

  Interfaces interfaces;
  Mistakes mistakes;
  for (const std::string& path : interface_paths) Add(ReadInterface(path), interfaces, mistakes);
  if (!is_library) CheckMain(main.label, main.main_namespace, interfaces, mistakes);
  CheckSuppliedOnce(interfaces, mistakes);
  main.unlinked_vars = FindUnlinkedVars(interfaces, mistakes);
  mistakes.ThrowIfAny();
  // A library cannot know what else the program holds, nor what that looks up.
  if (!is_library) main.quoted_units = FindQuotedUnits(interfaces);
  std::set<std::string> needed_by_classes;  // Nothing loads a class, so they load at the start.
  for (const auto& [name, interface] : interfaces) {
    if (IsClassUnit(name)) {
      needed_by_classes.insert(interface.declarations.required.begin(),
                               interface.declarations.required.end());
    } else {
      main.namespaces.push_back(name);
    }
    if (interface.declarations.loads_at_start) main.autoloaded.push_back(name);
    std::ranges::copy(interface.linkage.units, std::back_inserter(main.units));
    std::ranges::copy(interface.linkage.types, std::back_inserter(main.types));
    if (!interface.is_bundled && NamesEval(interface)) main.has_evaluator = true;
  }
  main.autoloaded.insert(main.autoloaded.begin(), needed_by_classes.begin(),
                         needed_by_classes.end());
  WriteFile(output, EmitMain(main));
}

}  // namespace kiln::driver
