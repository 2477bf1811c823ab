// Start-up, the call of -main, and the way out.
#include "runtime/program/program.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/java/lang/exit.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/throwable.h"
#include "runtime/core/stack_trace.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

constinit thread_local OutsideWorldGuard outside_world_guard = nullptr;
void (*wait_for_threads)() = nullptr;
void (*run_shutdown_hooks)() = nullptr;
void (*delete_doomed_files)() = nullptr;

namespace {

// A chain of causes can be a cycle.
constexpr int kMostCausesReported = 64;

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

int Finish(int status) { return ShutDown() || status != 0 ? status : 1; }

// For C or C++ code that calls exit(), on any thread. After any other exit, little is left to do.
void FinishInExit(int status, void* /*unused*/) {
  if (!HandlesSignals()) return;  // a forked child has only a copy of the output
  if (thread_context.stack_limit == 0 && may_have_threads) AttachThread();
  const bool is_written = thread_context.stack_limit != 0 ? ShutDown() : SalvageStandardStreams();
  if (is_written || status != 0) return;
  fflush(nullptr);
  _exit(EXIT_FAILURE);
}

// Printing runs the program's own code, and the data may be endless.
std::string DescribeData(Value data) {
  const UsingBindingFrame restore(CurrentBindingFrame());
  try {
    const Value limits[] = {&var_print_length, Fixnum(100), &var_print_level, Fixnum(10)};
    PushBindingPairs(limits);
    return PrText(data);
  } catch (const Thrown& thrown) {
    return std::string("(printing the data threw ") + thrown.value().object->type->name + ")";
  }
}

std::string DescribeFrames(Value throwable, const std::string& indent) {
  std::string text;
  try {
    for (const Value frame : Each(ThrowableStackTrace(throwable))) {
      text += indent + "\tat " + StrText(frame) + "\n";
    }
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch): a full heap must not stop the report
  }
  return text;
}

// Describes a throwable, what it suppressed, and its causes. These can form a cycle, so `room`
// counts down how many more may be described.
std::string DescribeChain(Value throwable, const char* caption, const std::string& indent,
                          int& room) {
  std::string text;
  for (; !throwable.IsNil() && room > 0; caption = "Caused by: ") {
    --room;
    const auto* failure = throwable.As<Throwable>();
    text += indent + caption + failure->type->name;
    if (!failure->message.IsNil()) text += ": " + ToUtf8(failure->message);
    if (throwable.Is(kExceptionInfoType)) text += " " + DescribeData(failure->data);
    text += "\n" + DescribeFrames(throwable, indent);
    for (int64_t i = 0; i < Count(failure->suppressed); ++i) {
      text += DescribeChain(Nth(failure->suppressed, i), "Suppressed: ", indent + "\t", room);
    }
    throwable = failure->cause;
  }
  return text;
}

}  // namespace

std::string DescribeFailure(Value throwable) {
  int room = kMostCausesReported;
  return DescribeChain(throwable, "", "", room);
}

void ReportUncaught(Value throwable, const char* thread_name) {
  const std::string description = DescribeFailure(throwable);
  FlushStandardStreams();
  fprintf(stderr, "Exception in thread \"%s\" %s", thread_name, description.c_str());
}

bool ShutDown() {
  if (run_shutdown_hooks != nullptr) run_shutdown_hooks();
  if (delete_doomed_files != nullptr) delete_doomed_files();
  return FlushStandardStreams();
}

void ExitProgram(int64_t status) {
  TouchOutsideWorld("System/exit");
  exit(Finish(static_cast<int>(status)));
}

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
    return Finish(1);
  }
  if (wait_for_threads != nullptr) wait_for_threads();
  return Finish(0);
}

}  // namespace kiln
