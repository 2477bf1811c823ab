// java.nio.ByteBuffer.
#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/nio/buffer.h"

namespace kiln {

Value ByteBufferWrap(Value array) {
  ByteArrayLength(array);
  return Published(&NewBuffer(kHeapByteBufferType, array));
}
Value ByteBufferWrapRange(Value array, int64_t offset, int64_t length) {
  return BufferNarrowTo(ByteBufferWrap(array), offset, length);
}
Value ByteBufferAllocate(int64_t capacity) {
  return ByteBufferWrap(NewBufferArray(kByteArrayType, capacity));
}
// Cells never move, so a direct buffer is an array too.
Value ByteBufferAllocateDirect(int64_t capacity) {
  Buffer& buffer = NewBuffer(kDirectByteBufferType, NewBufferArray(kByteArrayType, capacity));
  buffer.is_direct = true;
  return Published(&buffer);
}

Value ByteBufferSetOrder(Value self, Value order) {
  BufferOf(self).is_little_endian = order != ByteOrderBig();
  return self;
}

int64_t ByteBufferAlignmentOffset(Value self, int64_t index, int64_t unit) {
  if (index < 0) ThrowNew(kIllegalArgumentExceptionType, "Index less than zero: %ld", index);
  if (unit < 1 || (unit & (unit - 1)) != 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Unit size not a power of two: %ld", unit);
  }
  if (unit > 1 && !BufferOf(self).is_direct) {
    ThrowNew(kUnsupportedOperationExceptionType,
             "Unit size unsupported for non-direct buffers: %ld", unit);
  }
  return (reinterpret_cast<intptr_t>(BufferOf(self).start) + index) & (unit - 1);
}
Value ByteBufferAlignedSlice(Value self, int64_t unit) {
  const Buffer buffer = BufferOf(self);
  const int64_t start =
      buffer.position + (-ByteBufferAlignmentOffset(self, buffer.position, unit) & (unit - 1));
  const int64_t end = buffer.limit - ByteBufferAlignmentOffset(self, buffer.limit, unit);
  return start > end ? BufferSliceAt(self, buffer.position, 0)
                     : BufferSliceAt(self, start, end - start);
}

#define KILN_BYTES_AS(X) X(, byte, uint8_t, int8_t, int64_t) KILN_WIDE_ELEMENTS(X)

#define KILN_DEFINE_ACCESS(Name, java, Bits, Stored, Unboxed)                            \
  Unboxed ByteBufferGet##Name##At(Value self, int64_t index) {                           \
    return LoadNumber<Stored, Bits, 1>(*self.As<Buffer>(), index);                       \
  }                                                                                      \
  Unboxed ByteBufferGet##Name(Value self) {                                              \
    Buffer& buffer = *self.As<Buffer>();                                                 \
    return LoadNumber<Stored, Bits, 1>(buffer, NextToRead(buffer, sizeof(Bits)));        \
  }                                                                                      \
  Value ByteBufferPut##Name##At(Value self, int64_t index, Unboxed value) {              \
    StoreNumber<Stored, Bits, 1>(*self.As<Buffer>(), index, static_cast<Stored>(value)); \
    return self;                                                                         \
  }                                                                                      \
  Value ByteBufferPut##Name(Value self, Unboxed value) {                                 \
    Buffer& buffer = *self.As<Buffer>();                                                 \
    StoreNumber<Stored, Bits, 1>(buffer, NextToWrite(buffer, sizeof(Bits)),              \
                                 static_cast<Stored>(value));                            \
    return self;                                                                         \
  }
KILN_BYTES_AS(KILN_DEFINE_ACCESS)
#undef KILN_DEFINE_ACCESS

namespace {

#define KILN_ACCESS_MEMBERS(Name, java, ...)                                          \
  KILN_MEMBER(#java " get" #Name "()", ByteBufferGet##Name, kInert),                  \
      KILN_MEMBER(#java " get" #Name "(int)", ByteBufferGet##Name##At, kInert),       \
      KILN_MEMBER("ByteBuffer put" #Name "(" #java ")", ByteBufferPut##Name, kInert), \
      KILN_MEMBER("ByteBuffer put" #Name "(int, " #java ")", ByteBufferPut##Name##At, kInert),
constexpr Member kMembers[] = {
    KILN_CHAINED_BUFFER_MEMBERS("ByteBuffer"),
    KILN_BULK_BUFFER_MEMBERS("ByteBuffer", "byte[]"),
    KILN_MEMBER("static ByteBuffer allocate(int)", ByteBufferAllocate, kInert),
    KILN_MEMBER("static ByteBuffer allocateDirect(int)", ByteBufferAllocateDirect, kInert),
    KILN_MEMBER("static ByteBuffer wrap(byte[])", ByteBufferWrap, kInert),
    KILN_MEMBER("static ByteBuffer wrap(byte[], int, int)", ByteBufferWrapRange, kInert),
    KILN_MEMBER("ByteBuffer order(ByteOrder)", ByteBufferSetOrder, kInert),
    KILN_MEMBER("int alignmentOffset(int, int)", ByteBufferAlignmentOffset, kInert),
    KILN_MEMBER("ByteBuffer alignedSlice(int)", ByteBufferAlignedSlice, kInert),
    KILN_BYTES_AS(KILN_ACCESS_MEMBERS)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kByteBufferType, kMembers), KILN_CLASS(kHeapByteBufferType),
    KILN_CLASS(kReadOnlyByteBufferType), KILN_CLASS(kDirectByteBufferType),
    KILN_CLASS(kReadOnlyDirectByteBufferType)};

}  // namespace

constinit const Type kByteBufferType =
    JvmClass({.name = "java.nio.ByteBuffer", .slots = &kBufferSlots});
constinit const Type kHeapByteBufferType =
    JvmClass({.name = "java.nio.HeapByteBuffer", .slots = &kBufferSlots});
constinit const Type kReadOnlyByteBufferType =
    JvmClass({.name = "java.nio.HeapByteBufferR", .slots = &kBufferSlots});
constinit const Type kMappedByteBufferType = JvmClass({.name = "java.nio.MappedByteBuffer"});
constinit const Type kDirectByteBufferType =
    JvmClass({.name = "java.nio.DirectByteBuffer", .slots = &kBufferSlots});
constinit const Type kReadOnlyDirectByteBufferType =
    JvmClass({.name = "java.nio.DirectByteBufferR", .slots = &kBufferSlots});

KILN_MODULE(ByteBuffers, kClasses);

}  // namespace kiln
