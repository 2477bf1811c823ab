// Writing a value to any stream, and the streams that write to memory.
#pragma once

#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

extern const Type kStringWriterType;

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

// Its to_string slot gives what has been written.
Value NewStringWriter();

// Writes String.valueOf(value) to a Writer, or as UTF-8 to a PrintStream.
void StreamPrint(Value stream, Value value);

extern const StreamOperations kMemoryOperations;
void WriteText(Value stream, TextView text);

void StreamWriteUnit(Value self, int64_t unit);
Value MemoryOutputText(Value self);

}  // namespace kiln
