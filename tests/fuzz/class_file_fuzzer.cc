// Hands libFuzzer's inputs to all that reads a class file before it becomes a class of the process.
// Any exception but a refusal ends the process.
#include <cstddef>
#include <cstdint>

#include "transpiler/bytecode/simplify.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace kiln::bytecode;
  try {
    ClassFile file = ParseClassFile({reinterpret_cast<const char*>(bytes), size});
    std::vector<ClassFile> classes = LinkCallSites(file);
    classes.push_back(std::move(file));
    for (ClassFile& one : classes) {
      for (Method& method : one.methods) {
        if (method.code.empty()) continue;
        InlineSubroutines(method);
        GiveLoopsOneEntry(method);
      }
    }
  } catch (const BadClassFile&) {
    return 0;
  }
  return 0;
}
