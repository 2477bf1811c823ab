#include "transpiler/ir/export_linkage.h"

#include "runtime/text/utf8.h"

namespace kiln::ir {
namespace {

Signature SignatureOf(const Function& function) {
  return {function.parameter_types, function.result};
}

DirectVar ExportDirectVar(const Program& program, const VarDefinition& definition) {
  DirectVar direct{.name = ToUtf8(definition.var->name), .protocol = definition.protocol};
  if (definition.static_root != kAbsent) direct.constant = PrText(definition.static_root);
  if (definition.direct_function == nullptr) return direct;
  for (const auto& arity : definition.direct_function->arities) {
    ArityLinkage& linkage = direct.arities.emplace_back();
    linkage.signature = SignatureOf(*arity);
    linkage.is_variadic = arity->is_variadic;
    if (arity->guarded_version != nullptr) linkage.version = SignatureOf(*arity->guarded_version);
    if (const auto body = program.exported_bodies.find(arity.get());
        body != program.exported_bodies.end()) {
      linkage.body = body->second;
    }
  }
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
    for (const VarDefinition& definition : unit.vars) {
      if (program.replaced_vars.contains(definition.var)) continue;
      linkage.vars.push_back(ToUtf8(definition.var->name));
      if (definition.is_direct) {
        linkage.direct_vars.push_back(ExportDirectVar(program, definition));
      }
    }
  }
  return linkage;
}

}  // namespace kiln::ir
