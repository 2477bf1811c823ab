// `kiln transpile`: the phases, in order.
#include <cstdio>

#include "transpiler/driver/catalog.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/resources.h"
#include "transpiler/emit/emit.h"
#include "transpiler/evaluate/data_readers.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/export_linkage.h"
#include "transpiler/ir/lower/lower.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/report.h"

namespace kiln::driver {
namespace {

struct Request {
  TargetOptions target;
  ir::PassOptions passes;
  bool wants_ir = false;
  std::vector<std::string> output_stems;  // one for each source
  Catalog dependencies;
};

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
    } else if (arguments.Accept("--ir")) {
      request.wants_ir = request.passes.verifies_each_pass = true;
    } else if (arguments.Accept("--redefinable")) {
      request.target.redefinable.push_back(arguments.Take());
    } else if (arguments.Accept("--source")) {
      request.target.sources.push_back(arguments.Take());
      request.output_stems.push_back(arguments.Take());
    } else if (const bool is_direct = arguments.Accept("--dependency");
               is_direct || arguments.Accept("--indirect")) {
      std::string source = arguments.Take();
      request.dependencies.Add(std::move(source), arguments.Take(), is_direct);
    } else if (!AcceptResource(arguments)) {
      arguments.RejectNext();
    }
  }
}

Interface InterfaceOf(const ir::Unit& unit, const ir::Program& program,
                      const AnalyzedTarget& analyzed, const TargetOptions& options) {
  Interface interface{.label = options.label, .is_bundled = options.is_bundled};
  if (unit.source->is_part) return interface;
  for (const NamespaceDeclarations& declarations : analyzed.declarations) {
    if (declarations.name == unit.ns_name) interface.declarations = declarations;
  }
  interface.linkage = ExportLinkage(program, analyzed, unit.ns_name);
  return interface;
}

// The build expects outputs for every source, even one that holds no code.
void WriteEmptyOutputs(const Request& request, const std::string& stem) {
  if (request.wants_ir) {
    for (const char* extension : {".edn", ".txt"}) WriteFile(stem + extension, "");
  } else {
    WriteFile(stem + ".cc", "");
    WriteFile(stem + ".json", InterfaceToJson({.label = request.target.label}));
  }
}

}  // namespace

void Transpile(Arguments& arguments) {
  Request request;
  Parse(arguments, request);

  const AnalyzedTarget analyzed = AnalyzeTarget(request.target, request.dependencies);
  for (const std::string& warning : analyzed.warnings) std::fputs(warning.c_str(), stderr);

  ir::Program program;
  LowerTarget(analyzed, request.target, request.dependencies, program);
  RunPasses(program, request.passes);

  for (size_t i = 0; i < request.output_stems.size(); ++i) {
    if (IsDataReaderFile(request.target.sources[i])) {
      WriteEmptyOutputs(request, request.output_stems[i]);
    }
  }
  for (ir::Unit& unit : program.units) {
    const std::string& stem = request.output_stems[unit.source->source_index];
    if (request.wants_ir) {
      WriteFile(stem + ".edn", PrintUnit(unit));
      WriteFile(stem + ".txt", OptimizationReport(unit));
    } else {
      WriteFile(stem + ".cc", emit::EmitUnit(program, unit));
      WriteFile(stem + ".json",
                InterfaceToJson(InterfaceOf(unit, program, analyzed, request.target)));
    }
  }
}

}  // namespace kiln::driver
