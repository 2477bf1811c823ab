// Hands libFuzzer's inputs to the target that KILN_FUZZ_TARGET names. An exception ends the
// process.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "tests/fuzz/fuzz/targets.kiln.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const char* target = std::getenv("KILN_FUZZ_TARGET");
  clj::fuzz::targets::outcome(target == nullptr ? "" : target, std::string(bytes, bytes + size));
  return 0;
}
