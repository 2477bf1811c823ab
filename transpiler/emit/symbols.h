// The C++ names of what a unit uses. Asking for the name of something that another unit or the
// runtime defines also declares it, so a generated file needs no header but the runtime's.
#pragma once

#include <map>
#include <set>
#include <string>

#include "transpiler/emit/linker_names.h"
#include "transpiler/emit/partition.h"
#include "transpiler/ir/program.h"

namespace kiln::emit {

class Symbols {
 public:
  // For one of the files of a partition.
  Symbols(const ir::Program& program, const ir::Unit& unit, Partition& partition, size_t file);

  const ir::Unit& unit() const { return unit_; }
  Partition& partition() { return partition_; }
  const LinkerNames& linker_names() const { return linker_names_; }

  // What follows the role in the names that belong to a `fn` form.
  std::string BaseOf(const ir::Family& family) const;
  std::string Function(const ir::Function& function);
  // "Result name(Parameter, ...)", with the parameters named if `names` is given.
  std::string Prototype(const ir::Function& function, const std::vector<std::string>& names = {});
  // A prototype with the linker's name, which must come before any use.
  std::string Declaration(const ir::Function& function);
  // Whether other files can call it.
  bool IsExported(const ir::Function& function) const;
  std::string FunctionObject(const ir::Family& family);
  // The Type of a family's objects. A variant has that of its clone's family.
  std::string FunctionClass(const ir::Family& family);
  std::string ClosureLayout(const ir::Family& family);
  static std::string CaptureField(const ir::Family& family, size_t index);

  std::string Var(const kiln::Var* var, const std::string& suffix = "");
  std::string UserType(const Type* type);
  std::string Member(const HostMember& member);
  std::string Load(std::string_view unit_name);

  // Adds a declaration to a C++ namespace, once.
  void Declare(const std::string& cpp_namespace, const std::string& declaration);
  std::string Declarations() const;

 private:
  bool IsInOtherFile(const ir::Family& family) const;
  std::string LocalName(const ir::Function& function) const;
  std::string Qualified(const std::string& ns_name, const std::string& name) const;

  const ir::Unit& unit_;
  Partition& partition_;
  size_t file_;
  LinkerNames linker_names_;
  std::map<const ir::Family*, std::string> private_bases_;
  std::map<const Type*, std::string> private_types_;
  std::map<std::string, std::set<std::string>> declarations_;
};

}  // namespace kiln::emit
