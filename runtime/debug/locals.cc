// Readies a program for gdb, before any other code runs.
#include "runtime/debug/locals.h"

#include <gc.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

namespace kiln::debug {
namespace {

// gdb runs the script in this section once it trusts the file. The 4 says that it is Python text.
[[gnu::used, gnu::retain, gnu::section(".debug_gdb_scripts")]] constexpr char kGdbScript[] =
    "\4kiln_gdb.py\n"
#include "runtime/debug/kiln_gdb.inc"
    ;

[[gnu::constructor(101)]] void PrepareForGdb() {
  // gdb stops at the collector's usual signals, and passes these on in silence.
  GC_set_suspend_signal(SIGVTALRM);
  GC_set_thr_restart_signal(SIGURG);
  const char* setting = std::getenv("KILN_KEEP_LOCALS");
  keeps_locals = setting != nullptr && std::string_view(setting) == "1";
}

}  // namespace

constinit bool keeps_locals = false;

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // its replacement is a call
constinit const volatile uintptr_t* const kCollectionCount = &GC_gc_no;

void Stop() {}

}  // namespace kiln::debug
