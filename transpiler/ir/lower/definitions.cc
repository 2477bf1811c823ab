#include "transpiler/ir/lower/definitions.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/portability.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/class_units.h"
#include "transpiler/tree/facts.h"

namespace kiln::ir {
namespace {

std::unique_ptr<Function> NewFunction(Family* family, const Signature& signature,
                                      bool is_variadic) {
  auto function = std::make_unique<Function>();
  function->family = family;
  function->parameter_types = signature.parameters;
  function->result = signature.result;
  function->is_variadic = is_variadic;
  return function;
}

void ImportArity(const ArityLinkage& linkage, Family& family) {
  auto arity = NewFunction(&family, linkage.signature, linkage.is_variadic);
  arity->fusion = linkage.fusion;
  if (linkage.version) {
    arity->versions.push_back(NewFunction(&family, *linkage.version, linkage.is_variadic));
    arity->guarded_version = arity->versions.back().get();
    arity->guarded_version->general = arity.get();
  }
  family.arities.push_back(std::move(arity));
}

void DeclareFusions(const ast::Def& def, Value meta, Family& family) {
  const Value arglists = Get(meta, KILN_KEYWORD("arglists"));
  if (!IsSeq(arglists)) return;
  for (const Value parameters : Each(arglists)) {
    if (!IsVector(parameters)) continue;
    const Fusion fusion = DeclaredFusion(parameters);
    if (fusion.stage.empty() && !fusion.walked) continue;
    const auto count = static_cast<size_t>(Count(parameters));
    Function* arity = family.ArityFor(count);
    if (arity == nullptr || arity->is_variadic ||
        (!fusion.stage.empty() && FindStage(fusion.stage, count) == nullptr)) {
      throw CompileError{family.unit->path, def.position,
                         "the arity " + PrText(parameters) + " cannot be fused as it declares",
                         "it must be fixed, and its :kiln/stage must take the same arguments"};
    }
    arity->fusion = fusion;
  }
}

bool IsProtocolMethod(const ast::Def& def) {
  return def.meta->kind == ast::Kind::kConstant && def.value->kind == ast::Kind::kHostCall &&
         IntrinsicOf(*def.value->As<ast::HostCall>().member) == Intrinsic::kNewProtocolMethod;
}

std::string ProtocolInterfaceName(Value method_meta) {
  const Var* protocol = Expect<Var>(Get(method_meta, KILN_KEYWORD("protocol")), kVarType);
  std::string package = ToUtf8(protocol->ns_name);
  std::ranges::replace(package, '-', '_');
  return package + "." + ToUtf8(protocol->name);
}

}  // namespace

Definitions::Definitions(const AnalyzedTarget& target, LinkageSource& dependencies,
                         Program& program)
    : target_(target), dependencies_(dependencies), program_(program) {
  for (Unit& unit : program.units) {
    for (const ast::Node* form : unit.source->forms) FindDefs(form, unit, true);
  }
  std::map<std::string, std::vector<const Var*>> vars_by_name;
  for (DefSites* sites : sites_in_order_) {
    const Var* var = sites->all.front()->var;
    std::vector<const Var*>& earlier = vars_by_name[QualifiedName(var)];
    sites->replaces_var = !earlier.empty();
    if (sites->replaces_var) program.replaced_vars[earlier.back()] = earlier.size();
    earlier.push_back(var);
  }
  for (DefSites* sites : sites_in_order_) Define(*sites);
  for (const ast::Def* def : foreign_defs_) Mention(def->var);
}

void Definitions::FindDefs(const ast::Node* node, Unit& unit, bool at_top_level) {
  CheckStack();
  if (node->kind == ast::Kind::kDef && ToUtf8(node->As<ast::Def>().var->ns_name) != unit.ns_name) {
    foreign_defs_.insert(&node->As<ast::Def>());
  } else if (node->kind == ast::Kind::kDef) {
    const auto& def = node->As<ast::Def>();
    const auto [entry, is_new] = sites_.emplace(def.var, DefSites{&unit});
    DefSites& sites = entry->second;
    if (is_new) sites_in_order_.push_back(&sites);
    sites.all.push_back(&def);
    if (def.value != nullptr) sites.with_value.push_back(&def);
    sites.all_at_top_level &= at_top_level;
  }
  for (const ast::Node* child : ChildrenOf(*node)) {
    FindDefs(child, unit, at_top_level && node->kind == ast::Kind::kDo);
  }
}

void Definitions::Define(DefSites& sites) {
  Var* var = sites.all.front()->var;
  VarDefinition& definition = sites.unit->vars.emplace_back(VarDefinition{var});
  definition.position = sites.all.front()->position;
  sites.definition = &definition;
  if (RuntimeVarSymbol(var) != nullptr || program_.replaced_vars.contains(var)) return;
  if (!sites.all_at_top_level || sites.with_value.size() > 1) return;

  const ast::Def& last = *sites.all.back();
  if (last.meta->kind == ast::Kind::kConstant) {
    definition.static_meta = last.meta->As<ast::Constant>().value;
  }
  if (last.value == nullptr) return;

  const bool is_open = target_.open_vars.contains(QualifiedName(var));
  // The `def` must run if it changes something: a `declare` or an `intern` may come first.
  // Nothing runs in between in the file of a bundled class, where running the `def` would link all
  // that it reaches into every program that loads the file.
  const bool was_declared = sites.all.size() > 1 && !IsHomeOfClass(sites.unit->ns_name);
  const bool must_run = was_declared || (is_open && (var->flags & kVarDynamic) == 0);
  if (last.value->kind == ast::Kind::kFn) {
    Family* family = FamilyOf(last.value->As<ast::Fn>(), *sites.unit, true);
    family->var_name = ToUtf8(var->name);
    definition.static_function = must_run ? nullptr : family;
    definition.direct_function = family;
    DeclareFusions(last, definition.static_meta, *family);
    definition.is_direct = family->is_linked = !is_open && (var->flags & kVarMacro) == 0;
  } else if (IsProtocolMethod(last) && !is_open) {
    definition.protocol = ProtocolInterfaceName(definition.static_meta);
    definition.is_direct = true;
  } else if (last.value->kind == ast::Kind::kConstant && !must_run) {
    const Value constant = last.value->As<ast::Constant>().value;
    // A string may be long, so it stays in its own unit.
    if (IsPortable(constant) && !IsString(constant)) {
      definition.static_root = constant;
      definition.is_direct = !is_open;
    }
  }
}

KnownValue Definitions::Link(Var* var, Unit& user) {
  Mention(var);
  const std::string name = QualifiedName(var);
  const bool links = !target_.links_nothing || IsOfClassFile(var);
  if (!links || target_.open_vars.contains(name)) return {};

  KnownValue known;
  if (const auto sites = sites_.find(var); sites == sites_.end()) {
    known = Import(name);
  } else if (const VarDefinition* own = sites->second.definition; own->is_direct) {
    known = {own->direct_function, own->static_root, own->protocol,
             own->direct_function != own->static_function};
  }
  if (known.function != nullptr || known.constant != kAbsent || !known.protocol.empty()) {
    user.linked_vars.insert(name);
  }
  if (!known.protocol.empty()) user.protocols[var] = known.protocol;
  return known;
}

void Definitions::Mention(const Var* var) {
  if (sites_.contains(var) || RuntimeVarSymbol(var) != nullptr) return;
  const NamespaceLinkage* owner =
      dependencies_.FindLinkage(ToUtf8(var->ns_name), ToUtf8(var->name));
  if (owner == nullptr || std::ranges::count(owner->vars, ToUtf8(var->name)) == 0) {
    program_.undefined_vars.insert(var);
  }
}

const KnownValue& Definitions::Import(const std::string& qualified_name) {
  const auto [entry, is_new] = imported_.try_emplace(qualified_name);
  KnownValue& known = entry->second;
  const std::string ns_name = qualified_name.substr(0, qualified_name.find('/'));
  const std::string name = qualified_name.substr(ns_name.size() + 1);
  const NamespaceLinkage* owner = is_new ? dependencies_.FindLinkage(ns_name, name) : nullptr;
  if (owner == nullptr) return known;
  const auto direct = std::ranges::find(owner->direct_vars, name, &DirectVar::name);
  if (direct == owner->direct_vars.end()) return known;

  known.protocol = direct->protocol;
  if (!direct->constant.empty()) known.constant = Pin(ReadString(direct->constant));
  if (direct->arities.empty()) return known;

  Family& family = *(known.function = &program_.foreign_families.emplace_back());
  family.ns_name = ns_name;
  family.var_name = direct->name;
  family.is_linked = true;
  family.is_static = direct->closure_class.empty();
  family.class_name =
      family.is_static ? Munge(ns_name) + "$" + Munge(direct->name) : direct->closure_class;
  for (const ValueType type : direct->captures) family.captures.push_back({"", type});
  // A body may call any arity of any function, this one included.
  for (const ArityLinkage& arity : direct->arities) ImportArity(arity, family);
  for (size_t i = 0; i < direct->arities.size(); ++i) {
    if (direct->arities[i].body.empty()) continue;
    ReadBody(direct->arities[i].body, *family.arities[i],
             [&](const std::string& name) { return Import(name).function; });
  }
  return known;
}

bool Definitions::MustMapVar(const ast::Def& def) const {
  return foreign_defs_.contains(&def) ? program_.undefined_vars.contains(def.var)
                                      : sites_.at(def.var).replaces_var;
}

bool Definitions::HasStaticRoot(const ast::Def& def) const {
  if (foreign_defs_.contains(&def)) return false;
  const VarDefinition* definition = sites_.at(def.var).definition;
  return definition->static_function != nullptr || definition->static_root != kAbsent;
}

bool Definitions::HasStaticMeta(const ast::Def& def) const {
  // A `declare` from elsewhere must not undo what the var's own unit holds from the start.
  if (foreign_defs_.contains(&def)) return def.value == nullptr && !MustMapVar(def);
  return !sites_.at(def.var).definition->static_meta.IsNil();
}

Family* Definitions::FamilyOf(const ast::Fn& fn, Unit& unit, bool is_static) {
  Family*& family = families_[&fn];
  if (family != nullptr) return family;

  family = &unit.families.emplace_back();
  family->ns_name = unit.ns_name;
  family->class_name = ToUtf8(fn.class_name);
  family->unit = &unit;
  family->is_static = is_static;
  for (const ast::Local* local : fn.captures) {
    family->captures.push_back({StrText(local->name), ValueTypeOf(local->type)});
  }
  for (const ast::Arity* arity : fn.arities) {
    Signature signature{.result = ValueTypeOf(arity->result)};
    if (!is_static) signature.parameters.push_back(ValueType::kObject);
    for (const ast::Local* parameter : arity->parameters) {
      signature.parameters.push_back(ValueTypeOf(parameter->type));
    }
    auto function = NewFunction(family, signature, arity->is_variadic);
    function->has_declared_result = IsPrimitiveType(signature.result);
    function->line = arity->position.line != 0 ? arity->position.line : fn.position.line;
    family->arities.push_back(std::move(function));
  }
  unlowered_.push_back(&fn);
  return family;
}

const ast::Fn* Definitions::TakeUnloweredFn() {
  if (unlowered_.empty()) return nullptr;
  const ast::Fn* fn = unlowered_.back();
  unlowered_.pop_back();
  return fn;
}

}  // namespace kiln::ir
