#include "transpiler/driver/catalog.h"

#include "runtime/dynamic/directives.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/unpacked_jars.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/uses.h"
#include "transpiler/tree/class_units.h"

namespace kiln::driver {
namespace {

bool EndsInPath(std::string_view path, std::string_view suffix) {
  return path == suffix || (path.ends_with(suffix) && path[path.size() - suffix.size() - 1] == '/');
}

}  // namespace

void Catalog::Add(const CompiledSource& given, bool is_direct) {
  if (IsInterfaceFolder(given.interface_path) && given.source_path != given.interface_path) {
    imports_.push_back(given);
  }
  for (const auto& [source_path, interface_path] : ExpandInterfaces(given)) {
    files_.push_back({{source_path, is_direct, nullptr}, interface_path, {}});
  }
}

Catalog::File* Catalog::FindFile(std::string_view ns_name) {
  const auto [known, is_new] = files_by_namespace_.emplace(ns_name, nullptr);
  if (!is_new) return known->second;

  const bool is_class = IsClassUnit(ns_name);
  const std::string stem =
      is_class ? PathOfClassName(ClassOfUnit(ns_name)) : NamespacePath(ns_name);
  const std::string name = stem + (is_class ? ".class" : ".clj");
  for (File& file : files_) {
    const std::string& path = file.entry.source_path;
    if (!EndsInPath(path, name) && !EndsInPath(path, name + "c")) continue;
    if (file.interface == nullptr) {
      file.interface = std::make_unique<Interface>(ReadInterface(file.interface_path));
      file.entry.declarations = &file.interface->declarations;
      file.entry.notes = file.interface->notes;
    }
    // The path of `my.app.util` also ends in that of `app.util`.
    if (file.interface->declarations.name != ns_name) continue;
    if (known->second == nullptr) known->second = &file;
    if (known->second->interface_path != file.interface_path) {
      CheckSameCode(*known->second->interface, *file.interface);
    }
    known->second->entry.is_direct |= file.entry.is_direct;
  }
  return known->second;
}

const Catalog::Entry* Catalog::Find(std::string_view ns_name) {
  const File* file = FindFile(ns_name);
  return file != nullptr ? &file->entry : nullptr;
}

std::string Catalog::FindSource(std::string_view path_suffix) {
  for (const File& file : files_) {
    if (EndsInPath(file.entry.source_path, path_suffix)) return file.entry.source_path;
  }
  return "";
}

std::vector<std::string> Catalog::DataReaderFiles() {
  std::vector<std::string> paths;
  for (const File& file : files_) {
    if (IsDataReaderFile(file.entry.source_path)) paths.push_back(file.entry.source_path);
  }
  return paths;
}

std::vector<std::string> Catalog::Suppliers() {
  std::vector<std::string> names;
  const std::string bundled = BundledRoot();
  for (const File& file : files_) {
    if (file.entry.is_direct && !file.entry.source_path.starts_with(bundled) &&
        IsInterfaceOfSupplier(file.interface_path)) {
      names.push_back(ReadInterface(file.interface_path).declarations.name);
    }
  }
  return names;
}

std::vector<std::string> Catalog::UnpackedFolders() const {
  std::vector<std::string> folders;
  folders.reserve(imports_.size());
  for (const CompiledSource& import : imports_) folders.push_back(import.source_path);
  return folders;
}

const std::string& Catalog::InterfacePathOf(std::string_view ns_name) {
  return FindFile(ns_name)->interface_path;
}

std::string Catalog::FindImportWith(std::string_view ns_name) {
  const std::string stem = NamespacePath(ns_name);
  for (const CompiledSource& import : imports_) {
    for (const UnpackedFile& file : UnpackedSources(import.source_path)) {
      if (file.name == stem + ".clj" || file.name == stem + ".cljc")
        return ImportLabel(import.interface_path);
    }
  }
  return "";
}

const ir::NamespaceLinkage* Catalog::FindLinkage(const std::string& ns_name,
                                                 const std::string& var_name) {
  NoteName(ns_name, var_name);
  const File* file = FindFile(ns_name);
  return file != nullptr ? &file->interface->linkage : nullptr;
}

}  // namespace kiln::driver
