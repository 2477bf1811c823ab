// The ways out of a program, and the report of an exception that nothing caught.
#pragma once

#include <string>

#include "runtime/core/value.h"

namespace kiln {

// runtime/threads sets these when a program first needs them, so that others do not link it.
extern void (*wait_for_threads)();
extern void (*run_shutdown_hooks)();

// Called as a program starts. The weak definition does nothing; a program with exported functions
// has one that lets the threads of C++ call them.
void PrepareForExports();

// System.exit.
[[noreturn]] void ExitProgram(int64_t status);

// The class, message, data and frames of `throwable` and of its causes, in lines of UTF-8.
std::string DescribeFailure(Value throwable);
// Writes that description to standard error, after any output that is still buffered.
void ReportUncaught(Value throwable, const char* thread_name);

}  // namespace kiln
