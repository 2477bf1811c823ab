// The steps of an exit, and the description of a failure.
#include "runtime/java/lang/exit.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime/core/collections/operations.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/core/stack_trace.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/standard_streams.h"

namespace kiln {

void (*wait_for_threads)() = nullptr;
void (*run_shutdown_hooks)() = nullptr;

namespace {

// A chain of causes can be a cycle.
constexpr int kMostCausesReported = 64;

constexpr int kClosedPipeStatus = 128 + SIGPIPE;

}  // namespace

int FinishProgram(int status) {
  if (ShutDown()) return status;
  if (status != 0 && status != 1) return status;
  return HasMetClosedPipe() ? kClosedPipeStatus : 1;
}

namespace {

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

[[gnu::cold]] std::pair<std::string, Value> HeadingAndCause(Value throwable) {
  try {
    if (IsSubclassInstance(throwable)) return {StrText(throwable), ThrowableCause(throwable)};
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch): its fields still tell what it is
  }
  const auto* failure = throwable.As<Throwable>();
  std::string heading = failure->type->name;
  if (!failure->message.IsNil()) heading += ": " + ToUtf8(failure->message);
  if (throwable.Is(kExceptionInfoType)) heading += " " + DescribeData(failure->data);
  return {heading, failure->cause};
}

// Describes a throwable, what it suppressed, and its causes. These can form a cycle, so `room`
// counts down how many more may be described.
std::string DescribeChain(Value throwable, const char* caption, const std::string& indent,
                          int& room) {
  std::string text;
  for (; !throwable.IsNil() && room > 0; caption = "Caused by: ") {
    --room;
    const auto* failure = throwable.As<Throwable>();
    const auto [heading, cause] = HeadingAndCause(throwable);
    text += indent + caption + heading + "\n" + DescribeFrames(throwable, indent);
    for (int64_t i = 0; i < Count(failure->suppressed); ++i) {
      text += DescribeChain(Nth(failure->suppressed, i), "Suppressed: ", indent + "\t", room);
    }
    throwable = cause;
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
  // While its shutdown hooks run, a program that a closed pipe is ending meets failed writes.
  if (HasMetClosedPipe() && IsInstance(throwable, kIOExceptionType)) return;
  fprintf(stderr, "Exception in thread \"%s\" %s", thread_name, description.c_str());
}

bool ShutDown() {
  if (run_shutdown_hooks != nullptr) run_shutdown_hooks();
  if (delete_doomed_files != nullptr) delete_doomed_files();
  return FlushStandardStreams();
}

void ExitProgram(int64_t status) {
  TouchOutsideWorld("System/exit");
  exit(FinishProgram(static_cast<int>(status)));
}

}  // namespace kiln
