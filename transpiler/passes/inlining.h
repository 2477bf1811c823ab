// Which calls are worth inlining.
#pragma once

#include <functional>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// How much a caller may take in.
enum class Appetite : uint8_t {
  kSmallBodies,
  // Also the functions that make closures, where the caller can then see into those closures.
  kClosureMakers,
};

// Inlines, in rounds, the calls that are worth it and whose callee `is_ready` accepts.
void InlineInto(Function& caller, Appetite appetite,
                const std::function<bool(Function& callee)>& is_ready);

// No function above this many instructions is cloned, or exported to be.
inline constexpr size_t kMaxClonedSize = 300;

// Whether another unit could make use of this body.
bool IsWorthExporting(const Function& function);

}  // namespace kiln::ir
