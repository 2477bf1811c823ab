// `kiln unpack`, and reading the lists that it writes.
#include "transpiler/driver/unpacked_jars.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/jar.h"

namespace kiln::driver {
namespace {

// Each line of these is a path below the folder.
constexpr char kSourceList[] = "/sources";
constexpr char kResourceList[] = "/resources";
constexpr char kNoticeList[] = "/notices";

struct JarArgument {
  std::string name;
  std::string path;
  bool is_transitive;  // a dependency of a jar that the user named, which may be anything
  // Source folders stand for a jar that has no path. These are the paths of its entries, by name.
  std::map<std::string, std::string> files;
};

void ReadEntries(const JarArgument& jar,
                 const std::function<void(const std::string&, const std::string&)>& visit) {
  if (!jar.path.empty()) return ReadJar(jar.path, visit);
  for (const auto& [name, path] : jar.files) visit(name, ReadFile(path));
}

bool IsPackaging(const std::string& name) {
  return name.starts_with("META-INF/leiningen/") || name == "META-INF/MANIFEST.MF";
}

bool IsSource(const std::string& name) { return name.ends_with(".clj") || name.ends_with(".cljc"); }

bool IsCode(const std::string& name) { return IsSource(name) || name.ends_with(".cljs"); }

// Such as LICENSE, META-INF/NOTICE.txt, epl-v10.html, or anything in licenses/.
bool IsLicence(std::string name) {
  if (IsCode(name)) return false;
  for (char& c : name) c = std::tolower(static_cast<unsigned char>(c));
  if (name.starts_with("licenses/") || name.starts_with("meta-inf/licenses/")) return true;
  const std::string file = name.substr(name.rfind('/') + 1);
  if (file != name && !name.starts_with("meta-inf/")) return false;
  constexpr const char* kStems[] = {"copying", "copyright", "epl", "licence", "license", "notice"};
  return std::ranges::any_of(kStems, [&](const char* stem) { return file.starts_with(stem); });
}

class Unpacker {
 public:
  explicit Unpacker(std::string folder) : folder_(std::move(folder)) {}

  void Add(const JarArgument& jar) {
    bool has_source = false;
    bool has_classes = false;
    std::set<std::string> names;
    ReadEntries(jar, [&](const std::string& name, const std::string& content) {
      has_classes |= name.ends_with(".class");
      if (name.ends_with(".class") || !names.insert(name).second) return;
      if (IsPackaging(name) && !IsLicence(name)) return;
      const UnpackedFile& file =
          files_.emplace_back(UnpackedFile{jar.name, name, folder_ + "/" + jar.name + "/" + name});
      WriteFileWithFolders(file.path, content);
      if (!IsSource(name)) return;
      has_source |= name != "project.clj";
      NoteNamedCode(content);
    });
    has_source_ |= has_source;
    if (!has_source && has_classes && !jar.is_transitive) throw NoSource(jar);
  }

  void Finish(const JarArgument& first) const {
    if (!has_source_ && !first.is_transitive) throw NoSource(first);
    std::string sources;
    std::string resources;
    std::string notices;
    for (const UnpackedFile& file : files_) {
      const std::string line = file.jar + "/" + file.name + "\n";
      if (IsLicence(file.name) || IsPom(file.name)) notices += line;
      if (IsPackaging(file.name)) continue;
      if (IsSource(file.name)) sources += line;
      if (!IsCode(file.name) || named_code_.contains(file.name)) resources += line;
    }
    WriteFile(folder_ + kSourceList, sources);
    WriteFile(folder_ + kResourceList, resources);
    WriteFile(folder_ + kNoticeList, notices);
  }

 private:
  static CompileError NoSource(const JarArgument& jar) {
    return {jar.path,
            {},
            "the jar holds no Clojure source",
            "Kiln compiles .clj and .cljc files, and cannot run class files. If the library is "
            "written in Clojure, use its sources jar."};
  }

  // A file of code is also a resource if a string in some source names it.
  void NoteNamedCode(std::string_view source) {
    for (size_t at = source.find(".clj"); at != source.npos; at = source.find(".clj", at + 1)) {
      const size_t length = source.substr(at, sizeof ".cljc").find('"');
      if (length == source.npos) continue;
      const size_t start = source.rfind('"', at) + 1;
      named_code_.emplace(source.substr(start, at + length - start));
    }
  }

  std::string folder_;
  std::vector<UnpackedFile> files_;
  std::set<std::string> named_code_;
  bool has_source_ = false;
};

std::vector<UnpackedFile> ReadList(const std::string& folder, const char* list) {
  std::vector<UnpackedFile> files;
  for (const std::string& line : ReadLines(folder + list)) {
    const size_t slash = line.find('/');
    files.push_back({line.substr(0, slash), line.substr(slash + 1), folder + "/" + line});
  }
  return files;
}

}  // namespace

std::vector<UnpackedFile> UnpackedSources(const std::string& folder) {
  return ReadList(folder, kSourceList);
}

std::vector<UnpackedFile> UnpackedResources(const std::string& folder) {
  return ReadList(folder, kResourceList);
}

std::vector<UnpackedFile> UnpackedNotices(const std::string& folder) {
  return ReadList(folder, kNoticeList);
}

bool IsPom(const std::string& name) {
  return name.starts_with("META-INF/maven/") && name.ends_with("/pom.xml");
}

void Unpack(Arguments& arguments) {
  std::string output;
  std::vector<JarArgument> jars;
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (const bool is_named = arguments.Accept("--jar");
               is_named || arguments.Accept("--transitive-jar")) {
      jars.push_back({arguments.Take(), arguments.Take(), !is_named});
    } else if (arguments.Accept("--folders")) {
      jars.push_back({arguments.Take(), "", true});
    } else if (!jars.empty() && arguments.Accept("--entry")) {
      jars.back().files.insert({arguments.Take(), arguments.Take()});
    } else {
      arguments.RejectNext();
    }
  }
  if (output.empty() || jars.empty()) throw CompileError{"", {}, "unpack needs --output and --jar"};
  Unpacker unpacker(output);
  for (const JarArgument& jar : jars) unpacker.Add(jar);
  unpacker.Finish(jars.front());
}

}  // namespace kiln::driver
