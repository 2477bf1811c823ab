// Each struct lists its fields once, for both the writer and the reader. A field that has its
// default value is left out.
#include "transpiler/driver/interface.h"

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "transpiler/driver/files.h"
#include "transpiler/driver/pack.h"

namespace kiln::driver {
namespace {

constexpr char kInterfaceList[] = "/list";

void Fields(auto& field, ArityDeclaration& arity) {
  field("parameters", arity.parameters);
  field("variadic", arity.is_variadic);
  field("result", arity.result);
}

void Fields(auto& field, VarDeclaration& var) {
  field("name", var.name);
  field("macro", var.is_macro);
  field("private", var.is_private);
  field("dynamic", var.is_dynamic);
  field("open", var.is_open);
  field("needs_source", var.needs_source);
  field("tag", var.tag);
  field("arities", var.arities);
}

void Fields(auto& field, GuestNamespace& guest) {
  field("name", guest.name);
  field("vars", guest.vars);
}

void Fields(auto& field, FieldDeclaration& declaration) {
  field("name", declaration.name);
  field("tag", declaration.tag);
  field("mutable", declaration.is_mutable);
  field("volatile", declaration.is_volatile);
}

void Fields(auto& field, MethodDeclaration& method) {
  field("name", method.name);
  field("parameters", method.parameters);
  field("result", method.result);
}

void Fields(auto& field, TypeDeclaration& type) {
  field("name", type.name);
  field("kind", type.kind);
  field("form", type.form);
  field("superclass", type.superclass);
  field("fields", type.fields);
  field("interfaces", type.interfaces);
  field("methods", type.methods);
  field("signatures", type.signatures);
}

void Fields(auto& field, MemberDeclaration& member) {
  field("owner", member.owner);
  field("text", member.text);
  field("var", member.var);
}

void Fields(auto& field, ir::Signature& signature) {
  field("parameters", signature.parameters);
  field("result", signature.result);
}

void Fields(auto& field, ir::ArityLinkage& arity) {
  Fields(field, arity.signature);
  field("variadic", arity.is_variadic);
  field("version", arity.version);
  field("body", arity.body);
  field("stage", arity.fusion.stage);
  field("walked", arity.fusion.walked);
  field("results_walked", arity.fusion.results_walked);
  field("except_stage", arity.fusion.except_stage);
}

void Fields(auto& field, ir::DirectVar& var) {
  field("name", var.name);
  field("closure", var.closure_class);
  field("captures", var.captures);
  field("arities", var.arities);
  field("constant", var.constant);
  field("protocol", var.protocol);
}

void Fields(auto& field, ir::Lookups& lookups) {
  field("resolves", lookups.symbols);
  field("requires_later", lookups.required);
  field("lists", lookups.listed);
  field("finds_classes", lookups.classes);
  field("aliases", lookups.aliases);
  field("unusual_names", lookups.unusual);
}

void Fields(auto& field, Interface& interface) {
  field("namespace", interface.declarations.name);
  field("supplies", interface.declarations.supplies);
  field("autoload", interface.declarations.loads_at_start);
  field("target", interface.label);
  field("bundled", interface.is_bundled);
  field("digest", interface.digest);
  field("requires", interface.declarations.required);
  field("vars", interface.declarations.vars);
  field("types", interface.declarations.types);
  field("members", interface.declarations.members);
  field("failure", interface.notes.failure);
  field("salt", interface.notes.salt);
  field("build_env", interface.notes.environment);
  field("expands_in_order", interface.notes.expands_in_order);
  field("namespace_changers", interface.notes.namespace_changers);
  field("guests", interface.notes.guests);
  field("macro_side", interface.macro_side);
  field("units", interface.linkage.units);
  field("defines", interface.linkage.vars);
  field("defines_types", interface.linkage.types);
  field("direct", interface.linkage.direct_vars);
  field("links", interface.linkage.linked);
  field("opens", interface.linkage.opened);
  field("redefines", interface.linkage.redefined);
  Fields(field, interface.linkage.lookups);
}

template <typename T>
concept Sequence = requires(T items) { items.begin(); } && !std::is_same_v<T, std::string>;

class JsonWriter {
 public:
  explicit JsonWriter(rapidjson::StringBuffer& buffer) : json_(buffer) { json_.SetIndent(' ', 1); }

  template <typename T>
  void operator()(const char* name, T& value) {
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    } else if constexpr (requires { !value; }) {
      if (!value) return;
    }
    json_.Key(name);
    Write(value);
  }

  template <typename T>
  void Write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      json_.Bool(value);
    } else if constexpr (std::is_same_v<T, size_t>) {
      json_.Uint64(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      json_.String(value.data(), value.size());
    } else if constexpr (std::is_same_v<T, ir::ValueType>) {
      Write(std::string(NameOf(value)));
    } else if constexpr (requires { value.has_value(); }) {
      Write(*value);
    } else if constexpr (Sequence<T>) {
      json_.StartArray();
      for (const auto& item : value) Write(item);
      json_.EndArray();
    } else {
      json_.StartObject();
      Fields(*this, const_cast<T&>(value));
      json_.EndObject();
    }
  }

 private:
  rapidjson::PrettyWriter<rapidjson::StringBuffer> json_;
};

struct JsonReader {
  const rapidjson::Value& object;
  const std::string& path;

  void operator()(const char* name, auto& value) const {
    const auto member = object.FindMember(name);
    if (member != object.MemberEnd()) Read(member->value, value);
  }

  void Expect(bool holds) const {
    if (!holds) throw CompileError{"", {}, path + " is not an interface that Kiln wrote"};
  }

  template <typename T>
  void Read(const rapidjson::Value& json, T& value) const {
    if constexpr (std::is_same_v<T, bool>) {
      value = json.IsTrue();
    } else if constexpr (std::is_same_v<T, size_t>) {
      Expect(json.IsUint64());
      value = json.GetUint64();
    } else if constexpr (std::is_same_v<T, std::string>) {
      Expect(json.IsString());
      value.assign(json.GetString(), json.GetStringLength());
    } else if constexpr (std::is_same_v<T, ir::ValueType>) {
      Expect(json.IsString());
      value = ir::ValueTypeNamed(json.GetString());
    } else if constexpr (requires { value.has_value(); }) {
      Read(json, value.emplace());
    } else if constexpr (Sequence<T>) {
      Expect(json.IsArray());
      for (const rapidjson::Value& element : json.GetArray()) {
        typename T::value_type item{};
        Read(element, item);
        value.insert(value.end(), std::move(item));
      }
    } else {
      Expect(json.IsObject());
      const JsonReader fields{json, path};
      Fields(fields, value);
    }
  }
};

}  // namespace

std::string InterfaceToJson(const Interface& interface) {
  rapidjson::StringBuffer buffer;
  JsonWriter(buffer).Write(interface);
  return std::string(buffer.GetString(), buffer.GetSize()) + "\n";
}

Interface ReadInterface(const std::string& path) {
  std::string text = ReadFile(path);
  rapidjson::Document document;
  document.ParseInsitu(text.data());
  Interface interface;
  JsonReader{document, path}.Read(document, interface);
  return interface;
}

bool IsInterfaceOfSupplier(const std::string& path) {
  return ReadFile(path).find("\n \"supplies\": true") != std::string::npos;
}

void CheckSameCode(const Interface& first, const Interface& second) {
  const bool are_imported = !first.digest.empty() && !second.digest.empty();
  if (are_imported && first.digest == second.digest) return;
  throw CompileError{
      "",
      {},
      "both " + first.label + " and " + second.label + " define the namespace " +
          first.declarations.name + (are_imported ? ", and their code differs" : ""),
      are_imported ? "use one version of the library, and put one of the two in the other's deps"
                   : "keep its file in the srcs of one clj_library, and put that library in the "
                     "deps of the others"};
}

bool IsInterfaceFolder(const std::string& path) { return !path.ends_with(".json"); }

void WriteInterfaceList(const std::string& folder, const std::string& label,
                        const std::vector<CompiledSource>& sources) {
  std::string text = label + "\n";
  for (const auto& [source, interface] : sources) text += source + "\n" + interface + "\n";
  WriteFileWithFolders(folder + kInterfaceList, text);
}

std::string ImportLabel(const std::string& folder) {
  return ReadLines(folder + kInterfaceList).at(0);
}

std::vector<CompiledSource> ExpandInterfaces(const CompiledSource& given) {
  if (IsPack(given.interface_path)) return MountPack(given.interface_path);
  if (!IsInterfaceFolder(given.interface_path)) return {given};
  const std::vector<std::string> lines = ReadLines(given.interface_path + kInterfaceList);
  std::vector<CompiledSource> sources;
  for (size_t i = 1; i + 1 < lines.size(); i += 2) sources.push_back({lines[i], lines[i + 1]});
  return sources;
}

}  // namespace kiln::driver
