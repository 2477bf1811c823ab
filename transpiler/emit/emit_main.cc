// The unit that makes a program, or a library for C++, of its namespaces.
#include <algorithm>
#include <iterator>

#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/host_table.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/emit.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {
namespace {

using Names = std::vector<std::string>;

// Declares a var given as "ns/name", and returns its C++ name.
std::string DeclareVar(const std::string& qualified_name, CodeWriter& code) {
  const size_t slash = qualified_name.find('/');
  const std::string cpp_namespace = NamespaceSymbol(qualified_name.substr(0, slash));
  const std::string name = "var$" + Mangle(qualified_name.substr(slash + 1));
  code.Line("namespace " + cpp_namespace + " { extern Var " + name + "; }");
  return cpp_namespace + "::" + name;
}

// Declares the function that loads a namespace, and returns its C++ name.
std::string DeclareLoad(const std::string& ns_name, CodeWriter& code) {
  code.Line("namespace clj { void " + LoadSymbol(ns_name) + "(); }");
  return "clj::" + LoadSymbol(ns_name);
}

// Declares an object in namespace `clj` for each name, and returns their addresses.
Names DeclareEach(const std::string& type, const Names& names,
                  std::string (*symbol)(std::string_view name), CodeWriter& code) {
  Names addresses;
  for (const std::string& name : names) {
    code.Line("namespace clj { extern const " + type + " " + symbol(name) + "; }");
    addresses.push_back("&clj::" + symbol(name));
  }
  return addresses;
}

// Returns what initialises a Span of the items.
std::string DefineArray(const std::string& type, const std::string& name, const Names& items,
                        CodeWriter& code) {
  if (items.empty()) return "{}";
  code.Open("constexpr " + type + " " + name + "[] = {");
  for (const std::string& item : items) code.Line(item + ",");
  code.Close("};");
  return name;
}

void WriteTable(const std::string& kind, const std::string& type, const Names& items,
                CodeWriter& code) {
  const std::string array = DefineArray(type, kind, items, code);
  code.Line("KILN_PROGRAM_TABLE(" + CommaSeparated({kind, type, array}) + ");\n");
}

void WriteClasses(const MainUnit& main, CodeWriter& code) {
  Names classes;
  for (const Type* type : AllHostClasses()) {
    if (type->kind == TypeKind::kPrimitive) continue;
    const std::string symbol = HostClassSymbol(type);
    code.Line("namespace kiln { extern const Type " + symbol + "; }");
    classes.push_back("&" + symbol);
  }
  std::ranges::copy(DeclareEach("UserType", main.types, TypeSymbol, code),
                    std::back_inserter(classes));
  WriteTable("classes", "const Type*", classes, code);
}

// Returns its address.
std::string DefineQuotedUnit(const QuotedUnit& unit, CodeWriter& code) {
  const std::string name = "quoted$" + Mangle(unit.ns_name);
  Names vars;
  for (const std::string& var : unit.vars) {
    // The runtime maps the vars that it holds. They are the only ones that this process has.
    if (FindInternedVar(NamespaceNamed(MakeSymbol(unit.ns_name)),
                        NewSymbol(kNil, NewString(var))) == nullptr) {
      vars.push_back("&" + DeclareVar(unit.ns_name + "/" + var, code));
    }
  }
  const Names types = DeclareEach("UserType", unit.types, TypeSymbol, code);
  const std::string fields = CommaSeparated(
      {Quote(unit.ns_name), unit.is_required ? DeclareLoad(unit.ns_name, code) : "nullptr",
       DefineArray("Var*", "vars$" + name, vars, code),
       DefineArray("const Type*", "types$" + name, types, code)});
  code.Line("constexpr CompiledUnit " + name + "{" + fields + "};");
  return "&" + name;
}

// Returns a UnitLister.
std::string DefineQuotedUnits(const MainUnit& main, CodeWriter& code) {
  if (!main.quoted_units) {
    code.Line("namespace kiln { Span<const CompiledUnit*> FillAndListAllUnits(); }");
    return "FillAndListAllUnits";
  }
  Names units;
  for (const QuotedUnit& unit : *main.quoted_units) units.push_back(DefineQuotedUnit(unit, code));
  const std::string array = DefineArray("const CompiledUnit*", "quoted_units", units, code);
  return "[]() -> Span<const CompiledUnit*> { return " + array + "; }";
}

void WriteRegistry(const MainUnit& main, CodeWriter& code) {
  code.Line(
      "// The linker keeps each table, and all that it reaches, only if the program reads it.");
  WriteTable("outlines", "const NamespaceOutline*",
             DeclareEach("NamespaceOutline", main.namespaces, OutlineSymbol, code), code);
  WriteTable("units", "const CompiledUnit*",
             DeclareEach("CompiledUnit", main.units, UnitSymbol, code), code);
  WriteTable("quoted", "UnitLister", {DefineQuotedUnits(main, code)}, code);
  WriteClasses(main, code);
  if (!main.has_evaluator) return;
  code.Line("namespace kiln { extern const bool kLinksEvaluator; }");
  code.Line("[[gnu::used]] static const bool* const evaluator = &kLinksEvaluator;");
}

// Declares what the statement needs that tells the test runner its namespaces, and returns it.
std::string PrepareTests(const MainUnit& main, CodeWriter& code) {
  code.Line("#include \"runtime/core/text/utf8.h\"");
  std::string names;
  for (const std::string& name : main.tested_namespaces) names += name + " ";
  return "DefineRoot(" + DeclareVar(main.main_namespace + "/tested-namespaces", code) +
         ", NewString(" + Quote(names) + "));";
}

}  // namespace

std::string EmitMain(const MainUnit& main) {
  CodeWriter code;
  code.Line("// Generated by Kiln.\n#include \"runtime/core/program_tables.h\"");
  code.Line("#include \"runtime/kiln.h\"\n\nusing namespace kiln;\n");
  WriteRegistry(main, code);
  code.Line("");

  std::vector<std::string> steps;
  steps.reserve(main.unlinked_vars.size());
  for (const std::string& var : main.unlinked_vars) {
    steps.push_back(DeclareVar(var, code) + ".flags &= ~kVarLinked;");
  }
  steps.push_back(DeclareLoad("clojure.core", code) + "();");
  if (main.is_repl) {
    code.Line("namespace kiln { void PrepareRepl(); }");
    steps.emplace_back("PrepareRepl();");
  }
  for (const std::string& name : main.autoloaded) steps.push_back(DeclareLoad(name, code) + "();");
  const bool is_library = main.main_namespace.empty();
  if (is_library) {
    code.Open("\nnamespace clj { void " + PrepareSymbol(main.label) + "() {");
  } else {
    steps.push_back(DeclareLoad(main.main_namespace, code) + "();");
    if (!main.tested_namespaces.empty()) steps.push_back(PrepareTests(main, code));
    steps.push_back("return &" + DeclareVar(main.main_namespace + "/-main", code) + ";");
    code.Open("\nint main(int argc, char** argv) { return RunProgram(argc, argv, [] {");
  }
  for (const std::string& step : steps) code.Line(step);
  code.Close(is_library ? "} }" : "}); }");
  return code.text();
}

}  // namespace kiln::emit
