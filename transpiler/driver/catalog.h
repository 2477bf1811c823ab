// The namespaces of a target's dependencies. An interface is read only when it is asked for, so a
// target's cost does not grow with the number of namespaces below it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "transpiler/driver/interface.h"
#include "transpiler/load/dependencies.h"

namespace kiln::driver {

class Catalog final : public Dependencies, public ir::LinkageSource {
 public:
  // Takes one source, or the unpacked jars and the interface folder of an import. The folder of
  // another target's classes, or a pack, stands for its own source.
  void Add(const CompiledSource& given, bool is_direct);
  // The path of a namespace's interface. The namespace exists.
  const std::string& InterfacePathOf(std::string_view ns_name);
  const Interface& InterfaceOf(std::string_view ns_name) { return *FindFile(ns_name)->interface; }
  // Of each import.
  std::vector<std::string> UnpackedFolders() const;

  const Entry* Find(std::string_view ns_name) override;
  std::string FindSource(std::string_view path_suffix) override;
  std::vector<std::string> DataReaderFiles() override;
  std::vector<std::string> Suppliers() override;
  std::string FindImportWith(std::string_view ns_name) override;
  const ir::NamespaceLinkage* FindLinkage(const std::string& ns_name,
                                          const std::string& var_name) override;

 private:
  struct File {
    Entry entry;
    std::string interface_path;
    std::unique_ptr<Interface> interface;
  };

  File* FindFile(std::string_view ns_name);

  std::vector<File> files_;
  std::vector<CompiledSource> imports_;
  std::map<std::string, File*, std::less<>> files_by_namespace_;
};

}  // namespace kiln::driver
