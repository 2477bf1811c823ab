// The transpiler's command line.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "runtime/core/program.h"
#include "transpiler/analyze/diagnostic.h"
#include "transpiler/evaluate/target.h"

namespace {
std::vector<std::string> roots;
std::string main_namespace;
}  // namespace

int main(int argc, char** argv) {
  int next = 2;
  for (; next + 1 < argc && std::string(argv[next]) == "--root"; next += 2) {
    roots.emplace_back(argv[next + 1]);
  }
  if (next >= argc) return 2;
  main_namespace = argv[next];
  return kiln::RunProgram(argc - next, argv + next, [] {
    try {
      return kiln::InterpretNamespace(roots, main_namespace);
    } catch (const kiln::CompileError& error) {
      std::fputs(kiln::RenderError(error).c_str(), stderr);
      std::exit(1);
    }
  });
}
