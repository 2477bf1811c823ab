// java.io.Writer.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/writers.h"

namespace kiln {

Value NewAbstractWriter() { return NewStream<Stream>(kWriterType, kAbstractOperations); }

void WriterWriteString(Value self, Value string) { WriteUnits(self, ViewOf(string)); }
void WriterWriteStringRange(Value self, Value string, int64_t offset, int64_t length) {
  const TextView text = ViewOf(string);
  CheckTextRange(offset, offset + length, text.size());
  WriteUnits(self, text.Slice(offset, offset + length), WriteForm::kStringRange);
}

namespace {

constexpr Member kWriterMembers[] = {
    KILN_MEMBER("new()", NewAbstractWriter),
    KILN_MEMBER("void write(String)", WriterWriteString),
    KILN_MEMBER("void write(int)", StreamWriteUnit),
    KILN_MEMBER("void write(char[])", StreamWriteArray),
    KILN_MEMBER("void write(String, int, int)", WriterWriteStringRange),
    KILN_MEMBER("void write(char[], int, int)", StreamWriteArrayRange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kWriterType, kWriterMembers)};

}  // namespace

KILN_MODULE(Writer, kClasses);

}  // namespace kiln
