// The functions of kiln.repl.native, whose source says what each does. They are no host members,
// since every program that can `eval` links all of those.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Gives those vars their functions, and the runtime its evaluator. The generated main() calls it.
void PrepareRepl();

namespace repl {

// jobs.cc
Value NewJob();
Value RunJob(Value job, Value function);
void InterruptJob(Value job);
bool IsJobInterrupted(Value job);

// terminal.cc
void CatchCtrlC();
void AwaitCtrlC();
Value StandardInput();
bool CanEditLines();
Value EditLine(Value prompt, Value complete);
void AddToHistory(Value line);
int64_t TerminalColumns();

}  // namespace repl
}  // namespace kiln
