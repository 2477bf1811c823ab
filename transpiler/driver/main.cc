// The transpiler's command line.
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "runtime/core/errors.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/program/program.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/diagnostics/mistakes.h"
#include "transpiler/driver/commands.h"
#include "transpiler/load/interpreter.h"
#include "transpiler/load/watchdog.h"

namespace kiln::driver {
namespace {

constexpr char kUsage[] = R"(usage: kiln transpile --label LABEL [--source PATH STEM]...
           [--jars UNPACKED CODE_FOLDER INTERFACE_FOLDER] [--namespace NS]...
           [(--dependency | --indirect) PATH INTERFACE [--digested FOLDER]]... [--redefinable NS/VAR]...
           [--stand-in PATH INTERFACE]... [--digests FOLDER] [--unused-inputs FILE] [--overflow FOLDER]
           [--resource NAME PATH]... [--jar-resources UNPACKED]... [--unsupported FILE]
           [--lenient] [--open] [--bundled] [--no-passes] [--debug] [--coverage]
           [--ir | --exports] [--binder PATH [--binder COMPILER_FLAG]...]
       kiln pack --output FILE [--dependency PATH INTERFACE]...
       kiln link --label LABEL (--main NS | --library) --output FILE [--interface FILE]...
           [--test INTERFACE]... [--repl]
       kiln embed --output FILE [--resource NAME PATH]... [--jar-resources UNPACKED]...
       kiln unpack --output UNPACKED [--jar NAME PATH]... [--transitive-jar NAME PATH]...
           [--folders NAME [--entry NAME PATH]...]...
       kiln unsupported --output FILE [--reachable-from NS] [--target FILE]...
       kiln rank --output FILE --profile FILE [--report FILE]...
       kiln notices --label LABEL --output FILE [--component TITLE SUMMARY [--text FILE]...]...
           [--jars UNPACKED]... [--missing WHAT]...
       kiln run [--lenient] [--root DIRECTORY]... NS [ARGUMENT]...
       kiln host-members STDLIB
)";
constexpr int kUsageStatus = 2;

int Usage() {
  std::fputs(kUsage, stderr);
  return kUsageStatus;
}

int FailWith(const std::string& report) {
  FlushStandardStreams();
  std::fputs(report.c_str(), stderr);
  return EXIT_FAILURE;
}

int Report(const CompileError& error) { return FailWith(RenderError(error)); }

// `kiln run` interprets a program, to compare the evaluator with compiled code.
int Interpret(char** first, char** last) {
  static std::vector<std::string> roots;
  static std::string ns_name;
  static const bool is_lenient = first != last && std::string_view(*first) == "--lenient";
  if (is_lenient) ++first;
  for (; last - first > 1 && std::string_view(*first) == "--root"; first += 2) {
    roots.emplace_back(first[1]);
  }
  if (first == last) return Usage();
  ns_name = *first;
  try {
    return RunProgram(static_cast<int>(last - first), first,
                      [] { return InterpretNamespace(roots, ns_name, is_lenient); });
  } catch (const CompileError& error) {
    return Report(error);
  }
}

// Room for the deepest form that the analyzer accepts. The main thread's stack grows on demand.
void EnlargeStack() {
  constexpr rlim_t kStackBytes = rlim_t{64} << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(kStackBytes, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

// A macro that never ends must not take the build machine with it. docs/limits.md states these.
void LimitBuildTimeCode() {
  constexpr std::chrono::seconds kTimeForAForm{20};
  setenv("KILN_GC_MAX_HEAP_MB", "1024", /*replace=*/0);
  Watchdog::Enable(kTimeForAForm);
}

int Main(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "run") return Interpret(argv + 2, argv + argc);
  const auto perform = command == "transpile"      ? Transpile
                       : command == "pack"         ? Pack
                       : command == "link"         ? Link
                       : command == "embed"        ? Embed
                       : command == "unpack"       ? Unpack
                       : command == "unsupported"  ? ListUnsupported
                       : command == "rank"         ? RankFindings
                       : command == "notices"      ? GatherNotices
                       : command == "host-members" ? PrintHostMembers
                                                   : nullptr;
  if (perform == nullptr) return Usage();

  EnlargeStack();
  LimitBuildTimeCode();
  // So that a failed write is reported with its cause.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  StartRuntime();
  try {
    Arguments arguments(argv + 2, argv + argc);
    perform(arguments);
    return FlushStandardStreams() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const CompileErrors& errors) {
    return FailWith(errors.report);
  } catch (const CompileError& error) {
    return Report(error);
  } catch (const Thrown& thrown) {
    return Report({"", {}, "the transpiler stopped with " + StrText(thrown.value())});
  } catch (const std::bad_alloc&) {
    return Report({"", {}, "the transpiler ran out of memory"});
  }
}

}  // namespace
}  // namespace kiln::driver

int main(int argc, char** argv) { return kiln::driver::Main(argc, argv); }
