// The members of java.io.StringWriter.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/string_builder.h"

namespace kiln {

// For output to memory, a size is only a hint.
Value NewSizedStringWriter(int64_t size) {
  CheckBufferSize(size, 0);
  return NewStringWriter();
}

Value StringWriterBuffer(Value self) {
  const OpenStream open(self);
  auto* output = self.As<MemoryOutput>();
  if (output->buffer.IsNil())
    output->buffer = AppendToBuilder(NewStringBuffer(), output->units.view());
  return output->buffer;
}

namespace {

constexpr Member kStringWriterMembers[] = {
    KILN_MEMBER("new()", NewStringWriter),
    KILN_MEMBER("new(int)", NewSizedStringWriter),
    KILN_MEMBER("StringBuffer getBuffer()", StringWriterBuffer),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kStringWriterType, kStringWriterMembers)};

}  // namespace

KILN_MODULE(StringWriter, kClasses);

}  // namespace kiln
