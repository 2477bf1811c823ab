// The operations on any stream.
#include "runtime/core/streams/stream.h"

#include <cerrno>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

using enum WriteForm;

bool IsAbstract(const Stream& stream) { return stream.operations == &kAbstractOperations; }

[[noreturn]] void ThrowAbstract(Value stream, const char* method, size_t arity) {
  if (IsSubclassInstance(stream)) ThrowMissingMethod(stream, method, arity);
  ThrowNew(kAbstractMethodErrorType, "%s.%s is abstract", TypeOf(stream)->name, method);
}

Array* NewUnitArray(const Stream& stream, size_t length) {
  return NewArray(stream.is_text ? kCharArrayType : kByteArrayType, static_cast<int64_t>(length));
}

// What InputStream itself does for an array. A failure after the first byte waits for the next
// read.
size_t ReadSingly(Value stream, uint8_t* bytes, size_t capacity) {
  size_t count = 0;
  try {
    for (; count < capacity; ++count) {
      const int64_t byte = ReadUnitSlowly(stream);
      if (byte < 0) break;
      bytes[count] = byte;
    }
  } catch (const Thrown& thrown) {
    if (count == 0 || !IsInstance(thrown.value(), kIOExceptionType)) throw;
  }
  return count;
}

[[gnu::noinline, gnu::cold]] size_t ReadFromSubclass(Value self, void* units, size_t capacity) {
  const Stream& stream = *self.As<Stream>();
  const Value method = FindOwnMethod(self, KILN_KEYWORD("read"), 4);
  if (method.IsNil() && IsAbstract(stream) && !stream.is_text) {
    return ReadSingly(self, static_cast<uint8_t*>(units), capacity);
  }
  if (method.IsNil() || capacity == 0) return ReadDirectly(self, units, capacity);
  const Value array = NewUnitArray(stream, capacity);
  int64_t count = 0;
  while (count == 0) count = ToInt(Invoke(method, self, array, BoxInt(0), BoxInt(capacity)));
  if (count < 0) return 0;
  ArrayUnits(array, 0, count).CopyTo(units, stream.is_text);
  return count;
}

Value ArgumentOf(const Stream& stream, TextView units, WriteForm form) {
  if (form == kUnit) return BoxInt(units[0]);
  if (form == kString || form == kStringRange) return CopyToString(units);
  Array* array = NewUnitArray(stream, units.size());
  units.CopyTo(array->elements<void*>(), stream.is_text);
  return array;
}

Value WriteSelector(WriteForm form, bool is_text) {
  switch (form) {
    case kUnit: return KILN_KEYWORD("int/write");
    case kString: return KILN_KEYWORD("java.lang.String/write");
    case kStringRange: return KILN_KEYWORD("java.lang.String+int+int/write");
    case kArray: return is_text ? KILN_KEYWORD("[C/write") : KILN_KEYWORD("[B/write");
    case kArrayRange: break;
  }
  return is_text ? KILN_KEYWORD("[C+int+int/write") : KILN_KEYWORD("[B+int+int/write");
}

// A stream writes all of a String or an array as a range of it.
constexpr WriteForm AsRange(WriteForm form) {
  return form == kString ? kStringRange : form == kArray ? kArrayRange : form;
}

[[gnu::noinline, gnu::cold]] void WriteToSubclass(Value self, TextView units, WriteForm form) {
  const Stream& stream = *self.As<Stream>();
  if (!stream.is_text && AsRange(form) == kStringRange) form = kArrayRange;
  const bool is_range = form == kStringRange || form == kArrayRange;
  const size_t arity = is_range ? 4 : 2;
  const Value method = FindOwnMethod(self, WriteSelector(form, stream.is_text), arity);
  if (!method.IsNil()) {
    const Value all[] = {self, ArgumentOf(stream, units, form), BoxInt(0), BoxInt(units.size())};
    InvokeWith(method, {all, arity});
  } else if (form != AsRange(form)) {
    WriteToSubclass(self, units, AsRange(form));
  } else if (stream.is_text && IsAbstract(stream) && form != kArrayRange) {
    WriteToSubclass(self, units, kArrayRange);
  } else if (!stream.is_text && stream.operations->writes_singly && is_range) {
    for (size_t i = 0; i < units.size(); ++i) WriteToSubclass(self, units.Slice(i, i + 1), kUnit);
  } else {
    WriteDirectly(self, units, form);
  }
}

bool FlushIfOpen(Stream& stream) {
  const StreamLock lock(stream);
  if (stream.is_closed) return false;
  if (stream.operations->drain != nullptr) stream.operations->drain(stream);
  if (stream.inner.IsNil()) return true;
  if (IsSubclassInstance(stream.inner)) {
    StreamFlush(stream.inner);
  } else {
    FlushIfOpen(*stream.inner.As<Stream>());
  }
  return true;
}

// The JVM flushes an OutputStream before it closes what wraps that. Only a subclass can tell.
void FlushBeforeClosing(Stream& stream) {
  if (stream.is_closed || !(stream.calls_back || IsSubclassInstance(&stream))) return;
  if (!IsInstance(stream.inner, kOutputStreamType)) return;
  stream.is_text ? FlushDirectly(&stream) : StreamFlush(&stream);
}

void CloseDirectly(Stream& stream) {
  const StreamLock lock(stream);
  if (stream.is_closed || stream.operations->ignores_close) return;
  stream.is_closed = true;
  try {
    if (stream.operations->drain != nullptr) stream.operations->drain(stream);
    if (stream.operations->release != nullptr) stream.operations->release(stream);
  } catch (const Thrown&) {
    if (!stream.inner.IsNil()) StreamClose(stream.inner);
    throw;
  }
  if (!stream.inner.IsNil()) StreamClose(stream.inner);
}

}  // namespace

constinit const StreamOperations kAbstractOperations{
    .read = [](Stream& stream, void* /*units*/, size_t /*capacity*/) -> size_t {
      ThrowAbstract(&stream, "read", stream.is_text ? 4 : 1);
    },
    .available = [](Stream& /*stream*/) -> size_t { return 0; },
    .write = [](Stream& stream,
                TextView /*units*/) { ThrowAbstract(&stream, "write", stream.is_text ? 4 : 2); },
    .ignores_close = true,
    .writes_singly = true};

void StartStream(Stream& stream, const StreamOperations& operations, Value inner) {
  stream.operations = &operations;
  stream.inner = inner;
  stream.is_text = IsSubtype(stream.type, &kReaderType) || IsSubtype(stream.type, &kWriterType);
  if (!inner.IsNil()) {
    stream.depth = std::min<uint8_t>(inner.As<Stream>()->depth + 1, kDeepChain);
    stream.calls_back = IsSubclassInstance(inner) || inner.As<Stream>()->calls_back;
  }
  if (!stream.calls_back) return stream.guard.Adopt();
  // A subclass's methods may use any stream that wraps it, from any thread. One that has a buffer
  // cannot be entered again in the middle of a call.
  static constexpr pthread_mutex_t kReentrant = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  static constexpr pthread_mutex_t kRefusingReentry = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  stream.mutex.native = operations.pass_on != nullptr ? kReentrant : kRefusingReentry;
}

void StreamLock::LockMutex(Stream& stream) {
  if (pthread_mutex_lock(&stream.mutex.native) == EDEADLK) {
    ThrowNew(kIllegalStateExceptionType, "A %s was used by the stream that it wraps",
             stream.type->name);
  }
  stream.guard.ShutOutMaker();
}

bool IsStream(Value object) {
  return IsInstance(object, kWriterType) || IsInstance(object, kReaderType) ||
         IsInstance(object, kOutputStreamType) || IsInstance(object, kInputStreamType);
}

size_t ReadDirectly(Value self, void* units, size_t capacity) {
  const OpenStream open(self);
  Stream& stream = *self.As<Stream>();
  return capacity == 0 ? 0 : stream.operations->read(stream, units, capacity);
}

size_t ReadUnits(Value self, void* units, size_t capacity) {
  if (IsSubclassInstance(self)) return ReadFromSubclass(self, units, capacity);
  return ReadDirectly(self, units, capacity);
}

[[gnu::noinline]] int64_t ReadUnitSlowly(Value self) {
  KILN_PREFER_OWN(ToInt, "read");
  const Stream& stream = *self.As<Stream>();
  const auto read = IsAbstract(stream) && stream.is_text ? ReadUnits : ReadDirectly;
  char16_t unit = 0;  // a byte lands in its low half on both targets
  return read(self, &unit, 1) == 0 ? -1 : unit;
}

int64_t StreamAvailable(Value self) {
  Stream& stream = *self.As<Stream>();
  if (stream.is_text) {
    KILN_PREFER_OWN(ToBoolean, "ready");
  } else {
    KILN_PREFER_OWN(ToInt, "available");
  }
  const OpenStream open(self);
  const size_t count = stream.operations->available(stream);
  return count < INT32_MAX ? count : INT32_MAX;
}

void WriteDirectly(Value self, TextView units, WriteForm form) {
  const OpenStream open(self);
  Stream& stream = *self.As<Stream>();
  if (stream.operations->write == nullptr) return stream.operations->pass_on(stream, units, form);
  stream.operations->write(stream, units);
}

void WriteUnits(Value self, TextView units, WriteForm form) {
  if (IsSubclassInstance(self)) return WriteToSubclass(self, units, form);
  WriteDirectly(self, units, AsRange(form));
}

void FlushDirectly(Value self) {
  Stream& stream = *self.As<Stream>();
  // Of the closed streams, only the JVM's writers with a buffer refuse a flush.
  if (!FlushIfOpen(stream) && stream.is_text && stream.operations->drain != nullptr) {
    ThrowNew(kIOExceptionType, "Stream closed");
  }
}

// `flush` and `close` are abstract in the character streams, and do nothing in the byte streams.
void StreamFlush(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "flush");
  const Stream& stream = *self.As<Stream>();
  if (IsAbstract(stream) && stream.is_text) ThrowAbstract(self, "flush", 1);
  FlushDirectly(self);
}

void StreamClose(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "close");
  Stream& stream = *self.As<Stream>();
  if (IsAbstract(stream) && stream.is_text) ThrowAbstract(self, "close", 1);
  try {
    FlushBeforeClosing(stream);
  } catch (const Thrown&) {
    CloseDirectly(stream);
    throw;
  }
  CloseDirectly(stream);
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
  if (bytes.size() > INT32_MAX) return NewArray(kByteArrayType, bytes.size());  // which throws
  // NewArray would clear what is about to be written.
  const bool is_short = ShortText::Fits(bytes);
  auto* array = static_cast<Array*>(
      AllocatePointerFree(sizeof(Array) + (is_short ? kBlockBytes : bytes.size())));
  *array = {{&kByteArrayType}, static_cast<int64_t>(bytes.size())};
  if (is_short) {
    ShortText(bytes).WriteTo(array->elements<uint8_t>());
  } else {
    bytes.CopyTo(array->elements<int8_t>(), false);
  }
  return array;
}

constinit const Type kReaderType = JvmClass({.name = "java.io.Reader", .is_extensible = true});
constinit const Type kWriterType = JvmClass({.name = "java.io.Writer", .is_extensible = true});
constinit const Type kInputStreamType =
    JvmClass({.name = "java.io.InputStream", .is_extensible = true});
constinit const Type kOutputStreamType =
    JvmClass({.name = "java.io.OutputStream", .is_extensible = true});

}  // namespace kiln
