// The operations on any stream.
#include "runtime/core/streams/stream.h"

#include "runtime/core/collections/array.h"

namespace kiln {
namespace {

bool FlushIfOpen(Stream& stream) {
  const StreamLock lock(stream);
  if (stream.is_closed) return false;
  if (stream.operations->drain != nullptr) stream.operations->drain(stream);
  if (!stream.inner.IsNil()) FlushIfOpen(*stream.inner.As<Stream>());
  return true;
}

}  // namespace

void StreamLock::LockMutex(Stream& stream) {
  pthread_mutex_lock(&stream.mutex.native);
  stream.guard.ShutOutMaker();
}

size_t ReadUnits(Value stream, void* units, size_t capacity) {
  const OpenStream open(stream);
  Stream& self = *stream.As<Stream>();
  return capacity == 0 ? 0 : self.operations->read(self, units, capacity);
}

int64_t StreamAvailable(Value stream) {
  const OpenStream open(stream);
  Stream& self = *stream.As<Stream>();
  const size_t count = self.operations->available(self);
  return count < INT32_MAX ? count : INT32_MAX;
}

void WriteUnits(Value stream, TextView units) {
  const OpenStream open(stream);
  Stream& self = *stream.As<Stream>();
  self.operations->write(self, units);
}

void StreamFlush(Value stream) {
  Stream& self = *stream.As<Stream>();
  if (FlushIfOpen(self)) return;
  // Of the closed streams, only the JVM's writers with a buffer refuse a flush.
  if (self.is_text && self.operations->drain != nullptr && self.operations->call_write == nullptr) {
    ThrowNew(kIOExceptionType, "Stream closed");
  }
}

void StreamClose(Value stream) {
  Stream& self = *stream.As<Stream>();
  const StreamLock lock(self);
  if (self.is_closed || self.operations->ignores_close) return;
  self.is_closed = true;
  try {
    if (self.operations->drain != nullptr) self.operations->drain(self);
    if (self.operations->release != nullptr) self.operations->release(self);
  } catch (const Thrown&) {
    if (!self.inner.IsNil()) StreamClose(self.inner);
    throw;
  }
  if (!self.inner.IsNil()) StreamClose(self.inner);
}

void ThrowArrayRange(int64_t offset, int64_t length, size_t size) {
  ThrowNew(kIndexOutOfBoundsExceptionType, "Range [%ld, %ld + %ld) out of bounds for length %zu",
           offset, offset, length, size);
}

size_t CheckBufferSize(int64_t size, int64_t least) {
  if (size < least) {
    ThrowNew(kIllegalArgumentExceptionType, "A buffer cannot have the size %ld", size);
  }
  return size;
}

Value NewByteArray(TextView bytes) {
  Array* array = NewArray(kByteArrayType, bytes.size());
  bytes.CopyTo(array->elements<int8_t>(), false);
  return array;
}

constinit const Type kReaderType{.name = "java.io.Reader", .interfaces = kReaderInterfaces};
constinit const Type kWriterType{.name = "java.io.Writer", .interfaces = kWriterInterfaces};
constinit const Type kInputStreamType{.name = "java.io.InputStream", .interfaces = kCloseable};
constinit const Type kOutputStreamType{.name = "java.io.OutputStream",
                                       .interfaces = kOutputStreamInterfaces};

}  // namespace kiln
