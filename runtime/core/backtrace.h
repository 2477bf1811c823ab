// The calls that are under way: recording them, which is quick, and naming them, which is not.
#pragma once

#include <vector>

#include "runtime/core/site.h"
#include "runtime/core/value.h"

namespace kiln {

// Return addresses, innermost first, in a cell of the collector.
using Backtrace = Span<uintptr_t>;

// Records the innermost frames of the calling thread.
Backtrace CaptureBacktrace();
// The Clojure frames among them, innermost first, inlined calls included.
std::vector<const Site*> SitesOf(Backtrace backtrace);

}  // namespace kiln
