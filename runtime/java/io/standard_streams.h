// The process's standard input, output and error.
#pragma once

#include "runtime/java/io/readers.h"
#include "runtime/java/io/writers.h"

namespace kiln {

// The roots of *in*, *out* and *err*.
extern PushbackInput standard_reader;
extern BufferedOutput standard_writer;
extern PrintOutput standard_error_writer;

// System/err, a PrintStream or nil.
Value SystemErr();

// Writes out what is buffered. Returns false, after a message on stderr, if any output was lost.
bool FlushStandardStreams();
// The same for a signal handler, or a thread that the collector does not know. The process must end
// next, since any later write waits for that.
bool SalvageStandardStreams();

// If this is set, a write that finds the reader of standard output or error gone calls it, and the
// loss is not reported. It may be called in a signal's handler.
extern void (*on_closed_pipe)();
bool HasMetClosedPipe();

// While this is on, what Clojure code writes to standard output and error is dropped. The
// transpiler sets it for code that runs at build time. Returns the previous setting.
bool DiscardStandardOutput(bool discard);

Value SystemIn();
Value SystemOut();
void SystemSetIn(Value stream);
void SystemSetOut(Value stream);
void SystemSetErr(Value stream);

}  // namespace kiln
