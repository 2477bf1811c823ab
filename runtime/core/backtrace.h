// The calls that are under way: recording them, which is quick, and naming them, which is not.
#pragma once

#include <vector>

#include "runtime/core/site.h"
#include "runtime/core/value.h"

namespace kiln {

// Return addresses, innermost first, in a cell of the collector. An interpreted call is two
// entries: kSiteFollows, and the address of its Site.
using Backtrace = Span<uintptr_t>;
inline constexpr uintptr_t kSiteFollows = 1;

// Set by the evaluator. It gets the machine's frames, with the stack pointer of each, and gives a
// copy with its own calls among them. That is empty if it has none there.
using FrameAdder = Backtrace (*)(Backtrace addresses, const uintptr_t* stack_pointers);
extern constinit FrameAdder add_interpreted_frames;

// Records the innermost frames of the calling thread.
Backtrace CaptureBacktrace();
// The Clojure frames among them, innermost first, inlined calls included.
std::vector<const Site*> SitesOf(Backtrace backtrace);

}  // namespace kiln
