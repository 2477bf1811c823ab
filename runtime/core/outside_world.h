// How the transpiler learns that code at build time reaches beyond its process.
#pragma once

namespace kiln {

// While this is set on a thread, every operation that touches the environment, the clock, a file,
// randomness or another thread calls it first, with its own name. The transpiler throws from it to
// keep the build machine out of a binary.
using OutsideWorldGuard = void (*)(const char* operation);
extern constinit thread_local OutsideWorldGuard outside_world_guard;

inline void TouchOutsideWorld(const char* operation) {
  if (outside_world_guard != nullptr) outside_world_guard(operation);
}

}  // namespace kiln
