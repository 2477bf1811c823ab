// `kiln unsupported`, and the files that it reads. Their lines have fields with tabs between them:
//
//   member  NAME                   the target's types have a method or field NAME
//   use     NAME  TEXT  HOLDER...  a use that fails, unless some type in the program has NAME
//   names   HOLDER  DEFINITION...  see references.h
#include "transpiler/driver/unsupported.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <map>
#include <set>
#include <sstream>
#include <vector>

#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/references.h"

namespace kiln::driver {
namespace {

constexpr size_t kMostUsesInWarning = 10;

struct Use {
  std::string unless_member;
  std::string text;
  Definitions holders;
};

// What the files of a program's targets say.
struct Program {
  std::set<std::string> member_names;
  std::vector<Use> uses;
  std::map<std::string, Definitions> named;
};

std::string Line(std::string first_fields, const Definitions& last_fields) {
  for (const std::string& field : last_fields) first_fields += "\t" + field;
  return first_fields + "\n";
}

void ReadTarget(const std::string& path, Program& program) {
  for (const std::string& line : ReadLines(path)) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
    if (fields.size() == 2 && fields[0] == "member") {
      program.member_names.insert(fields[1]);
    } else if (fields.size() >= 3 && fields[0] == "use") {
      program.uses.push_back({fields[1], fields[2], {fields.begin() + 3, fields.end()}});
    } else if (fields.size() >= 2 && fields[0] == "names") {
      program.named[fields[1]].insert(fields.begin() + 2, fields.end());
    }
  }
}

std::vector<Use> FailingUses(const Program& program) {
  std::vector<Use> failing;
  std::set<std::string> listed;  // two imports may compile one namespace
  for (const Use& use : program.uses) {
    if (!program.member_names.contains(use.unless_member) && listed.insert(use.text).second) {
      failing.push_back(use);
    }
  }
  return failing;
}

// For each definition that the program can reach, a shortest way there.
std::map<std::string, std::string> RoutesFrom(const std::string& main, const Program& program) {
  std::deque<std::string> pending = {main + "/-main", LoadingOf(main)};
  std::map<std::string, std::string> routes;
  for (const std::string& start : pending) routes.emplace(start, start);
  for (; !pending.empty(); pending.pop_front()) {
    const auto named = program.named.find(pending.front());
    if (named == program.named.end()) continue;
    for (const std::string& next : named->second) {
      if (routes.contains(next)) continue;
      routes.emplace(next, routes.at(pending.front()) + " -> " + next);
      pending.push_back(next);
    }
  }
  return routes;
}

std::vector<std::string> DescribeReachable(const std::string& main, const Program& program) {
  const std::map<std::string, std::string> routes = RoutesFrom(main, program);
  std::vector<std::string> entries;
  for (const Use& use : FailingUses(program)) {
    const auto holder = std::ranges::find_if(
        use.holders, [&](const std::string& name) { return routes.contains(name); });
    if (holder == use.holders.end()) continue;
    entries.push_back(use.text + "\n  through " + routes.at(*holder) + "\n");
  }
  return entries;
}

void WarnOfReachable(const std::string& main, const std::vector<std::string>& entries,
                     const std::string& output) {
  std::string warning = "warning: " + main + "/-main can reach " + std::to_string(entries.size()) +
                        (entries.size() == 1 ? " call" : " calls") +
                        " that Kiln does not support. Such a call throws if it runs.\n";
  for (size_t i = 0; i < std::min(entries.size(), kMostUsesInWarning); ++i) warning += entries[i];
  if (entries.size() > kMostUsesInWarning) warning += output + " has them all.\n";
  warning +=
      "To supply a library's class, add its jar to the import, or its library to deps.edn. To "
      "supply a\nclass or a member of the JDK, write it with kiln.class in a library in the "
      "import's `deps`.\n";
  std::fputs(warning.c_str(), stderr);
}

}  // namespace

std::string DescribeUnsupported(const AnalyzedTarget& target, const std::string& root) {
  const References references(target);
  std::string text;
  for (const std::string& name : target.member_names) text += "member\t" + name + "\n";
  for (const UnsupportedUse& use : target.unsupported) {
    text += Line("use\t" + use.unless_member + "\t" +
                     use.file.substr(use.file.starts_with(root) ? root.size() : 0) + ":" +
                     std::to_string(use.line) + ":" + std::to_string(use.column) + ": " +
                     use.subject + ": " + use.reason,
                 references.HoldersOf(use));
  }
  for (const auto& [holder, named] : references.by_definition()) {
    text += Line("names\t" + holder, named);
  }
  return text;
}

void ListUnsupported(Arguments& arguments) {
  std::string output;
  std::string main;
  Program program;
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--reachable-from")) {
      main = arguments.Take();
    } else if (arguments.Accept("--target")) {
      ReadTarget(arguments.Take(), program);
    } else {
      arguments.RejectNext();
    }
  }
  std::string list;
  if (main.empty()) {
    for (const Use& use : FailingUses(program)) list += use.text + "\n";
  } else if (const auto entries = DescribeReachable(main, program); !entries.empty()) {
    for (const std::string& entry : entries) list += entry;
    WarnOfReachable(main, entries, output);
  }
  WriteFile(output, list);
}

}  // namespace kiln::driver
