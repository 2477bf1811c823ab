// Finds the exported functions, and chooses their C++ names and types.
#include "transpiler/emit/exports.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/core/text/unicode.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln::emit {
namespace {

struct HintedType {
  std::string_view hint;
  std::string_view parameter;
  std::string_view result;
};

constexpr HintedType kHandle = {"", "const kiln::Handle&", "kiln::Handle"};
constexpr HintedType kHintedTypes[] = {
    {"long", "int64_t", "int64_t"},      {"Long", "int64_t", "int64_t"},
    {"int", "int32_t", "int32_t"},       {"Integer", "int32_t", "int32_t"},
    {"short", "int16_t", "int16_t"},     {"byte", "int8_t", "int8_t"},
    {"double", "double", "double"},      {"Double", "double", "double"},
    {"float", "float", "float"},         {"char", "char16_t", "char16_t"},
    {"boolean", "bool", "bool"},         {"Boolean", "bool", "bool"},
    {"void", kHandle.parameter, "void"}, {"String", "const std::string&", "std::string"}};

const HintedType& TypeFor(std::string_view hint) {
  if (constexpr std::string_view kPackage = "java.lang."; hint.starts_with(kPackage)) {
    hint.remove_prefix(kPackage.size());
  }
  const auto* found = std::ranges::find(kHintedTypes, hint, &HintedType::hint);
  return found == std::end(kHintedTypes) ? kHandle : *found;
}

// A :tag is a symbol, a string or a class.
std::string HintOf(Value tag) { return tag.Is(kClassType) ? AsClass(tag)->name : StrText(tag); }
std::string HintOf(const Type* type) { return type == nullptr ? "" : type->name; }

bool IsIdentifier(std::string_view name) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::ranges::all_of(name, fits);
}

// `add-tax!` is add_tax, `empty?` is_empty, `edn->json` edn_to_json, and `delete` delete_. Other
// punctuation stays, so the result may be no identifier.
std::string CppName(std::string name) {
  if (name.ends_with('!')) name.pop_back();
  if (name.ends_with('?')) {
    name.pop_back();
    if (!name.starts_with("is-") && !name.starts_with("has-")) name.insert(0, "is-");
  }
  for (size_t at = name.find("->"); at != name.npos; at = name.find("->")) {
    name.replace(at, 2, at == 0 ? "to-" : "-to-");
  }
  std::ranges::replace(name, '-', '_');
  return IsReserved(name) ? name + "_" : name;
}

// Inside `clj`, so that no namespace clashes with a global of C's, such as `time` or `log`.
std::string CppNamespace(std::string_view ns_name) {
  std::string path = "clj";
  for (size_t start = 0; start < ns_name.size();) {
    const size_t end = std::min(ns_name.find('.', start), ns_name.size());
    const std::string part(ns_name.substr(start, end - start));
    path += "::" + (IsIdentifier(CppName(part)) ? CppName(part) : CppName(Stem(part)));
    start = end + 1;
  }
  return path;
}

// The entry of a def's metadata, if it is a constant.
Value MetaOf(const ast::Def& def, Value key) {
  if (IsConstant(def.meta)) return Get(ConstantValue(def.meta), key);
  if (def.meta->kind != ast::Kind::kCollection) return kNil;
  const ast::Nodes& items = def.meta->As<ast::Collection>().items;
  for (size_t i = 0; i < items.size(); i += 2) {
    if (IsConstant(items[i]) && ConstantValue(items[i]) == key && IsConstant(items[i + 1])) {
      return ConstantValue(items[i + 1]);
    }
  }
  return kNil;
}

// The analyzer keeps only the hints that the JVM acts on, so `^void` and `^boolean` are read here.
std::string ResultHint(const ast::Def& def, const ast::Arity& arity) {
  if (arity.result != nullptr) return HintOf(arity.result);
  const Value arglists = MetaOf(def, KILN_KEYWORD("arglists"));
  for (const Value parameters : Each(IsSeq(arglists) ? arglists : kNil)) {
    const Value tag = MetaAt(parameters, KILN_KEYWORD("tag"));
    if (!tag.IsNil() && static_cast<size_t>(Count(parameters)) == arity.parameters.size()) {
      return HintOf(tag);
    }
  }
  return HintOf(MetaOf(def, KILN_KEYWORD("tag")));
}

ExportedArity ExportArity(const ast::Def& def, const ast::Arity& arity) {
  ExportedArity exported{TypeFor(ResultHint(def, arity)).result};
  std::set<std::string> names;
  for (const ast::Local* local : arity.parameters) {
    std::string name = CppName(NameOf(local->name));
    // A destructured parameter has a generated name, with two underscores.
    if (!IsIdentifier(name) || name.find("__") != name.npos || name[0] == '_') name = "argument";
    // One in capitals may be a macro of any header that comes before.
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (std::isupper(name[0]) != 0 && std::ranges::none_of(name, is_lower)) {
      std::ranges::transform(name, name.begin(), ascii::ToLower);
      name = CppName(name);
    }
    while (!names.insert(name).second) name += std::to_string(names.size() + 1);
    const Type* hint = local->primitive_hint != nullptr ? local->primitive_hint : local->type;
    exported.parameters.push_back({TypeFor(HintOf(hint)).parameter, name});
  }
  return exported;
}

class ExportFinder {
 public:
  std::vector<ExportedSource> Find(const AnalyzedTarget& target) {
    std::vector<ExportedSource> sources;
    sources.reserve(target.sources.size());
    for (const std::string& path : target.sources) sources.push_back({path});
    for (const AnalyzedUnit* unit : target.units) {
      ExportedSource& source = sources[unit->source_index];
      source.ns_name = ToUtf8(unit->ns_name);
      source.cpp_namespace = CppNamespace(source.ns_name);
      owners_.emplace(source.cpp_namespace + "::", "the namespace " + source.ns_name);
    }
    for (const AnalyzedUnit* unit : target.units) {
      for (const ast::Node* form : unit->forms) Visit(*form, sources[unit->source_index]);
    }
    return sources;
  }

 private:
  void Visit(const ast::Node& node, ExportedSource& source) {
    CheckStack();
    if (node.kind == ast::Kind::kDef) {
      const auto& def = node.As<ast::Def>();
      if (def.value != nullptr && MetaOf(def, KILN_KEYWORD("export")).IsTruthy()) Add(def, source);
    }
    for (const ast::Node* child : ChildrenOf(node)) Visit(*child, source);
  }

  void Add(const ast::Def& def, ExportedSource& source) {
    const std::string var_name = VarName(def.var);
    const auto refuse = [&](const std::string& reason, const std::string& hint) {
      throw CompileError{source.path, def.position,
                         "cannot export " + var_name + " to C++: " + reason, hint};
    };
    if (HasFlag(def.var, kVarMacro)) refuse("it is a macro", "Export a function that uses it.");
    if (def.value->kind != ast::Kind::kFn) {
      refuse("it is not defined with defn", "Export a function that returns it or calls it.");
    }

    const Value chosen = MetaOf(def, KILN_KEYWORD("export"));
    const Value doc = MetaOf(def, KILN_KEYWORD("doc"));
    ExportedFunction function{
        def.var, IsString(chosen) ? ToUtf8(chosen) : CppName(ToUtf8(def.var->name)), StrText(doc)};
    const std::string rename = "Choose its C++ name with ^{:export \"name\"}.";
    if (!IsIdentifier(function.name) || IsReserved(function.name)) {
      refuse("a C++ function cannot be named " + function.name, rename);
    }
    const std::string full_name = source.cpp_namespace + "::" + function.name;
    const auto owner = owners_.lower_bound(full_name + "::");
    if (owner != owners_.end() && owner->first.starts_with(full_name + "::") &&
        owner->second != var_name) {
      refuse("the name " + full_name + " is taken by " + owner->second, rename);
    }
    owners_.emplace(full_name + "::", var_name);

    for (const ast::Arity* arity : def.value->As<ast::Fn>().arities) {
      if (arity->is_variadic) {
        refuse("it takes any number of arguments",
               "Export a function that takes the rest as one collection.");
      }
      function.arities.push_back(ExportArity(def, *arity));
    }
    // The last of several definitions is the one that calls reach.
    std::erase_if(source.functions, [&](const auto& earlier) { return earlier.var == def.var; });
    source.functions.push_back(std::move(function));
  }

  // What each C++ name, with "::" after it, stands for.
  std::map<std::string, std::string> owners_;
};

}  // namespace

std::vector<ExportedSource> FindExports(const AnalyzedTarget& target) {
  return ExportFinder().Find(target);
}

}  // namespace kiln::emit
