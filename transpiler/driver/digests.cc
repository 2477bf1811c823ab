#include "transpiler/driver/digests.h"

#include <map>
#include <set>

#include "runtime/dynamic/host_table.h"
#include "transpiler/driver/files.h"

namespace kiln::driver {
namespace {

// rules/private/digests.bzl declares these files.
constexpr char kOutline[] = "outline";
constexpr char kMacros[] = "macros";

struct Buckets {
  const char* prefix;
  size_t count;

  std::string At(size_t index) const { return prefix + std::to_string(index); }
  std::string Of(const std::string& var) const { return At(std::hash<std::string>()(var) % count); }
};

constexpr Buckets kNames{"names.", 24};
constexpr Buckets kBodies{"bodies.", 8};

std::vector<std::string> AllBuckets() {
  std::vector<std::string> names;
  for (const Buckets& buckets : {kNames, kBodies}) {
    for (size_t i = 0; i < buckets.count; ++i) names.push_back(buckets.At(i));
  }
  return names;
}

// What the interface says of each var, by name, as an interface with nothing else.
std::map<std::string, Interface> SplitByVar(const Interface& whole) {
  std::map<std::string, Interface> parts;
  for (const VarDeclaration& var : whole.declarations.vars) {
    parts[var.name].declarations.vars.push_back(var);
  }
  for (const std::string& var : whole.notes.namespace_changers) {
    parts[var.substr(whole.declarations.name.size() + 1)].notes.namespace_changers.insert(var);
  }
  for (const std::string& var : whole.linkage.vars) parts[var].linkage.vars.push_back(var);
  for (const ir::DirectVar& var : whole.linkage.direct_vars) {
    parts[var.name].linkage.direct_vars.push_back(var);
  }
  return parts;
}

// Declaring a var loads the classes of its hints, whether or not anything then uses it.
std::string ClassesToLoad(const std::vector<VarDeclaration>& vars) {
  std::set<std::string> seen;
  std::string text;
  const auto add = [&](const std::string& name) {
    const bool is_built_in = name.find('.') == name.npos || FindHostClass(name) != nullptr;
    if (!is_built_in && seen.insert(name).second) text += name + "\n";
  };
  for (const VarDeclaration& var : vars) {
    add(var.tag);
    for (const ArityDeclaration& arity : var.arities) add(arity.result);
  }
  return text;
}

// The rest of the linkage is only for `kiln link`.
std::string OutlineOf(Interface interface) {
  const std::string classes = ClassesToLoad(interface.declarations.vars);
  interface.declarations.vars.clear();
  interface.notes.namespace_changers.clear();
  interface.macro_side.clear();
  interface.linkage = {};
  return InterfaceToJson(interface) + classes;
}

// Starts with every input that has or is a digest, and takes out those that a use needs.
class UnusedInputs {
 public:
  explicit UnusedInputs(const std::vector<DigestedSource>& sources) : sources_(sources) {
    std::set<std::string> direct_folders;
    for (const DigestedSource& source : sources) {
      by_source_path_[source.files.source_path] = &source;
      unused_.insert(
          {source.files.source_path, source.files.interface_path, source.folder + "/" + kMacros});
      if (source.is_direct) direct_folders.insert(source.folder);
    }
    for (const std::string& folder : direct_folders) {
      for (const std::string& bucket : AllBuckets()) unused_.insert(folder + "/" + bucket);
    }
  }

  const DigestedSource* Find(const std::string& source_path) const {
    const auto found = by_source_path_.find(source_path);
    return found == by_source_path_.end() ? nullptr : found->second;
  }

  void Keep(const std::string& path) { unused_.erase(path); }
  void KeepDigest(const DigestedSource& source, const std::string& name) {
    Keep(source.folder + "/" + name);
  }

  // Any source of the target may be a part of the namespace.
  void KeepText(const DigestedSource& source) {
    for (const DigestedSource& other : sources_) {
      if (other.folder == source.folder) Keep(other.files.source_path);
    }
  }

  void KeepFor(const NamespaceUse& use, const DigestedSource& source, const Interface& interface) {
    const std::string prefix = interface.declarations.name + "/";
    const auto keep_digest = [&](const std::string& name, const Buckets& buckets) {
      const bool is_macro_side = interface.macro_side.contains(name);
      if (!is_macro_side && !source.is_direct) return false;
      KeepDigest(source, is_macro_side ? kMacros : buckets.Of(prefix + name));
      return true;
    };
    bool needs_interface = use.is_listed;
    bool needs_text = use.shows_text;
    for (const std::string& name : use.names) needs_interface |= !keep_digest(name, kNames);
    for (const std::string& name : use.bodies) needs_text |= !keep_digest(name, kBodies);
    if (needs_interface) Keep(source.files.interface_path);
    if (needs_text) KeepText(source);
  }

  std::string Text() const {
    std::string text;
    for (const std::string& path : unused_) text += path + "\n";
    return text;
  }

 private:
  const std::vector<DigestedSource>& sources_;
  std::map<std::string, const DigestedSource*> by_source_path_;
  std::set<std::string> unused_;
};

}  // namespace

void WriteDigests(const std::string& folder, const std::vector<Interface>& interfaces,
                  const SourceDigests& sources) {
  std::map<std::string, std::string> texts{{kOutline, ""}, {kMacros, sources.macro_side}};
  for (const std::string& bucket : AllBuckets()) texts[bucket];
  for (const Interface& interface : interfaces) {
    texts[kOutline] += OutlineOf(interface);
    for (const auto& [name, part] : SplitByVar(interface)) {
      const std::string var = interface.declarations.name + "/" + name;
      // Whoever has sought a name in vain depends on its bucket, whichever side it then comes to.
      texts[kNames.Of(var)] += var + "\n";
      texts[interface.macro_side.contains(name) ? kMacros : kNames.Of(var)] +=
          var + InterfaceToJson(part);
    }
  }
  for (const auto& [var, digest] : sources.plain_functions) texts[kBodies.Of(var)] += var + digest;
  for (const auto& [name, text] : texts) {
    // An empty file takes no block on disk, and no room in a cache.
    WriteFileWithFolders(folder + "/" + name,
                         text.empty() ? "" : std::to_string(std::hash<std::string>()(text)));
  }
}

std::string ListUnusedInputs(const std::vector<DigestedSource>& sources, Catalog& catalog,
                             const Uses& uses) {
  UnusedInputs inputs(sources);
  for (const std::string& path : catalog.DataReaderFiles()) inputs.Keep(path);
  for (const std::string& path : uses.resource_paths) inputs.Keep(path);
  for (const std::string& path : uses.loaded_paths) {
    if (const DigestedSource* source = inputs.Find(path)) inputs.KeepDigest(*source, kMacros);
    if (uses.shows_lines) inputs.Keep(path);
  }
  for (const auto& [ns_name, use] : uses.namespaces) {
    const Dependencies::Entry* entry = catalog.Find(ns_name);
    const DigestedSource* source = entry != nullptr ? inputs.Find(entry->source_path) : nullptr;
    if (source != nullptr) inputs.KeepFor(use, *source, catalog.InterfaceOf(ns_name));
  }
  return inputs.Text();
}

}  // namespace kiln::driver
