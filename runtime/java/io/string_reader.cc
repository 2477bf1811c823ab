// java.io.StringReader.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/quick_input.h"

namespace kiln {

namespace {

// A StringReader is always ready, even at its end.
constexpr StreamOperations kStringOperations{.read = ReadFromMemory,
                                             .available = [](Stream&) -> size_t { return 1; },
                                             .peek = PeekInMemory,
                                             .mark = MarkInMemory,
                                             .reset = ResetInMemory};

}  // namespace

Value NewStringReader(Value string) {
  return NewMemoryInput(kStringReaderType, kStringOperations, string, ViewOf(string));
}

constinit const Type kStringReaderType =
    JvmClass({.name = "java.io.StringReader", .is_extensible = true});

namespace {

constexpr Member kStringReaderMembers[] = {KILN_MEMBER("new(String)", NewStringReader)};

constexpr HostClass kClasses[] = {KILN_CLASS(kStringReaderType, kStringReaderMembers)};

}  // namespace

KILN_MODULE(StringReader, kClasses);

}  // namespace kiln
