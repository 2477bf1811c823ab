// What every Reader, Writer, InputStream and OutputStream has in common.
//
// The byte and the character streams share their code: a stream moves "units", which are bytes or
// UTF-16 code units. Bytes on their way out travel as a narrow TextView.
#pragma once

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/memory.h"
#include "runtime/core/race_guard.h"
#include "runtime/core/subclass.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

// The four abstract classes. An instance of any of them is a Stream.
extern const Type kReaderType, kWriterType, kInputStreamType, kOutputStreamType;

// The size of a buffer, in units.
inline constexpr size_t kStreamBufferSize = 8192;

// An operation on a stream calls one on the stream that it wraps. Beyond this depth it checks the
// stack first. The last few do not, so that what has left a buffer always reaches its file.
inline constexpr uint8_t kDeepChain = 16;

struct Stream;

// The overload of `write` that a subclass gets its units by. A stream of bytes has no overload for
// a String, and takes a range of an array for one.
enum class WriteForm : uint8_t { kUnit, kString, kStringRange, kArray, kArrayRange };

// Each is called with the stream's lock held, and only while the stream is open.
struct StreamOperations {
  // Waits for at least one unit and returns how many it stored, or 0 at the end.
  size_t (*read)(Stream& stream, void* units, size_t capacity) = nullptr;
  // How many units can be read without waiting.
  size_t (*available)(Stream& stream) = nullptr;
  // Some of the units that come next, after waiting for one; none at the end. It may be null.
  TextView (*peek)(Stream& stream) = nullptr;
  void (*mark)(Stream& stream, size_t read_limit) = nullptr;
  void (*reset)(Stream& stream) = nullptr;

  void (*write)(Stream& stream, TextView units) = nullptr;
  // In place of `write`, for a stream that keeps nothing, and calls the same overload of `inner`.
  void (*pass_on)(Stream& stream, TextView units, WriteForm form) = nullptr;
  // Hands on what the stream holds back. Flushing and closing then go on to `inner`.
  void (*drain)(Stream& stream) = nullptr;

  void (*release)(Stream& stream) = nullptr;
  bool ignores_close = false;
  bool writes_singly = false;  // a subclass inherits a `write` of arrays that calls that of a unit
};

// Those of a direct subclass of one of the four abstract classes.
extern const StreamOperations kAbstractOperations;

struct Stream : Extensible {
  const StreamOperations* operations;
  Value inner;   // the stream that this one wraps, or nil
  bool is_text;  // a Reader or a Writer
  bool is_closed = false;
  bool calls_back = false;  // a program's subclass lies beneath it
  // How many streams lie beneath it, counted up to kDeepChain.
  uint8_t depth = 0;
  Mutex mutex{};
  RaceGuard guard{};  // spares the thread that made the stream the mutex, until another one comes

  size_t unit_bytes() const { return is_text ? sizeof(char16_t) : 1; }
};

// Sets the fields of a new Stream.
void StartStream(Stream& stream, const StreamOperations& operations, Value inner);

template <typename T>
T* NewStream(const Type& type, const StreamOperations& operations, Value inner = kNil) {
  T* stream = New<T>(type);
  StartStream(*stream, operations, inner);
  return stream;
}

KILN_INLINE Stream& CheckDepth(Stream& stream) {
  if (KILN_UNLIKELY(stream.depth == kDeepChain)) CheckStack();
  return stream;
}

// Holds the lock of a stream.
class StreamLock {
 public:
  KILN_INLINE explicit StreamLock(Stream& stream)
      : stream_(CheckDepth(stream)), is_maker_(stream.guard.EnterAsMaker()) {
    if (KILN_UNLIKELY(!is_maker_)) LockMutex(stream);
  }
  StreamLock(const StreamLock&) = delete;
  StreamLock& operator=(const StreamLock&) = delete;
  KILN_INLINE ~StreamLock() {
    if (KILN_LIKELY(is_maker_)) {
      stream_.guard.LeaveAsMaker();
    } else {
      pthread_mutex_unlock(&stream_.mutex.native);
    }
  }

 private:
  static void LockMutex(Stream& stream);

  Stream& stream_;
  bool is_maker_;
};

// Holds the lock of a stream. Throws IOException if the stream is closed.
class OpenStream {
 public:
  KILN_INLINE explicit OpenStream(Value stream) : lock_(*stream.As<Stream>()) {
    if (KILN_UNLIKELY(stream.As<Stream>()->is_closed)) ThrowNew(kIOExceptionType, "Stream closed");
  }

 private:
  StreamLock lock_;
};

// What `step(stream)` gives, if this thread can run it without the mutex; otherwise `fallback`. It
// is for a step of a few instructions that cannot throw.
template <typename T, typename Result, typename Step>
KILN_INLINE Result TryQuickly(Stream& stream, Result fallback, Step step) {
  if (KILN_UNLIKELY(!stream.guard.EnterAsMaker())) return fallback;
  const Result result = KILN_UNLIKELY(stream.is_closed) ? fallback : step(static_cast<T&>(stream));
  stream.guard.LeaveAsMaker();
  return result;
}

// These take a stream of the right direction, and check nothing but that it is open. They call the
// methods of a subclass, with no lock of that stream held.
size_t ReadUnits(Value self, void* units, size_t capacity);
// The next unit, or -1 at the end.
int64_t ReadUnitSlowly(Value self);
int64_t StreamAvailable(Value self);
void WriteUnits(Value self, TextView units, WriteForm form = WriteForm::kString);
void StreamFlush(Value self);
void StreamClose(Value self);

// These do the work of the built-in class, whatever a subclass overrides.
size_t ReadDirectly(Value self, void* units, size_t capacity);
void WriteDirectly(Value self, TextView units, WriteForm form);
void FlushDirectly(Value self);

// Whether `object` is a Stream, and not just Closeable, Flushable or Appendable.
bool IsStream(Value object);

// The slots of a built-in class that is AutoCloseable, and no stream.
struct CloseableSlots : Slots {
  void (*close)(Value self);
};

KILN_INLINE TextView ArrayUnits(Value array) {
  const bool is_wide = array.Is(kCharArrayType);
  Array* units = is_wide ? array.As<Array>() : Expect<Array>(array, kByteArrayType);
  return {units->elements<void*>(), static_cast<size_t>(units->length), is_wide};
}

[[noreturn, gnu::cold]] void ThrowArrayRange(int64_t offset, int64_t length, size_t size);

// The part of a byte[] or a char[] that a caller names. Throws if it is out of range.
KILN_INLINE TextView ArrayUnits(Value array, int64_t offset, int64_t length) {
  const TextView units = ArrayUnits(array);
  if (offset < 0 || length < 0 || static_cast<size_t>(offset + length) > units.size()) {
    ThrowArrayRange(offset, length, units.size());
  }
  return units.Slice(offset, offset + length);
}

// Gives the size that a constructor was given for a buffer. Throws if it is below `least`.
size_t CheckBufferSize(int64_t size, int64_t least = 1);

Value NewByteArray(TextView bytes);

}  // namespace kiln
