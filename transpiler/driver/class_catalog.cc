#include "transpiler/driver/class_catalog.h"

#include <algorithm>

#include "transpiler/load/class_files.h"
#include "transpiler/tree/class_units.h"

namespace kiln::driver {
namespace {

constexpr std::string_view kSuffix = ".class";

std::string ClassOfEntry(std::string entry) {
  entry.resize(entry.size() - kSuffix.size());
  std::ranges::replace(entry, '/', '.');
  return entry;
}

}  // namespace

void ClassCatalog::Offer(const std::string& own_jars, Catalog& dependencies,
                         const std::vector<std::string>& wanted) {
  std::vector<std::string> folders = dependencies.UnpackedFolders();
  if (!own_jars.empty()) folders.insert(folders.begin(), own_jars);
  for (const std::string& folder : folders) {
    for (const UnpackedFile& file : UnpackedClasses(folder)) files_.emplace(file.name, file);
  }
  std::vector<std::string> names;
  for (const std::string& pattern : wanted) {
    std::ranges::copy(Expand(pattern), std::back_inserter(names));
  }
  if (files_.empty()) return;
  const auto find_file = [this, &dependencies](const std::string& entry) -> std::string {
    const auto found = files_.find(entry);
    if (found == files_.end()) return "";
    // Code links to what a dependency has compiled, so it must see that very class.
    const Dependencies::Entry* compiled = dependencies.Find(UnitOfClass(ClassOfEntry(entry)));
    return compiled != nullptr ? compiled->source_path : found->second.path;
  };
  UseClassFiles(find_file, std::move(names));
}

std::vector<std::string> ClassCatalog::Expand(const std::string& pattern) const {
  const std::string package = pattern.substr(0, pattern.rfind('.') + 1);
  std::vector<std::string> all;
  std::vector<std::string> matches;
  for (const auto& [entry, file] : files_) {
    const std::string& name = all.emplace_back(ClassOfEntry(entry));
    const bool is_in_package = name.substr(0, name.rfind('.') + 1) == package;
    if (name == pattern || (is_in_package && pattern == package + "*")) matches.push_back(name);
  }
  if (!matches.empty()) return matches;
  throw CompileError{"",
                     {},
                     "`classes` lists " + pattern + ", but no jar has such a class",
                     SuggestName(pattern, all)};
}

const UnpackedFile& ClassCatalog::FileOf(const std::string& unit_name) const {
  return files_.at(PathOfClassName(ClassOfUnit(unit_name)).append(kSuffix));
}

}  // namespace kiln::driver
