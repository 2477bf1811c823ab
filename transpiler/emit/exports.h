// The functions that a source marks ^:export, as C++ code sees them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transpiler/tree/analyzed_target.h"

namespace kiln::emit {

struct ExportedParameter {
  std::string_view type;
  std::string name;
};

struct ExportedArity {
  std::string_view result;
  std::vector<ExportedParameter> parameters;
};

struct ExportedFunction {
  const Var* var;
  std::string name;
  std::string doc;
  std::vector<ExportedArity> arities;
};

struct ExportedSource {
  std::string path;
  std::string ns_name;
  std::string cpp_namespace;
  std::vector<ExportedFunction> functions;
};

// One for each of the target's sources. Throws CompileError for what C++ could not call.
std::vector<ExportedSource> FindExports(const AnalyzedTarget& target);

// The header that C++ code includes, and the unit that defines its functions. `label` is the
// target's.
std::string EmitExportHeader(const ExportedSource& source);
std::string EmitExportUnit(const ExportedSource& source, const std::string& label);

}  // namespace kiln::emit
