// `kiln notices`, which gathers the licences of what a target links into one text.
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/unpacked_jars.h"

namespace kiln::driver {
namespace {

constexpr size_t kRuleWidth = 80;

struct Section {
  std::string title;
  std::string summary;
  std::vector<std::string> texts;

  auto operator<=>(const Section&) const = default;
};

// What lies between each `open` and the next `close`.
std::vector<std::string> Between(const std::string& text, std::string_view open,
                                 std::string_view close) {
  std::vector<std::string> parts;
  for (size_t start = 0; (start = text.find(open, start)) != text.npos;) {
    start += open.size();
    const size_t end = text.find(close, start);
    if (end != text.npos) parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

// The name and the address of each licence in a pom.xml, a line for each.
std::string PomLicences(std::string pom) {
  for (size_t start; (start = pom.find("<!--")) != pom.npos;) {
    pom.erase(start, pom.find("-->", start) - start);
  }
  std::string lines;
  for (const std::string& licence : Between(pom, "<license>", "</license>")) {
    for (const std::string& name : Between(licence, "<name>", "</name>")) lines += name + "\n";
    for (const std::string& url : Between(licence, "<url>", "</url>")) lines += url + "\n";
  }
  return lines;
}

class Notices {
 public:
  void Add(Section section) { sections_.insert(std::move(section)); }
  void AddMissing(std::string what) { missing_.insert(std::move(what)); }

  void AddJars(const std::string& folder) {
    std::map<std::string, std::vector<UnpackedFile>> jars;
    for (const UnpackedFile& file : UnpackedSources(folder)) jars.try_emplace(file.jar);
    for (const UnpackedFile& file : UnpackedResources(folder)) jars.try_emplace(file.jar);
    for (const UnpackedFile& file : UnpackedNotices(folder)) jars[file.jar].push_back(file);
    for (const auto& [jar, files] : jars) AddJar(jar, files);
  }

  std::string Render(const std::string& label) const {
    std::string text = "Third-party notices for " + label + "\n\n";
    for (const Section& section : sections_) text += "  " + section.title + "\n";
    if (!missing_.empty()) text += "\nThe distributor must add the notices of:\n\n";
    for (const std::string& what : missing_) text += "  " + what + "\n";
    for (const Section& section : sections_) {
      text += "\n" + std::string(kRuleWidth, '=') + "\n" + section.title + "\n";
      text += section.summary + "\n";
      for (const std::string& part : section.texts) {
        text += std::string(kRuleWidth, '-') + "\n" + part + (part.ends_with('\n') ? "" : "\n");
      }
    }
    return text;
  }

 private:
  void AddJar(const std::string& jar, const std::vector<UnpackedFile>& files) {
    std::vector<std::string> texts;
    std::string named;
    for (const UnpackedFile& file : files) {
      if (IsPom(file.name)) {
        named += PomLicences(ReadFile(file.path));
      } else {
        texts.push_back(file.name + ":\n\n" + ReadFile(file.path));
      }
    }
    if (!texts.empty()) return Add({jar, "The jar carries these notices.", texts});
    AddMissing(jar);
    if (named.empty()) return Add({jar, "The jar carries no licence."});
    Add({jar, "The jar carries no licence text. Its pom.xml names this licence.", {named}});
  }

  // Sets, since a library or a jar may be reached in several ways.
  std::set<Section> sections_;
  std::set<std::string> missing_;
};

Section TakeComponent(Arguments& arguments) {
  Section section{arguments.Take(), arguments.Take()};
  while (arguments.Accept("--text")) section.texts.push_back(ReadFile(arguments.Take()));
  return section;
}

}  // namespace

void GatherNotices(Arguments& arguments) {
  std::string label;
  std::string output;
  Notices notices;
  while (!arguments.empty()) {
    if (arguments.Accept("--label")) {
      label = arguments.Take();
    } else if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--component")) {
      notices.Add(TakeComponent(arguments));
    } else if (arguments.Accept("--jars")) {
      notices.AddJars(arguments.Take());
    } else if (arguments.Accept("--missing")) {
      notices.AddMissing(arguments.Take());
    } else {
      arguments.RejectNext();
    }
  }
  WriteFile(output, notices.Render(label));
}

}  // namespace kiln::driver
