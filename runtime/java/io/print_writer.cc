// java.io.PrintWriter, and the members that PrintStream has too.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/util/formatter.h"

namespace kiln {

namespace {

void WriteNotingFailure(Stream& stream, TextView units, WriteForm form) {
  auto& self = static_cast<PrintOutput&>(stream);
  try {
    WriteUnits(self.inner, units, form);
    // A PrintStream that flushes does so after any array, too.
    if (self.flushes_lines && !self.is_text && (form != WriteForm::kUnit || units[0] == '\n')) {
      StreamFlush(self.inner);
    }
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kIOExceptionType)) throw;
    self.has_failed = true;
  }
}

void ThrowUntoldFailure(Stream& stream) {
  const auto& self = static_cast<PrintOutput&>(stream);
  if (self.has_failed && !self.has_told_failure) {
    ThrowNew(kIOExceptionType, "Output was lost: a write to this %s failed", self.type->name);
  }
}

void EndLine(Value stream) {
  if (stream.As<PrintOutput>()->flushes_lines) FlushDirectly(stream);
}

}  // namespace

constinit const StreamOperations kPrintOperations{.pass_on = WriteNotingFailure,
                                                  .release = ThrowUntoldFailure};

Value NewPrintOutput(const Type& type, Value inner, bool flushes_lines) {
  auto* output = NewStream<PrintOutput>(type, kPrintOperations, inner);
  output->flushes_lines = flushes_lines;
  return output;
}

// `target` is a Writer, an OutputStream, a File or a path.
Value NewFlushingPrintWriter(Value target, bool flushes_lines) {
  if (!IsInstance(target, kWriterType)) {
    const bool is_stream = IsInstance(target, kOutputStreamType);
    target = NewUtf8Writer(is_stream ? target : NewFileOutputStream(target));
  }
  return NewPrintOutput(kPrintWriterType, target, flushes_lines);
}
Value NewPrintWriter(Value target) { return NewFlushingPrintWriter(target, false); }

void PrintOutputPrint(Value self, Value value) {
  KILN_PREFER_OWN(IgnoreResult, "print", value);
  StreamPrint(self, value.Is(kCharArrayType) ? CopyToString(ArrayUnits(value)) : value);
}
void PrintOutputNewLine(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "println");
  // A PrintWriter ends a line without a call of its own `write`.
  const auto write = self.As<Stream>()->is_text ? WriteDirectly : WriteUnits;
  write(self, std::string_view("\n"), WriteForm::kString);
  EndLine(self);
}
void PrintOutputPrintLine(Value self, Value value) {
  if (IsSubclassInstance(self) || self.As<Stream>()->calls_back) {
    const Synchronized whole_line(self);
    PrintOutputPrint(self, value.IsObject() && !value.Is(kCharArrayType) ? ToString(value) : value);
    return PrintOutputNewLine(self);
  }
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

constinit const Type kPrintWriterType =
    JvmClass({.name = "java.io.PrintWriter", .is_extensible = true});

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

constexpr HostClass kClasses[] = {KILN_CLASS(kPrintWriterType, kPrintWriterMembers),
                                  KILN_CLASS(kPrintWriterType, kPrintMembers),
                                  KILN_CLASS(kPrintStreamType, kPrintMembers)};

}  // namespace

KILN_MODULE(PrintWriter, kClasses);

}  // namespace kiln
