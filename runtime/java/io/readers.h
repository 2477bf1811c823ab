// The Readers and InputStreams that are not files.
#pragma once

#include <optional>

#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

enum class CoderState : uint8_t;

extern const Type kInputStreamReaderType, kBufferedReaderType, kBufferedInputStreamType;
extern const Type kPushbackReaderType, kLineNumberingPushbackReaderType;

// Reads from a String or a byte[]. An InputStreamReader does so too, from what it has decoded.
struct MemoryInput : Stream {
  Value owner;  // keeps `units` alive
  TextView units;
  size_t next = 0;
  size_t mark = 0;
};

struct Decoder : MemoryInput {
  Value charset;   // nil means UTF-8
  Value held;      // the bytes of an unfinished character, as a Latin-1 String, or nil
  Value on_error;  // these two are those of a Coder
  CoderState state;
};
extern const StreamOperations kDecoderOperations;

struct BufferedInput : Stream {
  uint8_t* buffer = nullptr;
  size_t capacity = 0;
  size_t first_capacity = kStreamBufferSize;
  size_t next = 0;
  size_t end = 0;
  size_t mark = 0;
  size_t mark_limit = 0;        // 0 while there is no mark
  bool follows_return = false;  // a line ended in '\r', so a '\n' that comes next is part of that
};
extern const StreamOperations kBufferedInputOperations;

// A LineNumberingPushbackReader wraps a BufferedReader, and counts from 0 here.
struct PushbackInput : Stream {
  char16_t* pushed = nullptr;  // the units are the last `size` of `capacity`
  size_t capacity = 1;
  size_t size = 0;
  int64_t line = 0;
  int64_t column = 0;
  int64_t previous_line_length = 0;
  TextBuilder* captured = nullptr;  // what has been read since captureString

  char16_t* next_pushed() const { return pushed + (capacity - size); }
};
extern const StreamOperations kLineNumberingOperations;

// Those of a stream that calls the same method of the one that it wraps.
extern const StreamOperations kFilterInputOperations;

Value NewStringReader(Value string);
Value NewByteArrayInputStream(Value array);
// `bytes` must outlive the stream.
Value NewStaticBytesInputStream(std::string_view bytes);
Value NewBufferedReader(Value reader);
Value NewBufferedInputStream(Value input);
Value NewDecodingReader(const Type& type, Value input, Value charset);

// The next unit of a Reader or an InputStream, or -1 at the end.
int64_t StreamReadUnit(Value stream);
// ReadUnits, for a stream that passes its own `read()` on as a `read()`.
size_t ReadThrough(Value inner, void* units, size_t capacity);
int64_t StreamSkip(Value stream, int64_t count);
// Some of the units that a Reader will give next, after waiting for one; none at the end. They are
// good until the next read. There is no result if the Reader has no place to keep them.
std::optional<TextView> PeekUnits(Value reader);
int64_t StreamReadArrayRange(Value self, Value array, int64_t offset, int64_t length);
int64_t StreamReadArray(Value self, Value array);
int64_t StreamTransferTo(Value self, Value output);
bool StreamMarkSupported(Value self);
void StreamMark(Value self, int64_t read_limit);
void StreamReset(Value self);

// Passes what is left of `input` to `consume`, up to `limit` units, and returns their number.
template <typename Consumer>
int64_t Pump(Value input, int64_t limit, Consumer consume, decltype(ReadUnits)* read = ReadUnits) {
  char16_t chunk[kStreamBufferSize / 2];
  for (int64_t total = 0;;) {
    const size_t room = std::min<int64_t>(std::size(chunk), limit - total);
    const size_t count = room == 0 && total > 0 ? 0 : read(input, chunk, room);
    if (count == 0) return total;
    consume(TextView(chunk, count, input.As<Stream>()->is_text));
    total += count;
  }
}

// Of an InputStream. These two stop short only at its end.
size_t ReadUpTo(Value self, uint8_t* bytes, size_t wanted);
int64_t InputStreamReadRange(Value self, Value array, int64_t offset, int64_t length);
[[noreturn]] void ThrowEndOfStream();

Value BufferedReaderReadLine(Value reader);
int64_t PushbackReaderRead(Value reader);
void PushbackReaderUnread(Value reader, int64_t unit);
// Where the next character is, counting from 1.
int64_t LineNumberingReaderLine(Value reader);
int64_t LineNumberingReaderColumn(Value reader);

}  // namespace kiln
