// `kiln transpile`: the phases, in order.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <map>
#include <set>

#include "runtime/core/printer/print_methods.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/driver/binder_process.h"
#include "transpiler/driver/catalog.h"
#include "transpiler/driver/class_catalog.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/digests.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/resources.h"
#include "transpiler/driver/unpacked_jars.h"
#include "transpiler/driver/unsupported.h"
#include "transpiler/emit/emit.h"
#include "transpiler/emit/exports.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/interop/cpp_extension.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/export_linkage.h"
#include "transpiler/ir/lower/lower.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/target.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/report.h"
#include "transpiler/tree/class_units.h"

namespace kiln::driver {
namespace {

// The paths of a source's two outputs, without their extensions.
struct Stems {
  std::string code;       // the C++, or the IR
  std::string interface;  // or the optimisation report
};

struct Request {
  TargetOptions target;
  ir::PassOptions passes;
  bool is_for_debugger = false;
  bool wants_ir = false;
  bool wants_exports = false;
  std::vector<Stems> outputs;  // one for each source
  std::string unsupported_path;
  std::string overflow_folder;  // for the further files of a very large unit
  std::string digest_folder;
  std::string unused_inputs_path;
  std::vector<std::string> binder_command;
  Catalog dependencies;
  std::vector<DigestedSource> digested;   // those of them that have digests
  std::vector<CompiledSource> stand_ins;  // Kiln's own version of a published library
  ClassCatalog class_files;
  std::vector<std::string> wanted_classes;
  std::string unpacked_folder;  // only for an import
  // For the units of an import, and for the classes of any target that has jars below it.
  std::string code_folder;
  std::string interface_folder;
};

// A path that needs no quotes: Bazel puts none around the files of a folder when it links them.
std::string Unquoted(const std::string& path) {
  std::string plain;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/._-").find(letter) != std::string_view::npos;
    plain += is_plain ? std::string(1, letter) : "+" + std::to_string(byte) + "+";
  }
  return plain;
}

Stems StemsOf(const UnpackedFile& file, const Request& request) {
  // A class and a namespace may have one path.
  const std::string stem = Unquoted(
      "/" + file.jar + "/" +
      (file.name.ends_with(".class") ? file.name : file.name.substr(0, file.name.rfind('.'))));
  return {request.code_folder + stem, request.interface_folder + stem};
}

void AddJars(Arguments& arguments, Request& request) {
  request.unpacked_folder = arguments.Take();
  request.code_folder = arguments.Take();
  request.interface_folder = arguments.Take();
  for (const UnpackedFile& file : UnpackedSources(request.unpacked_folder)) {
    // Only a data_readers.clj at the root of a jar counts.
    if (IsDataReaderFile(file.path) && file.name.find('/') != std::string::npos) continue;
    request.target.jar_entries.emplace(file.name, request.target.sources.size());
    request.target.sources.push_back(file.path);
    request.outputs.push_back(StemsOf(file, request));
  }
}

void Parse(Arguments& arguments, Request& request) {
  while (!arguments.empty()) {
    if (arguments.Accept("--label")) {
      request.target.label = arguments.Take();
    } else if (arguments.Accept("--lenient")) {
      request.target.is_lenient = true;
    } else if (arguments.Accept("--open")) {
      request.target.opens_all_vars = true;
    } else if (arguments.Accept("--bundled")) {
      request.target.is_bundled = true;
    } else if (arguments.Accept("--no-passes")) {
      request.passes.optimizes = false;
    } else if (arguments.Accept("--debug")) {
      request.is_for_debugger = true;
      request.passes.optimizes = false;
    } else if (arguments.Accept("--coverage")) {
      request.target.is_for_coverage = true;
      request.passes.optimizes = false;
    } else if (arguments.Accept("--ir")) {
      request.wants_ir = request.passes.verifies_each_pass = true;
    } else if (arguments.Accept("--exports")) {
      request.wants_exports = true;
    } else if (arguments.Accept("--redefinable")) {
      request.target.redefinable.push_back(arguments.Take());
    } else if (arguments.Accept("--build-env")) {
      request.target.settings.environment.push_back(arguments.Take());
    } else if (arguments.Accept("--architecture")) {
      request.target.settings.architecture = arguments.Take();
    } else if (arguments.Accept("--binder")) {
      request.binder_command.push_back(arguments.Take());
      request.target.start_extension = [&](cpp::CppCode& code) {
        return cpp::NewExtension(StartBinder(request.binder_command), code);
      };
    } else if (arguments.Accept("--source")) {
      request.target.sources.push_back(arguments.Take());
      const std::string stem = arguments.Take();
      request.outputs.push_back({stem, stem});
    } else if (arguments.Accept("--jars")) {
      AddJars(arguments, request);
    } else if (arguments.Accept("--class-folders")) {
      request.code_folder = arguments.Take();
      request.interface_folder = arguments.Take();
    } else if (arguments.Accept("--class")) {
      request.wanted_classes.push_back(arguments.Take());
    } else if (arguments.Accept("--namespace")) {
      request.target.imported_namespaces.push_back(arguments.Take());
    } else if (arguments.Accept("--unsupported")) {
      request.unsupported_path = arguments.Take();
    } else if (arguments.Accept("--overflow")) {
      request.overflow_folder = arguments.Take();
    } else if (arguments.Accept("--digests")) {
      request.digest_folder = arguments.Take();
      request.target.wants_digests = true;
    } else if (arguments.Accept("--unused-inputs")) {
      request.unused_inputs_path = arguments.Take();
    } else if (arguments.Accept("--stand-in")) {
      request.stand_ins.push_back({arguments.Take(), arguments.Take()});
    } else if (const bool is_direct = arguments.Accept("--dependency");
               is_direct || arguments.Accept("--indirect")) {
      const CompiledSource files{arguments.Take(), arguments.Take()};
      request.dependencies.Add(files, is_direct);
      if (arguments.Accept("--digested"))
        request.digested.push_back({files, arguments.Take(), is_direct});
    } else if (!AcceptResource(arguments)) {
      arguments.RejectNext();
    }
  }
}

// A program has the stand-ins only if it has the library, since other code may probe for that. They
// go together, as they require namespaces of their own that no jar has.
void TakeOrDropStandIns(Request& request) {
  const auto is_wanted = [&](const CompiledSource& stand_in) {
    constexpr std::string_view kRoot = "/src/";
    const std::string& path = stand_in.source_path;
    const bool is_taken_below = !request.dependencies.FindSource(path).empty();
    return is_taken_below ||
           request.target.jar_entries.contains(path.substr(path.rfind(kRoot) + kRoot.size()));
  };
  if (std::ranges::none_of(request.stand_ins, is_wanted)) request.stand_ins.clear();
  for (const CompiledSource& stand_in : request.stand_ins) {
    request.dependencies.Add(stand_in, /*is_direct=*/true);
  }
}

Interface InterfaceOf(const ir::Unit& unit, const ir::Program& program,
                      const LoadedTarget& analyzed, const TargetOptions& options) {
  Interface interface{.label = options.label, .is_bundled = options.is_bundled};
  if (unit.source->is_part) return interface;
  for (const NamespaceDeclarations& declarations : analyzed.declarations) {
    if (declarations.name == unit.ns_name) interface.declarations = declarations;
  }
  if (!IsClassUnit(unit.ns_name)) interface.notes = analyzed.notes.at(unit.ns_name);
  for (const VarDeclaration& var : interface.declarations.vars) {
    if (analyzed.digests.macro_side_vars.contains(unit.ns_name + "/" + var.name))
      interface.macro_side.insert(var.name);
  }
  interface.linkage = ExportLinkage(program, analyzed, unit.ns_name);
  return interface;
}

// Of the namespace's C++, but for the paths of its sources, which name the import.
std::string DigestOf(const std::string& ns_name, const ir::Program& program,
                     const std::map<const ir::Unit*, std::string>& code) {
  std::string text;
  for (const ir::Unit& unit : program.units) {
    if (unit.ns_name != ns_name) continue;
    const std::string path = emit::Quote(unit.path);
    std::string_view rest = code.at(&unit);
    for (size_t at = rest.find(path); at != rest.npos; at = rest.find(path)) {
      text += rest.substr(0, at);
      rest.remove_prefix(at + path.size());
    }
    text += rest;
  }
  return std::to_string(std::hash<std::string>()(text));
}

void WriteOutputs(const Request& request, size_t source, std::string_view code,
                  std::string_view interface) {
  const Stems& stems = request.outputs[source];
  WriteFileWithFolders(stems.code + (request.wants_ir ? ".edn" : ".cc"), code);
  WriteFileWithFolders(stems.interface + (request.wants_ir ? ".txt" : ".json"), interface);
}

void WriteCode(const Request& request, const LoadedTarget& analyzed, ir::Program& program) {
  std::map<const ir::Unit*, std::string> code;
  for (ir::Unit& unit : program.units) {
    const bool may_split = !request.overflow_folder.empty() && !IsClassUnit(unit.ns_name);
    std::vector<std::string> files =
        emit::EmitUnit(program, unit, {request.target.opens_all_vars, may_split});
    code[&unit] = std::move(files[0]);
    for (size_t i = 1; i < files.size(); ++i) {
      WriteFileWithFolders(
          request.overflow_folder + "/" + Unquoted(unit.name) + "." + std::to_string(i) + ".cc",
          files[i]);
    }
  }
  std::vector<Interface> of_sources;
  for (const ir::Unit& unit : program.units) {
    Interface interface = InterfaceOf(unit, program, analyzed, request.target);
    if (IsClassUnit(unit.ns_name)) {
      const std::string bytes = ReadFile(request.class_files.FileOf(unit.ns_name).path);
      interface.digest = std::to_string(std::hash<std::string>()(bytes));
    } else if (request.target.is_import()) {
      interface.digest = DigestOf(unit.ns_name, program, code);
    }
    WriteOutputs(request, unit.source->source_index, code[&unit], InterfaceToJson(interface));
    if (!IsClassUnit(unit.ns_name)) of_sources.push_back(std::move(interface));
  }
  if (request.target.wants_digests)
    WriteDigests(request.digest_folder, of_sources, analyzed.digests);
}

void WriteExports(const Request& request, const AnalyzedTarget& analyzed) {
  const std::vector<emit::ExportedSource> sources = emit::FindExports(analyzed);
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::string& stem = request.outputs[i].code;
    WriteFile(stem + ".kiln.h", EmitExportHeader(sources[i]));
    WriteFile(stem + ".cc", EmitExportUnit(sources[i], request.target.label));
  }
}

// An import offers what it has compiled, its stand-ins, and those of its `namespaces` that a
// dependency has. The list of any other target has only its classes.
void ListInterfaces(Request& request, const AnalyzedTarget& analyzed) {
  const std::vector<std::string>& paths = request.target.sources;
  std::set<size_t> compiled;
  for (const AnalyzedUnit* unit : analyzed.units) compiled.insert(unit->source_index);
  std::vector<CompiledSource> sources = request.stand_ins;
  for (size_t i = 0; i < paths.size() && request.target.is_import(); ++i) {
    if (compiled.contains(i) || IsDataReaderFile(paths[i])) {
      sources.push_back({paths[i], request.outputs[i].interface + ".json"});
    }
  }
  for (const AnalyzedUnit* unit : analyzed.units) {
    if (const std::string name = ToUtf8(unit->ns_name); IsClassUnit(name)) {
      sources.push_back({request.class_files.FileOf(name).path,
                         request.outputs[unit->source_index].interface + ".json"});
    }
  }
  for (const std::string& name : request.target.imported_namespaces) {
    if (const Dependencies::Entry* entry = request.dependencies.Find(name)) {
      sources.push_back({entry->source_path, request.dependencies.InterfacePathOf(name)});
    }
  }
  WriteInterfaceList(request.interface_folder, request.target.label, sources);
}

void AddOutputsOfClasses(Request& request, const AnalyzedTarget& analyzed) {
  for (const AnalyzedUnit* unit : analyzed.units) {
    const std::string name = ToUtf8(unit->ns_name);
    if (!IsClassUnit(name)) continue;
    if (request.code_folder.empty()) {
      throw CompileError{"", {}, "compiling " + ClassOfUnit(name) + " needs --class-folders"};
    }
    request.outputs.push_back(StemsOf(request.class_files.FileOf(name), request));
  }
}

// The back end prints constants and reads them back, so it must not meet the settings and the
// `print-method`s that the program's own forms have left behind while macros ran.
void RestorePrinterAndReader() {
  plain_printing.multimethod = kNil;
  PushBindingPairs({{&var_print_readably, kTrue, &var_print_meta, kFalse, &var_print_dup, kFalse,
                     &var_print_length, kNil, &var_print_level, kNil, &var_read_eval, kTrue,
                     &var_suppress_read, kNil}});
}

}  // namespace

void Transpile(Arguments& arguments) {
  Request request;
  Parse(arguments, request);
  TakeOrDropStandIns(request);
  request.class_files.Offer(request.unpacked_folder, request.dependencies, request.wanted_classes);

  static Uses uses;
  if (!request.unused_inputs_path.empty()) RecordUses(uses);
  const LoadedTarget analyzed = AnalyzeTarget(request.target, request.dependencies);
  RestorePrinterAndReader();
  if (request.wants_exports) return WriteExports(request, analyzed);
  for (const std::string& warning : analyzed.warnings) std::fputs(warning.c_str(), stderr);
  AddOutputsOfClasses(request, analyzed);

  ir::Program program{.is_for_debugger = request.is_for_debugger};
  LowerTarget(analyzed, request.dependencies, program);
  RunPasses(program, request.passes);

  // The build expects outputs for every source, even one that holds no code.
  for (size_t i = 0; i < request.target.sources.size(); ++i) {
    if (!IsDataReaderFile(request.target.sources[i])) continue;
    WriteOutputs(request, i, "",
                 request.wants_ir ? "" : InterfaceToJson({.label = request.target.label}));
  }
  if (request.wants_ir) {
    for (ir::Unit& unit : program.units) {
      WriteOutputs(request, unit.source->source_index, PrintUnit(unit), OptimizationReport(unit));
    }
    return;
  }
  WriteCode(request, analyzed, program);
  if (!request.interface_folder.empty()) ListInterfaces(request, analyzed);
  if (!request.unsupported_path.empty()) {
    WriteFile(request.unsupported_path,
              DescribeUnsupported(analyzed, request.unpacked_folder + "/"));
  }
  if (!request.unused_inputs_path.empty()) {
    WriteFile(request.unused_inputs_path,
              ListUnusedInputs(request.digested, request.dependencies, uses));
  }
}

}  // namespace kiln::driver
