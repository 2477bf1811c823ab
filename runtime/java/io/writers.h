// The Writers and OutputStreams that are not files.
#pragma once

#include "runtime/core/streams/stream.h"

namespace kiln {

enum class CoderState : uint8_t;

extern const Type kOutputStreamWriterType, kPrintWriterType, kPrintStreamType;
extern const Type kBufferedWriterType, kBufferedOutputStreamType;

// Collects units for `inner`. An OutputStreamWriter also encodes them on the way.
struct BufferedOutput : Stream {
  Value charset;   // of an OutputStreamWriter; nil means UTF-8
  Value on_error;  // these two are those of its Coder
  CoderState state;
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
Value PrintOutputFormat(Value self, Value pattern, Value arguments);
// Those of a stream that calls the same method of the one that it wraps.
extern const StreamOperations kFilterOutputOperations;

Value NewBufferedWriter(Value writer);
Value NewBufferedOutputStream(Value output);
Value NewEncodingWriter(const Type& type, Value output, Value charset);

void StreamWriteArray(Value self, Value array);
void StreamWriteArrayRange(Value self, Value array, int64_t offset, int64_t length);

Value NewUtf8Writer(Value output);

// What PrintStream shares with PrintWriter.
Value NewPrintOutput(const Type& type, Value inner, bool flushes_lines);

}  // namespace kiln
