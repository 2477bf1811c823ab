// `kiln unpack`, and reading the lists that it writes.
#include "transpiler/driver/unpacked_jars.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "transpiler/bytecode/class_file.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/jar.h"

namespace kiln::driver {
namespace {

// Each line of these is a path below the folder.
constexpr char kSourceList[] = "/sources";
constexpr char kClassList[] = "/classes";
constexpr char kResourceList[] = "/resources";
constexpr char kNoticeList[] = "/notices";
// After the path of a file whose name a folder of its jar has too.
constexpr char kBesideFolder[] = "~";
constexpr int kFirstVersionedJava = 9;

struct JarArgument {
  std::string name;
  std::string path;
  bool is_transitive;  // a dependency of a jar that the user named, which may be anything
  // Source folders stand for a jar that has no path. These are the paths of its entries, by name.
  std::map<std::string, std::string> files;
};

using Entries = std::map<std::string, std::string>;  // their contents, by name

bool IsMultiRelease(const Entries& entries) {
  const auto manifest = entries.find("META-INF/MANIFEST.MF");
  if (manifest == entries.end()) return false;
  std::string text = "\n" + manifest->second;
  for (char& c : text) c = std::tolower(static_cast<unsigned char>(c));
  return text.find("\nmulti-release: true") != std::string::npos;
}

// As the JVM that Kiln follows would see them: an entry for a later Java replaces the plain one.
Entries EntriesOf(const JarArgument& jar) {
  Entries entries;
  for (const auto& [name, path] : jar.files) entries.emplace(name, ReadFile(path));
  if (!jar.path.empty()) {
    ReadJar(jar.path,
            [&](const auto& name, const auto& content) { entries.emplace(name, content); });
  }
  if (!IsMultiRelease(entries)) return entries;
  for (int java = kFirstVersionedJava; java <= bytecode::kLatestJava; ++java) {
    const std::string prefix = "META-INF/versions/" + std::to_string(java) + "/";
    for (auto entry = entries.lower_bound(prefix);
         entry != entries.end() && entry->first.starts_with(prefix); ++entry) {
      const std::string name = entry->first.substr(prefix.size());
      if (!name.starts_with("META-INF/")) entries[name] = entry->second;
    }
  }
  return entries;
}

bool IsClass(const std::string& name) { return name.ends_with(".class"); }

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
    const Entries entries = EntriesOf(jar);
    // Kiln has its own clojure.lang, and would make nothing of the rest of Clojure's classes.
    const bool is_clojure = entries.contains("clojure/lang/RT.class");
    bool has_source = false;
    bool has_compiled_namespace = false;
    for (const auto& [name, content] : entries) {
      has_compiled_namespace |= name.ends_with("__init.class");
      if (IsClass(name) && (is_clojure || name.starts_with("META-INF/"))) continue;
      if (IsPackaging(name) && !IsLicence(name)) continue;
      const auto inside = entries.lower_bound(name + "/");
      const bool is_folder_too = inside != entries.end() && inside->first.starts_with(name + "/");
      const std::string path = folder_ + "/" + jar.name + "/" + name;
      const UnpackedFile& file = files_.emplace_back(
          UnpackedFile{jar.name, name, is_folder_too ? path + kBesideFolder : path});
      WriteFileWithFolders(file.path, content);
      if (!IsSource(name)) continue;
      has_source |= name != "project.clj";
      NoteNamedCode(content);
    }
    if (has_compiled_namespace && !has_source && !jar.is_transitive) throw NoSource(jar);
  }

  void Finish() const {
    std::string sources;
    std::string classes;
    std::string resources;
    std::string notices;
    for (const UnpackedFile& file : files_) {
      const std::string line = file.jar + "/" + file.name + "\n";
      if (IsClass(file.name)) {
        classes += line;
        continue;
      }
      if (IsLicence(file.name) || IsPom(file.name)) notices += line;
      if (IsPackaging(file.name)) continue;
      if (IsSource(file.name)) sources += line;
      if (!IsCode(file.name) || named_code_.contains(file.name)) resources += line;
    }
    WriteFileWithFolders(folder_ + kSourceList, sources);
    WriteFile(folder_ + kClassList, classes);
    WriteFile(folder_ + kResourceList, resources);
    WriteFile(folder_ + kNoticeList, notices);
  }

 private:
  static CompileError NoSource(const JarArgument& jar) {
    return {jar.path,
            {},
            "the jar holds no Clojure source, but only Clojure that was compiled ahead of time",
            "Kiln compiles Clojure from .clj and .cljc files. Use the library's sources jar."};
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
};

std::vector<UnpackedFile> ReadList(const std::string& folder, const char* list) {
  std::vector<UnpackedFile> files;
  for (const std::string& line : ReadLines(folder + list)) {
    const size_t slash = line.find('/');
    std::string path = folder + "/" + line;
    if (std::filesystem::is_directory(path)) path += kBesideFolder;
    files.push_back({line.substr(0, slash), line.substr(slash + 1), path});
  }
  return files;
}

}  // namespace

std::vector<UnpackedFile> UnpackedSources(const std::string& folder) {
  return ReadList(folder, kSourceList);
}

std::vector<UnpackedFile> UnpackedClasses(const std::string& folder) {
  return ReadList(folder, kClassList);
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
  unpacker.Finish();
}

}  // namespace kiln::driver
