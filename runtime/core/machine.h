// What the machine, and the container if there is one, allow this process.
#pragma once

#include <cstddef>
#include <string>

namespace kiln {

// In bytes.
size_t UsableMemory();
int UsableProcessors();

// The tightest limits of the process's control groups and their parents, in versions 1 and 2.
struct ControlGroupLimits {
  size_t memory_bytes;  // SIZE_MAX if there is none
  size_t processors;    // the same; a quota is rounded up
};
// It reads `root`/proc and `root`/sys.
ControlGroupLimits ReadControlGroupLimits(const std::string& root);

}  // namespace kiln
