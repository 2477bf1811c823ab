// java.io.PrintWriter and PrintStream.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/util/formatter.h"

namespace kiln {
namespace {

void WriteNotingFailure(Stream& stream, TextView units) {
  try {
    WriteUnits(stream.inner, units);
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kIOExceptionType)) throw;
    static_cast<PrintOutput&>(stream).has_failed = true;
  }
}

void ThrowUntoldFailure(Stream& stream) {
  const auto& self = static_cast<PrintOutput&>(stream);
  if (self.has_failed && !self.has_told_failure) {
    ThrowNew(kIOExceptionType, "Output was lost: a write to this %s failed", self.type->name);
  }
}

Value NewPrintOutput(const Type& type, Value inner, bool flushes_lines) {
  auto* output = NewStream<PrintOutput>(type, kPrintOperations, inner);
  output->flushes_lines = flushes_lines;
  return output;
}

void EndLine(Value stream) {
  if (stream.As<PrintOutput>()->flushes_lines) StreamFlush(stream);
}

}  // namespace

constinit const StreamOperations kPrintOperations{.write = WriteNotingFailure,
                                                  .release = ThrowUntoldFailure};

// `target` is a Writer, an OutputStream, a File or a path.
Value NewFlushingPrintWriter(Value target, bool flushes_lines) {
  if (!IsInstance(target, kWriterType)) {
    const bool is_stream = IsInstance(target, kOutputStreamType);
    target = NewUtf8Writer(is_stream ? target : NewFileOutputStream(target));
  }
  return NewPrintOutput(kPrintWriterType, target, flushes_lines);
}
Value NewPrintWriter(Value target) { return NewFlushingPrintWriter(target, false); }
Value NewFlushingPrintStream(Value output, bool flushes_lines) {
  return NewPrintOutput(kPrintStreamType, CheckReceiver(output, kOutputStreamType), flushes_lines);
}
Value NewPrintStream(Value output) { return NewFlushingPrintStream(output, false); }

void PrintOutputPrint(Value self, Value value) {
  StreamPrint(self, value.Is(kCharArrayType) ? CopyToString(ArrayUnits(value)) : value);
}
void PrintOutputNewLine(Value self) {
  StreamWriteUnit(self, '\n');
  EndLine(self);
}
void PrintOutputPrintLine(Value self, Value value) {
  TextBuilder line;  // one write, so that the lines of threads stay whole
  line.AppendValue(value.Is(kCharArrayType) ? CopyToString(ArrayUnits(value)) : value);
  line.Append('\n');
  WriteText(self, line.view());
  EndLine(self);
}
Value PrintOutputFormat(Value self, Value pattern, Value arguments) {
  StreamPrint(self, StringFormat(pattern, arguments));
  EndLine(self);
  return self;
}
bool PrintOutputCheckError(Value self) {
  try {
    StreamFlush(self);
  } catch (const Thrown&) {
    self.As<PrintOutput>()->has_failed = true;
  }
  return self.As<PrintOutput>()->has_told_failure = self.As<PrintOutput>()->has_failed;
}

constinit const Type kPrintWriterType = WriterType("java.io.PrintWriter");
constinit const Type kPrintStreamType = JvmClass({.name = "java.io.PrintStream"});

namespace {

constexpr Member kPrintWriterMembers[] = {
    KILN_MEMBER("new(Writer)", NewPrintWriter),
    KILN_MEMBER("PrintWriter printf(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("PrintWriter format(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("new(OutputStream)", NewPrintWriter),
    KILN_MEMBER("new(File)", NewPrintWriter),
    KILN_MEMBER("new(String)", NewPrintWriter),
    KILN_MEMBER("new(Writer, boolean)", NewFlushingPrintWriter),
    KILN_MEMBER("new(OutputStream, boolean)", NewFlushingPrintWriter),
};
constexpr Member kPrintStreamMembers[] = {
    KILN_MEMBER("PrintStream printf(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("PrintStream format(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("new(OutputStream)", NewPrintStream),
    KILN_MEMBER("new(OutputStream, boolean)", NewFlushingPrintStream),
};
constexpr Member kPrintMembers[] = {
    KILN_MEMBER("void print(String)", PrintOutputPrint),
    KILN_MEMBER("void print(char[])", PrintOutputPrint),
    KILN_MEMBER("void print(Object)", PrintOutputPrint),
    KILN_MEMBER("void println()", PrintOutputNewLine),
    KILN_MEMBER("void println(String)", PrintOutputPrintLine),
    KILN_MEMBER("void println(char[])", PrintOutputPrintLine),
    KILN_MEMBER("void println(Object)", PrintOutputPrintLine),

    KILN_MEMBER("boolean checkError()", PrintOutputCheckError),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPrintWriterType, kPrintWriterMembers),
    KILN_CLASS(kPrintWriterType, kPrintMembers),
    KILN_CLASS(kPrintStreamType, kPrintStreamMembers),
    KILN_CLASS(kPrintStreamType, kPrintMembers),
};

}  // namespace

KILN_MODULE(PrintOutput, kClasses);

}  // namespace kiln
