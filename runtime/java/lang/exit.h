// The ways out of a program, and the report of an exception that nothing caught.
#pragma once

#include <string>

#include "runtime/core/value.h"

namespace kiln {

// Threads set these when a program first needs them, so that others do not link that code.
extern void (*wait_for_threads)();
// If another thread is running the hooks, this waits for it to end the process.
extern void (*run_shutdown_hooks)();

// Runs the hooks, deletes the files of File.deleteOnExit and flushes. Returns whether all output
// was written.
bool ShutDown();

bool RuntimeRemoveShutdownHook(Value self, Value hook);

// Called as a program starts. The weak definition does nothing; a program with exported functions
// has one that lets the threads of C++ call them.
void PrepareForExports();

// System.exit.
[[noreturn]] void ExitProgram(int64_t status);

// The class, message, data and frames of `throwable` and of its causes, in lines of UTF-8.
std::string DescribeFailure(Value throwable);
// Writes that description to standard error, after any output that is still buffered.
void ReportUncaught(Value throwable, const char* thread_name);

// As on the JVM, SIGTERM, SIGINT and SIGHUP run the shutdown hooks, and the program then
// exits with 128 plus the signal's number.

// Takes each of the signals that is neither ignored nor handled yet. It also turns a closed pipe
// and the limit on a file's size into failed writes. On standard output or error, a closed pipe
// counts as one of these signals.
void HandleSignals();
// False under a C++ `main`, which keeps its signals, and in a child that C code has forked.
bool HandlesSignals();

// A handler cannot run Clojure code. From now on it leaves that to a thread, which must call
// AwaitExitSignal.
void DeferExitSignals();
// Returns the status to exit with.
int AwaitExitSignal();

// Ends the process with `status` in a moment, in case a last write blocks.
void ExitSoon(int status);

// ShutDown. Returns `status`, or 1 in place of 0 if output was lost. If a closed pipe lost it,
// 0 and 1 become the status of SIGPIPE.
int FinishProgram(int status);

}  // namespace kiln
