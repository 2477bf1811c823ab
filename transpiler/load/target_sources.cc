// Finding and checking the `ns` form of each source.
#include "transpiler/load/target_sources.h"

#include <algorithm>
#include <optional>

#include "runtime/dynamic/directives.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/source.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// Null if the file has none before it starts to define things.
const SourceForm* FindNsForm(const std::string& path) {
  const LoadingState state(NamespaceNamed(KILN_SYMBOL("user")), kNil, kFalse);
  FormStream stream({path, path}, GcNew<FormPositions>());
  while (const SourceForm* source = stream.Next()) {
    if (!IsSeq(source->form) || !IsSymbol(First(source->form))) continue;
    const std::string head = NameOf(First(source->form));
    if (head == "ns") return source;
    if (head == "in-ns" || head.starts_with("def")) break;
  }
  return nullptr;
}

// The namespace that the last `depth` parts of a path stand for.
std::string NamespaceOfPath(std::string stem, size_t depth) {
  size_t start = stem.size();
  for (; depth > 0 && start != std::string::npos && start > 0; --depth) {
    start = stem.rfind('/', start - 1);
  }
  stem.erase(0, start == std::string::npos ? 0 : start + 1);
  std::replace(stem.begin(), stem.end(), '/', '.');
  std::replace(stem.begin(), stem.end(), '_', '-');
  return stem;
}

bool PathEndsWith(const std::string& path, const std::string& suffix) {
  return path == suffix || path.ends_with("/" + suffix);
}

struct Declared {
  std::string name;  // empty for a file without an `ns` form
  Position position;
  std::optional<CompileError> mismatch = {};  // with the file's path
};

// The `ns` form that fits the path may follow another, or stand in a macro call that decides on it.
Declared DeclaredLater(const std::string& path) {
  const std::string stem = path.substr(0, path.rfind('.'));
  for (size_t depth = std::ranges::count(stem, '/') + 1; depth > 0; --depth) {
    const std::string name = NamespaceOfPath(stem, depth);
    if (MentionsNsForm(path, "(ns " + name + " ") || MentionsNsForm(path, "(ns " + name + ")")) {
      return {name, {1, 1}};
    }
  }
  return {};
}

Declared DeclaredNamespace(const std::string& path) {
  const SourceForm* source = FindNsForm(path);
  if (source == nullptr) return DeclaredLater(path);
  const Value symbol = Second(source->form);
  if (!IsPlainSymbol(symbol)) {
    throw CompileError{path, source->position, "ns takes an unqualified symbol as its name"};
  }
  const std::string name = NameOf(symbol);
  Position position = source->file->positions->Find(symbol);
  if (position.line == 0) position = source->position;

  const std::string stem = path.substr(0, path.rfind('.'));
  if (PathEndsWith(stem, NamespacePath(name))) return {name, position};
  if (Declared later = DeclaredLater(path); !later.name.empty()) return later;
  const std::string fitting = NamespaceOfPath(stem, std::ranges::count(name, '.') + 1);
  return {name, position,
          CompileError{path, position, "the namespace " + name + " does not match its file's path",
                       "Move the file to a path that ends in " + NamespacePath(name) +
                           path.substr(stem.size()) +
                           (fitting == name ? "." : ", or name the namespace " + fitting + ".")}};
}

// For a file of an import.
Declared CheckedNamespace(const std::string& path) {
  Declared declared = DeclaredNamespace(path);
  if (declared.mismatch) throw CompileError(*declared.mismatch);
  return declared;
}

// A `require` of any name that fits the path of a file with a faulty `ns` form is no mistake.
void ExcuseNamespacesOf(const std::string& path, Excuses& excuses) {
  const std::string stem = path.substr(0, path.rfind('.'));
  for (size_t depth = std::ranges::count(stem, '/') + 1; depth > 0; --depth) {
    excuses.AddEverythingIn(NamespaceOfPath(stem, depth));
  }
}

CompileError AlsoDefined(const std::string& path, const Declared& declared,
                         const std::string& other_path, const char* hint) {
  return {path, declared.position,
          "the namespace " + declared.name + " is also defined by " + other_path, hint};
}

bool HaveSameText(const std::string& one_path, const std::string& other_path) {
  std::string one;
  std::string other;
  return ReadWholeFile(one_path, one) && ReadWholeFile(other_path, other) && one == other;
}

// A library that stands in for a published one has a root of its own, such as stdlib/async/src.
bool IsBundledFile(Dependencies& dependencies, const std::string& name) {
  const std::string root = dependencies.BundledRoot();
  const std::string path = dependencies.FindSource(name);
  return path == root + name || (path.starts_with(root) && path.ends_with("/src/" + name));
}

}  // namespace

TargetSources::TargetSources(const TargetOptions& options, Dependencies& dependencies,
                             Damage& damage)
    : options_(options), dependencies_(dependencies), damage_(damage) {}

std::vector<std::string> TargetSources::FindRoots() {
  std::vector<std::string> roots = options_.imported_namespaces;
  for (const std::string& name : roots) {
    if (!Has(name) && dependencies_.Find(name) == nullptr) damage_.mistakes.Add(NotInJars(name));
  }
  if (options_.is_import()) return roots;
  for (size_t i = 0; i < options_.sources.size(); ++i) {
    try {
      AddSource(i);
    } catch (const CompileError& error) {
      damage_.mistakes.Add(error);
      faulty_.insert(i);
      ExcuseNamespacesOf(options_.sources[i], damage_.excuses);
    }
  }
  for (const auto& [name, index] : indices_) roots.push_back(name);
  return roots;
}

void TargetSources::AddSource(size_t index) {
  constexpr char kHint[] = "Keep one file for it, in the `srcs` of one target.";
  const std::vector<std::string>& paths = options_.sources;
  const Declared declared = DeclaredNamespace(paths[index]);
  if (declared.name.empty()) return;
  const Dependencies::Entry* other = dependencies_.Find(declared.name);
  if (declared.mismatch) {
    const std::string stem = NamespacePath(declared.name);
    // Its other mistakes can still be found, unless the name is a copy of another file's.
    if (other == nullptr && FindFile(stem + ".clj").empty() && FindFile(stem + ".cljc").empty())
      indices_.emplace(declared.name, index);
    throw CompileError(*declared.mismatch);
  }
  if (other != nullptr) throw AlsoDefined(paths[index], declared, other->source_path, kHint);
  const auto [earlier, is_new] = indices_.emplace(declared.name, index);
  if (!is_new) throw AlsoDefined(paths[index], declared, paths[earlier->second], kHint);
}

void TargetSources::NoteUnloaded(size_t index) {
  const std::string& path = options_.sources[index];
  if (faulty_.contains(index) || IsDataReaderFile(path)) return;
  // The `load` of a part may come after the mistake that ended its namespace's file.
  std::string text;
  const bool is_part = ReadWholeFile(path, text) && text.find("(in-ns ") != text.npos;
  if (is_part && !damage_.mistakes.empty()) return;
  damage_.mistakes.Add(
      {path, {1, 1}, "this file has no ns form, and no namespace of the target loads it"});
}

bool TargetSources::Has(const std::string& ns_name) {
  if (options_.is_import() && !indices_.contains(ns_name)) AddFromJars(ns_name);
  return indices_.contains(ns_name);
}

// What a dependency has compiled is not compiled again.
void TargetSources::AddFromJars(const std::string& ns_name) {
  const std::string stem = NamespacePath(ns_name);
  auto entry = options_.jar_entries.find(stem + ".clj");
  if (entry == options_.jar_entries.end()) entry = options_.jar_entries.find(stem + ".cljc");
  if (entry == options_.jar_entries.end() || IsBundledFile(dependencies_, stem + ".clj")) return;
  const std::string& path = options_.sources[entry->second];
  const Declared declared = CheckedNamespace(path);
  if (declared.name != ns_name) return;
  const Dependencies::Entry* other = dependencies_.Find(ns_name);
  if (other == nullptr) {
    indices_.emplace(ns_name, entry->second);
  } else if (!HaveSameText(path, other->source_path)) {
    throw AlsoDefined(path, declared, other->source_path,
                      "The two files differ. Use one version of the library.");
  }
}

CompileError TargetSources::NotInJars(const std::string& ns_name) const {
  std::vector<std::string> present;
  present.reserve(options_.jar_entries.size());
  for (const auto& [name, index] : options_.jar_entries) {
    present.push_back(NamespaceOfPath(name.substr(0, name.rfind('.')), SIZE_MAX));
  }
  std::string hint = SuggestName(ns_name, present);
  if (hint.empty()) hint = "It would be the entry " + NamespacePath(ns_name) + ".clj or .cljc.";
  return {"",
          {},
          "the jars of " + options_.label + " have no source of the namespace " + ns_name,
          hint};
}

std::string TargetSources::NamespaceIn(size_t index) const {
  if (options_.is_import()) return CheckedNamespace(options_.sources[index]).name;
  for (const auto& [name, own_index] : indices_) {
    if (own_index == index) return name;
  }
  return "";
}

std::string TargetSources::FindFile(const std::string& name) const {
  if (options_.is_import()) {
    const auto entry = options_.jar_entries.find(name);
    if (entry == options_.jar_entries.end() || IsBundledFile(dependencies_, name)) return "";
    return options_.sources[entry->second];
  }
  for (const std::string& path : options_.sources) {
    if (PathEndsWith(path, name)) return path;
  }
  return "";
}

}  // namespace kiln
