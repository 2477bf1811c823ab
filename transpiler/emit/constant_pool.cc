// The pool's bookkeeping, and its entries other than Clojure values: see constants.cc for those.
#include "transpiler/emit/constant_pool.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {
namespace {

// UTF-8 has '?' for a lone surrogate, so that alone would not tell two keywords apart.
std::string MangleString(Value string) {
  const std::string utf8 = ToUtf8(string);
  const bool is_exact = Equiv(NewString(utf8), string);
  return Mangle(utf8) + (is_exact ? "" : "$u" + Fingerprint(QuoteUnits(ToUtf16(string))));
}

}  // namespace

std::string ConstantPool::NewName(const std::string& role) {
  return role + "$" + std::to_string(++counts_[role]);
}

std::string ConstantPool::Define(const std::string& role, const std::string& type,
                                 const std::string& initializer, bool is_unique) {
  std::string& shared_name = names_by_content_[type + initializer];
  if (!is_unique && !shared_name.empty()) return shared_name;
  std::string name = NewName(role);
  private_ += type + " " + name + initializer + ";\n";
  if (!is_unique) shared_name = name;
  return name;
}

std::string ConstantPool::Array(const std::string& element_type,
                                const std::vector<std::string>& items) {
  if (items.empty()) return "{}";
  return Define("items", "constexpr " + element_type, "[] = {" + CommaSeparated(items) + "}");
}

std::string ConstantPool::TypeReference(const Type* type) {
  if (const char* symbol = HostClassSymbol(type)) {
    symbols_.Declare("kiln", "extern const Type " + std::string(symbol) + ";");
    return symbol;
  }
  if (type->kind == TypeKind::kArray) return "*ArrayTypeOf(" + TypeReference(type->component) + ")";
  if (HasUserMethods(type) || type->kind == TypeKind::kInterface) return symbols_.UserType(type);

  const std::string name = "unsupported$" + Mangle(type->name);
  if (shared_names_.insert(name).second) {
    shared_ += "inline constexpr Type " + name + "{.name = " + Quote(type->name) +
               ", .kind = TypeKind::kUnsupported};\n";
  }
  return name;
}

std::string ConstantPool::VarReference(const Var* var) {
  if (const auto replaced = program_.replaced_vars.find(var);
      replaced != program_.replaced_vars.end()) {
    return symbols_.Var(var, "$" + std::to_string(replaced->second));
  }
  if (!program_.undefined_vars.contains(var)) return symbols_.Var(var);
  // Each unit that mentions it defines it weakly, so that a program has one such var. That is the
  // one of its namespace's own unit, should the program turn out to have that.
  std::string symbol = symbols_.Var(var);
  if (first_ != nullptr) return first_->VarReference(var);
  const std::string name = "var$" + Mangle(ir::QualifiedName(var));
  if (shared_names_.insert(name).second) {
    homeless_vars_.push_back(var);
    const std::string home = NamespaceSymbol(ToUtf8(var->ns_name));
    const std::string bare = "var$" + Mangle(ToUtf8(var->name));
    const std::string flags = (var->flags & kVarDynamic) != 0 ? ", kNil, kVarDynamic" : "";
    shared_ += "inline constinit StaticString ns$" + name + "{" +
               QuoteUnits(ToUtf16(var->ns_name)) + "};\ninline constinit StaticString name$" +
               name + "{" + QuoteUnits(ToUtf16(var->name)) + "};\n" +
               "inline constinit Unbound unbound$" + name + "{{&kUnboundType}, &" + home +
               "::" + bare + "};\n";
    weak_vars_ += "namespace " + home + " { [[gnu::weak]] constinit Var " + bare +
                  "{{&kVarType}, &clj$::unbound$" + name + ", &clj$::ns$" + name +
                  ", &clj$::name$" + name + flags + "}; }\n";
  }
  return symbol;
}

std::string ConstantPool::Keyword(Value keyword) {
  const Name& parts = *keyword.As<Name>();
  const std::string text =
      (parts.ns.IsNil() ? "" : MangleString(parts.ns) + "$n") + MangleString(parts.name);
  const std::string name = "keyword$" + text;
  if (!shared_names_.insert(name).second) return "&" + name;

  const auto part = [&](const std::string& role, Value string) -> std::string {
    if (string.IsNil()) return "kNil";
    shared_ += "inline constinit StaticString " + role + "$" + name + "{" +
               QuoteUnits(ToUtf16(string)) + "};\n";
    return "&" + role + "$" + name;
  };
  const std::string ns = part("ns", parts.ns);
  const std::string own_name = part("name", parts.name);
  shared_ += "KILN_STATIC_KEYWORD " + name + "{{{&kKeywordType}, " + ns + ", " + own_name + ", " +
             std::to_string(parts.hash) + "}};\n";
  return keywords_.emplace_back("&" + name);
}

std::string ConstantPool::Shape(Value keys) {
  std::vector<std::string> keywords;
  std::string name = "shape";
  for (const Value key : Each(keys)) {
    keywords.push_back(Keyword(key));
    name += "$k" + keywords.back().substr(std::string_view("&keyword$").size());
  }
  if (shared_names_.insert(name).second) {
    shared_ += "inline constexpr Value keys$" + name + "[] = {" + CommaSeparated(keywords) +
               "};\n" + "inline constinit const Shape " + name + "{keys$" + name + "};\n";
  }
  return name;
}

std::string ConstantPool::NewSite(const std::string& type) {
  std::string name = NewName("site");
  private_ += "static " + type + " " + name + ";\n";
  return name;
}

std::string ConstantPool::NewLayoutSite(const std::string& type, Value keys) {
  std::vector<std::string> keywords;
  for (const Value key : Each(keys)) keywords.push_back(Initializer(key, 0));
  const std::string array = Array("Value", keywords);
  std::string name = NewName("site");
  private_ += "static constinit " + type + " " + name + "{" + array + "};\n";
  return name;
}

std::string ConstantPool::NewMethodSite(const Var* method) {
  const std::string var = VarReference(method);
  std::string name = NewName("site");
  private_ += "static constinit MethodSite " + name + "{{&kMethodSiteType}, &" + var + "};\n";
  return name;
}

std::string ConstantPool::AdapterBody(const HostMember& member) {
  if (member.function != nullptr) {
    return "return InvokeWith(DerefVar(" + VarReference(member.function) + "), {arguments, " +
           std::to_string(member.parameters.size) + "});";
  }
  std::vector<std::string> arguments;
  for (const Type* type : member.parameters) {
    arguments.push_back(UnboxExpression(ir::ValueTypeOf(type),
                                        "arguments[" + std::to_string(arguments.size()) + "]"));
  }
  const std::string call = symbols_.Member(member) + "(" + CommaSeparated(arguments) + ")";
  if (member.result == &kPrimitiveVoid) return call + "; return kNil;";
  return "return " + BoxExpression(ir::ValueTypeOf(member.result), call) + ";";
}

std::string ConstantPool::OverloadEntry(const HostMember& member) {
  std::vector<std::string> types;
  for (const Type* type : member.parameters) {
    const bool is_static = type->kind != TypeKind::kArray || HostClassSymbol(type) != nullptr;
    types.push_back("&" + (is_static ? TypeReference(type) : "kObjectArrayType"));
  }
  const std::string body = AdapterBody(member);
  std::string& adapter = names_by_content_[body];
  if (adapter.empty()) {
    adapter = NewName("overload");
    private_ += "static Value " + adapter + "(const Value* arguments) { " + body + " }\n";
  }
  return "{" + Array("const Type*", types) + ", " + adapter +
         (member.function != nullptr ? ", true}" : "}");
}

std::string ConstantPool::OverloadSet(const ast::DynamicHostCall& call) {
  std::vector<std::string> overloads;
  for (const HostMember* member : call.candidates) overloads.push_back(OverloadEntry(*member));
  const std::string name = Keyword(call.name);
  return Define("member$" + Stem(ToUtf8(call.name.As<Name>()->name)), "constexpr OverloadSet",
                "{" + name + (call.has_receiver ? ", true, " : ", false, ") +
                    Array("Overload", overloads) +
                    (*call.lacking != '\0' ? ", " + Quote(call.lacking) : "") + "}");
}

std::string ConstantPool::Definitions() const {
  std::string text = "namespace clj$ {\nusing namespace kiln;\n" + shared_;
  if (!keywords_.empty()) {
    text += "namespace { KILN_LIST_KEYWORDS(" + CommaSeparated(keywords_) + "); }\n";
  }
  return text + "}\n" + weak_vars_ + "\nnamespace " + NamespaceSymbol(unit_.ns_name) +
         " {\nusing namespace clj$;\n" + private_ + "}\n\n";
}

}  // namespace kiln::emit
