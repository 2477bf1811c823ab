// Unpredictable bits from the operating system.
#pragma once

#include <cstdint>

namespace kiln {

// `operation` names what the program asked for.
uint64_t Entropy(const char* operation);

}  // namespace kiln
