// Walking the stack faster than the C++ unwinder, which decodes its tables again for each frame.
#pragma once

#include <cstddef>
#include <cstdint>

// libgcc exports these, but has no header for them.
struct UnwindBases {
  void* text;
  void* data;
  const char* function;
};
struct FrameDescription {
  uint32_t length;
  int32_t common_entry;
  int32_t code_start;
  uint32_t code_size;
};
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const FrameDescription* _Unwind_Find_FDE(uintptr_t address, UnwindBases* bases);

namespace kiln {

// Stores up to `capacity` return addresses, innermost first, and the stack pointer that goes with
// each. It returns how many, or 0 if it meets a frame that only the unwinder understands.
size_t TryToRecordFrames(uintptr_t* addresses, uintptr_t* stack_pointers, size_t capacity);

}  // namespace kiln
