// The Writers and OutputStreams that are not files.
#pragma once

#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

extern const Type kOutputStreamWriterType, kPrintWriterType, kPrintStreamType;
extern const Type kBufferedWriterType, kBufferedOutputStreamType, kStringWriterType;

// A StringWriter or a ByteArrayOutputStream.
struct MemoryOutput : Stream {
  TextBuilder units;
  Value buffer;  // of a StringWriter: once getBuffer has made a StringBuffer, that holds the text
};

// Writes to a MemoryOutput, unless that takes its mutex or more room.
KILN_INLINE bool AppendQuickly(Stream& stream, char16_t unit) {
  return TryQuickly<MemoryOutput>(stream, false, [unit](MemoryOutput& output) {
    return output.buffer.IsNil() && output.units.AppendInPlace(unit);
  });
}

// Collects units for `inner`. An OutputStreamWriter also encodes them on the way.
struct BufferedOutput : Stream {
  Value charset;  // of an OutputStreamWriter; nil means UTF-8
  uint8_t* buffer = nullptr;
  size_t size = 0;
  size_t capacity = kStreamBufferSize;
};
extern const StreamOperations kEncoderOperations;

// A PrintWriter or a PrintStream: it notes an IOException instead of throwing it. Closing it then
// throws, unless checkError has told the program.
struct PrintOutput : Stream {
  bool flushes_lines = false;
  bool has_failed = false;
  bool has_told_failure = false;
};
extern const StreamOperations kPrintOperations;

// Its to_string slot gives what has been written.
Value NewStringWriter();
Value NewBufferedWriter(Value writer);
Value NewBufferedOutputStream(Value output);
// `charset` is a Charset or its name.
Value NewEncodingWriter(const Type& type, Value output, Value charset);

// Writes String.valueOf(value) to a Writer, or as UTF-8 to a PrintStream.
void StreamPrint(Value stream, Value value);

}  // namespace kiln
