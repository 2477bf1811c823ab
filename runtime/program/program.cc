// Start-up, the call of -main, and the wait for other threads.
#include "runtime/program/program.h"

#include <cxxabi.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <typeinfo>

#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/java/lang/exit.h"

namespace kiln {
namespace {

// A program may `set!` these.
void BindMainVars(Value arguments) {
  static constexpr Var* kBoundToTheirRoots[] = {
      &var_warn_on_reflection, &var_unchecked_math, &var_assert,
      &var_math_context,       &var_read_eval,      &var_print_meta,
      &var_print_length,       &var_print_level,    &var_default_data_reader_fn};
  GcVector<Value> pairs = {&var_ns,   NamespaceNamed(MakeSymbol("user")), &var_command_line_args,
                           arguments, &var_print_namespace_maps,          kTrue};
  for (Var* var : kBoundToTheirRoots) pairs.insert(pairs.end(), {var, DerefVar(*var)});
  pairs.insert(pairs.end(), {&var_data_readers, EmptyMap()});
  PushBindingPairs(pairs);
}

// For C or C++ code that calls exit(), on any thread. After any other exit, little is left to do.
void FinishInExit(int status, void* /*unused*/) {
  if (!HandlesSignals()) return;  // a forked child has only a copy of the output
  if (thread_context.stack_limit == 0 && may_have_threads) AttachThread();
  const bool is_written = thread_context.stack_limit != 0 ? ShutDown() : SalvageStandardStreams();
  if (is_written || status != 0) return;
  fflush(nullptr);
  _exit(EXIT_FAILURE);
}

}  // namespace

[[gnu::weak]] void PrepareForExports() {}

int RunProgram(int argc, char** argv, Var* (*load)()) {
  StartRuntime();
  PrepareForExports();
  HandleSignals();
  on_exit(FinishInExit, nullptr);
  try {
    GcVector<Value> texts;
    for (int i = 1; i < argc; ++i) texts.push_back(NewString(argv[i]));
    const Value arguments = NewArraySeq(texts);
    BindMainVars(arguments);
    Var* const main = load();
    // What start-up left on the stack would stay in the unused slots of -main's frame for good.
    constexpr size_t kStartUpBytes = 8192;
    SweepStack(kStartUpBytes);
    Apply(main, arguments);
  } catch (const Thrown& thrown) {
    ReportUncaught(thrown.value(), "main");
    return FinishProgram(1);
  }
  if (wait_for_threads != nullptr) wait_for_threads();
  return FinishProgram(0);
}

}  // namespace kiln

// libstdc++'s report of an uncaught C++ exception would put its demangler, 55 KB, in every program.
// This is weak, in case the linker has met that one first.
namespace __gnu_cxx {

[[gnu::weak]] void __verbose_terminate_handler() {
  if (const std::type_info* type = abi::__cxa_current_exception_type()) {
    fprintf(stderr, "Uncaught C++ exception, whose type has the mangled name %s\n", type->name());
    try {
      throw;
    } catch (const std::exception& error) {
      fprintf(stderr, "  %s\n", error.what());
    } catch (...) {  // NOLINT(bugprone-empty-catch): its type is all that is known of it
    }
  } else {
    fputs("std::terminate was called\n", stderr);
  }
  abort();
}

}  // namespace __gnu_cxx
