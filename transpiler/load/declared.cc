// Writing and reading declarations.
#include "transpiler/load/declared.h"

#include <algorithm>

#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/load/source.h"
#include "transpiler/load/uses.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/signatures.h"

namespace kiln {
namespace {

constexpr std::pair<TypeKind, const char*> kKindNames[] = {
    {TypeKind::kUser, "type"}, {TypeKind::kRecord, "record"}, {TypeKind::kInterface, "interface"}};

std::string NameOfType(const Type* type) { return type == nullptr ? "" : type->name; }

const Type* TypeNamed(const std::string& name) {
  return name.empty() ? nullptr : TypeOfJvmName(name);
}

void CompleteType(TypeFacts& facts, const TypeDeclaration& declaration) {
  facts.type->form = static_cast<ClassForm>(declaration.form);
  if (!declaration.superclass.empty())
    Inherit(facts, facts.type->form, *ClassNamed(declaration.superclass));
  GcVector<FieldFacts> fields;
  for (const FieldDeclaration& field : declaration.fields) {
    fields.push_back({NewSymbol(kNil, NewString(field.name)), TypeNamed(field.tag),
                      field.is_mutable, field.is_volatile});
  }
  facts.SetFields(fields);
  for (const std::string& name : declaration.interfaces) facts.Implement(*ClassNamed(name));
  for (const std::string& name : declaration.methods) facts.AddMethodName(MakeKeyword(name));
  for (const MethodDeclaration& method : declaration.signatures) {
    GcVector<const Type*> parameters;
    for (const std::string& name : method.parameters) parameters.push_back(TypeNamed(name));
    facts.signatures.push_back(
        NewSignature(*facts.type, method.name, parameters, TypeNamed(method.result)));
  }
}

}  // namespace

VarDeclaration DescribeVar(const VarFacts& facts, const std::set<std::string>& open_vars) {
  const Var* var = facts.var;
  VarDeclaration declaration{.name = StrText(var->name),
                             .is_macro = HasFlag(var, kVarMacro),
                             .is_private = HasFlag(var, kVarPrivate),
                             .is_dynamic = HasFlag(var, kVarDynamic),
                             .is_open = open_vars.contains(VarName(var)),
                             .needs_source = facts.is_const || facts.has_inline,
                             .tag = NameOfType(facts.tag)};
  if (facts.value == nullptr || facts.value->kind != ast::Kind::kFn) return declaration;
  for (const ast::Arity* arity : facts.value->As<ast::Fn>().arities) {
    ArityDeclaration described{.is_variadic = arity->is_variadic,
                               .result = NameOfType(arity->result)};
    for (const ast::Local* local : arity->parameters) {
      described.parameters.push_back(NameOfType(local->type));
    }
    declaration.arities.push_back(std::move(described));
  }
  return declaration;
}

TypeDeclaration DescribeType(const TypeFacts& facts) {
  TypeDeclaration declaration{
      .name = facts.type->name, .kind = "type", .form = static_cast<size_t>(facts.type->form)};
  if (facts.type->superclass != &kObjectType) declaration.superclass = facts.type->superclass->name;
  for (const auto& [kind, name] : kKindNames) {
    if (kind == facts.type->kind) declaration.kind = name;
  }
  for (const FieldFacts& field : facts.fields) {
    declaration.fields.push_back(
        {NameOf(field.OuterName()), NameOfType(field.tag), field.is_mutable, field.is_volatile});
  }
  for (const Type* interface : facts.interfaces)
    declaration.interfaces.emplace_back(interface->name);
  for (const Value name : facts.method_names) declaration.methods.push_back(NameOf(name));
  for (const HostMember* signature : facts.signatures) {
    MethodDeclaration method{.name = std::string(signature->name),
                             .result = signature->result->name};
    for (const Type* type : signature->parameters.From(1))
      method.parameters.emplace_back(type->name);
    declaration.signatures.push_back(std::move(method));
  }
  return declaration;
}

MemberDeclaration DescribeMember(const HostMember& member) {
  return {member.owner->name, MemberText(member), StrText(member.function->name)};
}

GcVector<Var*> InternedVars(Value ns) {
  const Activity activity(Activity::kBookkeeping);
  GcVector<Var*> vars;
  for (const Value entry : Each(ns.As<Namespace>()->mappings)) {
    if (Var* var = FindInternedVar(ns, Key(entry))) vars.push_back(var);
  }
  std::sort(vars.begin(), vars.end(),
            [](const Var* a, const Var* b) { return Compare(a->name, b->name) < 0; });
  return vars;
}

Var* DeclareVar(Value ns, const VarDeclaration& declaration) {
  Var* var = InternVar(ns, NewSymbol(kNil, NewString(declaration.name)));
  SetFlag(var, kVarMacro, declaration.is_macro);
  SetFlag(var, kVarPrivate, declaration.is_private);
  SetFlag(var, kVarDynamic, declaration.is_dynamic);
  SetFlag(var, kVarDeferred, true);
  VarFacts& facts = FactsOf(var);
  facts.is_open = declaration.is_open;
  facts.needs_source = declaration.needs_source;
  facts.tag = TypeNamed(declaration.tag);
  for (const ArityDeclaration& arity : declaration.arities) {
    facts.signatures.push_back({arity.parameters.size() - (arity.is_variadic ? 1 : 0),
                                arity.is_variadic, TypeNamed(arity.result)});
  }
  return var;
}

void DeclareNamespace(const NamespaceDeclarations& declarations,
                      const std::function<void()>& declare_required) {
  const Value ns = CreateNamespace(MakeSymbol(declarations.name));
  // Types may name one another in any order.
  std::vector<TypeFacts*> types;
  for (const TypeDeclaration& type : declarations.types) {
    for (const auto& [kind, name] : kKindNames) {
      if (name == type.kind) types.push_back(&NewUserType(type.name, kind, ns));
    }
    RegisterClass(*types.back()->type);
  }
  declare_required();
  // A class is sought as its source sought it. Otherwise a home that only extends a class would be
  // declared here, before the namespaces that it requires.
  const LoadingState state(ns, kNil, kFalse);
  for (size_t i = 0; i < types.size(); ++i) CompleteType(*types[i], declarations.types[i]);
  for (const VarDeclaration& var : declarations.vars) DeclareVar(ns, var);
  for (const MemberDeclaration& member : declarations.members) {
    AddMemberFromText(*ClassNamed(member.owner), member.text,
                      FindInternedVar(ns, MakeSymbol(member.var)));
  }
}

}  // namespace kiln
