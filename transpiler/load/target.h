// Analyzing the sources of one Bazel target, in the process's one set of namespaces.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "transpiler/analyze/extension.h"
#include "transpiler/load/build_world.h"
#include "transpiler/load/dependencies.h"
#include "transpiler/load/form_digests.h"
#include "transpiler/tree/analyzed_target.h"

namespace kiln {

struct TargetOptions {
  std::string label;
  std::vector<std::string> sources;      // in any order
  std::vector<std::string> redefinable;  // "ns/var"
  BuildSettings settings;
  bool is_lenient = false;
  bool is_bundled = false;
  bool opens_all_vars = false;
  bool is_for_coverage = false;
  bool wants_digests = false;
  // Called once for each source that uses C++, with the place for its code. Empty if none may.
  std::function<std::unique_ptr<Extension>(cpp::CppCode&)> start_extension = {};

  // An import compiles only these, and what they require.
  std::vector<std::string> imported_namespaces;
  // Its sources by their names in the jars, as indices. Of two with one name, the first counts.
  std::map<std::string, size_t> jar_entries;

  bool is_import() const { return !imported_namespaces.empty(); }
};

struct LoadedTarget : AnalyzedTarget {
  std::map<std::string, LoadNotes> notes;  // by namespace
  SourceDigests digests;                   // if the options want them
};

// Throws CompileError.
LoadedTarget AnalyzeTarget(const TargetOptions& options, Dependencies& dependencies);

}  // namespace kiln
