// `kiln unsupported`, and the files that it reads. Each of their lines is a key, a tab and a text:
//
//   NAME <tab>          the target's types have a method or field NAME
//   NAME <tab> TEXT     a use that fails unless some type in the program has NAME
//        <tab> TEXT     a use that fails
#include "transpiler/driver/unsupported.h"

#include <set>
#include <utility>
#include <vector>

#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"

namespace kiln::driver {

std::string DescribeUnsupported(const AnalyzedTarget& target, const std::string& root) {
  std::string text;
  for (const std::string& name : target.member_names) text += name + "\t\n";
  for (const UnsupportedUse& use : target.unsupported) {
    text += use.unless_member + "\t" +
            use.file.substr(use.file.starts_with(root) ? root.size() : 0) + ":" +
            std::to_string(use.line) + ":" + std::to_string(use.column) + ": " + use.subject +
            ": " + use.reason + "\n";
  }
  return text;
}

void ListUnsupported(Arguments& arguments) {
  std::string output;
  std::set<std::string> member_names;
  std::vector<std::pair<std::string, std::string>> uses;
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--target")) {
      for (const std::string& line : ReadLines(arguments.Take())) {
        const size_t tab = line.find('\t');
        if (tab + 1 == line.size()) {
          member_names.insert(line.substr(0, tab));
        } else {
          uses.emplace_back(line.substr(0, tab), line.substr(tab + 1));
        }
      }
    } else {
      arguments.RejectNext();
    }
  }
  std::string list;
  std::set<std::string> listed;  // two imports may compile one namespace
  for (const auto& [member, text] : uses) {
    if (!member_names.contains(member) && listed.insert(text).second) list += text + "\n";
  }
  WriteFile(output, list);
}

}  // namespace kiln::driver
