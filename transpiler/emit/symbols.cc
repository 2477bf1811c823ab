#include "transpiler/emit/symbols.h"

#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/small_members.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {

// A mangled name never has `$` before a digit, so these cannot clash with one.
Symbols::Symbols(const ir::Program& program, const ir::Unit& unit, Partition& partition,
                 size_t file)
    : unit_(unit), partition_(partition), file_(file), linker_names_(program, unit) {
  for (const std::string& declaration : partition.shared_declarations) {
    Declare(NamespaceSymbol(unit.ns_name), declaration);
  }
  std::map<std::string, int> uses;
  for (const ir::Family& family : unit.families) {
    if (!family.var_name.empty()) continue;
    const std::string stem = Stem(family.class_name.substr(family.class_name.find('$') + 1));
    private_bases_[&family] = stem + "$" + std::to_string(++uses[stem]);
  }
  for (const ir::TypeDefinition& definition : unit.types) {
    if (definition.is_exported) continue;
    private_types_[definition.type] =
        "type$" + Mangle(unit.name) + "$" + std::to_string(private_types_.size());
  }
}

std::string Symbols::BaseOf(const ir::Family& family) const {
  return family.var_name.empty() ? private_bases_.at(&family) : Mangle(family.var_name);
}

bool Symbols::IsInOtherFile(const ir::Family& family) const {
  return family.unit == &unit_ && partition_.FileOf(&family) != file_;
}

std::string Symbols::Qualified(const std::string& ns_name, const std::string& name) const {
  return ns_name == unit_.ns_name ? name : NamespaceSymbol(ns_name) + "::" + name;
}

// `fn2$f`, or `fn2v$f` with `&`. A version adds the initial of each parameter's type: `fn2lo$f`.
std::string Symbols::LocalName(const ir::Function& function) const {
  std::string name = "fn" + std::to_string(ArityOf(function)) + (function.is_variadic ? "v" : "");
  if (function.general != nullptr) {
    for (const ir::ValueType type : function.parameter_types) name += NameOf(type).front();
  }
  return name + "$" + BaseOf(*function.family);
}

std::string Symbols::Function(const ir::Function& function) {
  const ir::Family& family = *function.family;
  if (IsInOtherFile(family)) partition_.shared_functions.insert(&function);
  if (family.unit != &unit_ || IsInOtherFile(family)) {
    Declare(NamespaceSymbol(family.ns_name), Declaration(function));
  }
  return Qualified(family.ns_name, LocalName(function));
}

std::string Symbols::Prototype(const ir::Function& function,
                               const std::vector<std::string>& names) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameter_types.size());
  for (const ir::ValueType type : function.parameter_types) {
    parameters.push_back(std::string(CppType(type)) +
                         (names.empty() ? "" : " " + names[parameters.size()]));
  }
  return std::string(CppType(function.result)) + " " + LocalName(function) + "(" +
         CommaSeparated(parameters) + ")";
}

std::string Symbols::Declaration(const ir::Function& function) {
  return Prototype(function) + linker_names_.OfFunction(function) + ";";
}

bool Symbols::IsExported(const ir::Function& function) const {
  if (partition_.shared_functions.contains(&function)) return true;
  return !function.family->var_name.empty() &&
         (function.general == nullptr || function.general->guarded_version == &function);
}

std::string Symbols::FunctionObject(const ir::Family& family) {
  const std::string name = "fn$" + BaseOf(family);
  if (!family.var_name.empty()) {
    Declare(NamespaceSymbol(family.ns_name), "extern const Object " + name + ";");
  } else if (IsInOtherFile(family)) {
    partition_.shared_declarations.insert("extern const Object " + name + ";");
  }
  return Qualified(family.ns_name, name);
}

std::string Symbols::ClosureLayout(const ir::Family& family) {
  const std::string name = "closure$" + BaseOf(family);
  std::string fields;
  for (size_t i = 0; i < family.captures.size(); ++i) {
    fields += std::string(CppType(family.captures[i].type)) + " " + CaptureField(family, i) + "; ";
  }
  // Unnamed, since another unit may use the same name for another layout, or other field names.
  Declare(NamespaceSymbol(family.ns_name),
          "namespace { struct " + name + " : Object { " + fields + "}; }");
  return Qualified(family.ns_name, name);
}

std::string Symbols::CaptureField(const ir::Family& family, size_t index) {
  return Stem(family.captures[index].name) + "_" + std::to_string(index);
}

std::string Symbols::FunctionClass(const ir::Family& family) {
  const std::string name = "class$" + BaseOf(family);
  if (family.is_linked && !family.is_static) {
    Declare(NamespaceSymbol(family.ns_name), "extern const Type " + name + ";");
  } else if (IsInOtherFile(family)) {
    partition_.shared_declarations.insert("extern const Type " + name + ";");
  }
  return Qualified(family.ns_name, name);
}

std::string Symbols::Var(const kiln::Var* var, const std::string& suffix) {
  if (const char* symbol = ir::RuntimeVarSymbol(var)) {
    Declare("kiln", "extern Var " + std::string(symbol) + ";");
    return "kiln::" + std::string(symbol);
  }
  const std::string ns_name = ToUtf8(var->ns_name);
  const std::string name = "var$" + Mangle(ToUtf8(var->name)) + suffix;
  Declare(NamespaceSymbol(ns_name), "extern Var " + name + ";");
  return Qualified(ns_name, name);
}

std::string Symbols::UserType(const Type* type) {
  const auto own = private_types_.find(type);
  const std::string name = own != private_types_.end() ? own->second : TypeSymbol(type->name);
  Declare("clj", "extern const UserType " + name + ";");
  return "clj::" + name;
}

std::string Symbols::Member(const HostMember& member) {
  // Few units need these headers, so runtime/kiln.h leaves them out.
  if (std::ranges::count(kSmallMembers, std::string_view(member.native->symbol)) != 0) {
    Declare("", "#include \"runtime/java/lang/small_members.h\"");
  }
  if (std::string_view(member.owner->name) == "kiln.lang.Bytecode") {
    Declare("", "#include \"runtime/clojure/core/bytecode.h\"");
  }
  std::vector<std::string> parameters;
  for (const Type* type : member.parameters)
    parameters.emplace_back(CppType(ir::ValueTypeOf(type)));
  const std::string result(
      member.result == &kPrimitiveVoid ? "void" : CppType(ir::ValueTypeOf(member.result)));
  Declare("kiln", result + " " + member.native->symbol + "(" + CommaSeparated(parameters) + ");");
  return member.native->symbol;
}

std::string Symbols::Load(std::string_view unit_name) {
  Declare("clj", "void " + LoadSymbol(unit_name) + "();");
  return "clj::" + LoadSymbol(unit_name);
}

void Symbols::Declare(const std::string& cpp_namespace, const std::string& declaration) {
  declarations_[cpp_namespace].insert(declaration);
}

std::string Symbols::Declarations() const {
  std::string text;
  for (const auto& [cpp_namespace, declarations] : declarations_) {
    const bool is_global = cpp_namespace.empty();
    if (!is_global) text += "namespace " + cpp_namespace + " {\n";
    if (!is_global && cpp_namespace != "kiln") text += "using namespace kiln;\n";
    for (const std::string& declaration : declarations) text += declaration + "\n";
    text += is_global ? "\n" : "}\n\n";
  }
  return text;
}

}  // namespace kiln::emit
