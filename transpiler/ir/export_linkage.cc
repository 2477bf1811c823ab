#include "transpiler/ir/export_linkage.h"

#include "runtime/core/text/utf8.h"
#include "transpiler/ir/edn.h"

namespace kiln::ir {
namespace {

Signature SignatureOf(const Function& function) {
  return {function.parameter_types, function.result};
}

std::vector<ArityLinkage> ExportArities(const Family& family) {
  std::vector<ArityLinkage> arities;
  for (const auto& arity : family.arities) {
    ArityLinkage& linkage = arities.emplace_back();
    linkage.signature = SignatureOf(*arity);
    linkage.is_variadic = arity->is_variadic;
    linkage.fusion = arity->fusion;
    if (arity->guarded_version != nullptr) linkage.version = SignatureOf(*arity->guarded_version);
    if (arity->exported_copy != nullptr) linkage.body = PrintBody(*arity->exported_copy);
  }
  return arities;
}

DirectVar ExportDirectVar(const VarDefinition& definition) {
  DirectVar direct{.name = ToUtf8(definition.var->name), .protocol = definition.protocol};
  if (definition.static_root != kAbsent) direct.constant = PrText(definition.static_root);
  if (definition.direct_function != nullptr) {
    direct.arities = ExportArities(*definition.direct_function);
  }
  return direct;
}

DirectVar ExportClosure(const Family& family) {
  DirectVar direct{.name = family.var_name,
                   .closure_class = family.class_name,
                   .arities = ExportArities(family)};
  for (const Family::Capture& capture : family.captures) direct.captures.push_back(capture.type);
  return direct;
}

}  // namespace

NamespaceLinkage ExportLinkage(const Program& program, const AnalyzedTarget& target,
                               const std::string& ns_name) {
  NamespaceLinkage linkage{.opened = target.open_vars, .redefined = target.redefined_vars};
  for (const Unit& unit : program.units) {
    if (unit.ns_name != ns_name) continue;
    linkage.units.push_back(unit.name);
    linkage.linked.insert(unit.linked_vars.begin(), unit.linked_vars.end());
    linkage.lookups.Add(unit.lookups);
    linkage.lookups.AddDirectory(unit.source->directory);
    for (const TypeDefinition& definition : unit.types) {
      if (definition.is_exported) linkage.types.emplace_back(definition.type->name);
    }
    for (const VarDefinition& definition : unit.vars) {
      if (program.replaced_vars.contains(definition.var)) continue;
      linkage.vars.push_back(ToUtf8(definition.var->name));
      if (definition.is_direct) linkage.direct_vars.push_back(ExportDirectVar(definition));
    }
    for (const Family& family : unit.families) {
      if (family.is_linked && !family.is_static)
        linkage.direct_vars.push_back(ExportClosure(family));
    }
  }
  return linkage;
}

}  // namespace kiln::ir
