// Steps through the machine frames of the calling thread. The C++ unwinder decodes a function's
// tables anew each time it passes a frame; this remembers what they say for each return address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "runtime/core/value.h"

namespace kiln {

// The machine code of a function.
struct CodeRange {
  uintptr_t start;
  uintptr_t end;
};
std::optional<CodeRange> FunctionAt(uintptr_t address);

// Stores the return addresses of the innermost frames, and returns how many there were.
size_t ReadReturnAddresses(uintptr_t* addresses, size_t capacity);

// Calls `raise`, which must throw, having first dropped the innermost frames that have nothing to
// catch or to destroy. The unwinder would pass each of them twice.
[[noreturn]] void RaiseFromNearestHandler(void (*raise)(Value), Value argument);

}  // namespace kiln
