// `kiln rank`, which joins optimisation reports and puts the lines that ran most first.
#include <map>
#include <set>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/profile/profile.h"

namespace kiln::driver {
namespace {

// A finding starts with `PATH:LINE: `, and the profile knows only the end of the path.
uint64_t CountOf(std::string_view finding, const profile::Profile& profile) {
  for (std::string_view place = finding.substr(0, finding.find(": "));;) {
    if (const auto found = profile.lines.find(place); found != profile.lines.end()) {
      return found->second;
    }
    const size_t slash = place.find('/');
    if (slash == place.npos) return 0;
    place.remove_prefix(slash + 1);
  }
}

profile::Profile Read(const std::string& path) {
  try {
    return profile::ReadProfile(path);
  } catch (const profile::Unreadable& error) {
    throw CompileError{"", {}, error.what()};
  }
}

}  // namespace

void RankFindings(Arguments& arguments) {
  std::string output;
  profile::Profile profile;
  std::set<std::string> findings;
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--profile")) {
      profile = Read(arguments.Take());
    } else if (arguments.Accept("--report")) {
      for (std::string& line : ReadLines(arguments.Take())) findings.insert(std::move(line));
    } else {
      arguments.RejectNext();
    }
  }
  std::multimap<uint64_t, std::string_view, std::greater<>> ranked;
  for (const std::string& finding : findings) ranked.emplace(CountOf(finding, profile), finding);
  std::string text;
  for (const auto& [count, finding] : ranked) {
    text += std::to_string(count) + "\t" + std::string(finding) + "\n";
  }
  WriteFile(output, text);
}

}  // namespace kiln::driver
