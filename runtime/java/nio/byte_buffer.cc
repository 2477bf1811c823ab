// java.nio.ByteBuffer and ByteOrder, and as much of CharBuffer as Charset.decode needs.
#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

extern const Type kBufferType, kByteBufferType, kHeapByteBufferType, kReadOnlyByteBufferType;
extern const Type kDirectByteBufferType, kReadOnlyDirectByteBufferType;
extern const Type kByteOrderType, kCharBufferType, kHeapCharBufferType;
extern const Type kBufferOverflowType, kBufferUnderflowType, kInvalidMarkType, kReadOnlyBufferType;

namespace {

constexpr int64_t kNoMark = -1;

struct Buffer : Object {
  Value array;
  int64_t offset;  // of the buffer's first byte in the array
  int64_t capacity;
  int64_t limit;
  int64_t position = 0;
  int64_t mark = kNoMark;
  bool is_little_endian = false;

  int64_t remaining() const { return limit - position; }
  bool is_read_only() const {
    return type == &kReadOnlyByteBufferType || type == &kReadOnlyDirectByteBufferType;
  }
  // A direct buffer has an array too, which it does not show.
  bool is_direct() const { return IsSubtype(type, &kDirectByteBufferType); }
  int8_t* bytes() const { return array.As<Array>()->elements<int8_t>() + offset; }
};

// An object that is only its text: a ByteOrder or a CharBuffer.
struct Text : Object {
  Value string;
};

KILN_INLINE Buffer& BufferOf(Value self) {
  const bool is_usual = self.Is(kHeapByteBufferType) || self.Is(kDirectByteBufferType);
  return *(KILN_LIKELY(is_usual) ? self : CheckReceiver(self, kByteBufferType)).As<Buffer>();
}

[[noreturn]] void Fail(const Type& exception) { Throw(NewThrowable(exception, kNil)); }

KILN_INLINE Buffer& Writable(Value self) {
  if (BufferOf(self).is_read_only()) Fail(kReadOnlyBufferType);
  return BufferOf(self);
}

const Buffer& WithArray(Value self) {
  if (BufferOf(self).is_direct()) Fail(kUnsupportedOperationExceptionType);
  return Writable(self);
}

// Threads that share a buffer may leave its numbers at odds, so this alone guards the memory.
KILN_INLINE int8_t* At(const Buffer& buffer, int64_t index, int64_t size) {
  if (KILN_UNLIKELY(index < 0 || size < 0 || index + size > buffer.limit)) {
    CheckTextRange(index, index + size, buffer.limit, kIndexOutOfBoundsExceptionType);
  }
  return buffer.bytes() + index;
}

// Moves the position past `size` bytes, and returns where they are.
int64_t Advance(Buffer& buffer, int64_t size, const Type& exception) {
  if (size > buffer.remaining()) Fail(exception);
  return std::exchange(buffer.position, buffer.position + size);
}

// Both targets are little-endian.
KILN_INLINE uint64_t ReadBits(Value self, int64_t index, int64_t size) {
  uint64_t bits = 0;
  std::memcpy(&bits, At(BufferOf(self), index, size), size);
  return BufferOf(self).is_little_endian ? bits : __builtin_bswap64(bits) >> (64 - 8 * size);
}

KILN_INLINE Value WriteBits(Value self, int64_t index, int64_t size, uint64_t bits) {
  if (!Writable(self).is_little_endian) bits = __builtin_bswap64(bits) >> (64 - 8 * size);
  std::memcpy(At(BufferOf(self), index, size), &bits, size);
  return self;
}

KILN_INLINE int64_t NextToRead(Value self, int64_t size) {
  return Advance(BufferOf(self), size, kBufferUnderflowType);
}
KILN_INLINE int64_t NextToWrite(Value self, int64_t size) {
  return Advance(Writable(self), size, kBufferOverflowType);
}

std::string_view Rest(Value self) {
  const Buffer buffer = BufferOf(self);
  return {reinterpret_cast<const char*>(At(buffer, buffer.position, buffer.remaining())),
          static_cast<size_t>(buffer.remaining())};
}

Value ByteOrder(bool is_little_endian) {
  static constinit StaticString big("BIG_ENDIAN");
  static constinit StaticString little("LITTLE_ENDIAN");
  static constinit const Text kOrders[] = {{{&kByteOrderType}, &big}, {{&kByteOrderType}, &little}};
  return &kOrders[is_little_endian ? 1 : 0];
}

}  // namespace

Value ByteOrderBig() { return ByteOrder(false); }
Value ByteOrderLittle() { return ByteOrder(true); }

Value BufferWrapRange(Value array, int64_t offset, int64_t length) {
  const int64_t capacity = ByteArrayLength(array);
  ArrayUnits(array, offset, length);
  return GcNew<Buffer>(Object{&kHeapByteBufferType}, array, 0, capacity, offset + length, offset);
}
Value BufferWrap(Value array) { return BufferWrapRange(array, 0, ByteArrayLength(array)); }
Value BufferAllocate(int64_t capacity) {
  if (capacity < 0) ThrowNew(kIllegalArgumentExceptionType, "capacity < 0: (%ld < 0)", capacity);
  return BufferWrap(NewArray(kByteArrayType, capacity));
}
Value BufferAllocateDirect(int64_t capacity) {
  const Value buffer = BufferAllocate(capacity);
  buffer.As<Buffer>()->type = &kDirectByteBufferType;
  return buffer;
}

int64_t BufferCapacity(Value self) { return BufferOf(self).capacity; }
int64_t BufferLimit(Value self) { return BufferOf(self).limit; }
int64_t BufferPosition(Value self) { return BufferOf(self).position; }
int64_t BufferRemaining(Value self) { return BufferOf(self).remaining(); }
bool BufferHasRemaining(Value self) { return BufferRemaining(self) > 0; }
bool BufferIsReadOnly(Value self) { return BufferOf(self).is_read_only(); }
bool BufferIsDirect(Value self) { return BufferOf(self).is_direct(); }
bool BufferHasArray(Value self) { return !BufferIsReadOnly(self) && !BufferIsDirect(self); }
Value BufferArray(Value self) { return WithArray(self).array; }
int64_t BufferArrayOffset(Value self) { return WithArray(self).offset; }
Value BufferOrder(Value self) { return ByteOrder(BufferOf(self).is_little_endian); }
Value BufferSetOrder(Value self, Value order) {
  BufferOf(self).is_little_endian = order != ByteOrderBig();
  return self;
}

Value BufferSetPosition(Value self, int64_t position) {
  Buffer& buffer = BufferOf(self);
  if (position < 0 || position > buffer.limit) {
    ThrowNew(kIllegalArgumentExceptionType, "The position %ld is not within the limit %ld",
             position, buffer.limit);
  }
  if (buffer.mark > position) buffer.mark = kNoMark;
  buffer.position = position;
  return self;
}
Value BufferSetLimit(Value self, int64_t limit) {
  Buffer& buffer = BufferOf(self);
  if (limit < 0 || limit > buffer.capacity) {
    ThrowNew(kIllegalArgumentExceptionType, "The limit %ld is not within the capacity %ld", limit,
             buffer.capacity);
  }
  buffer.limit = limit;
  return BufferSetPosition(self, std::min(buffer.position, limit));
}
Value BufferMark(Value self) {
  BufferOf(self).mark = BufferPosition(self);
  return self;
}
Value BufferReset(Value self) {
  if (BufferOf(self).mark == kNoMark) Fail(kInvalidMarkType);
  return BufferSetPosition(self, BufferOf(self).mark);
}
Value BufferRewind(Value self) {
  BufferOf(self).mark = kNoMark;
  return BufferSetPosition(self, 0);
}
Value BufferFlip(Value self) { return BufferRewind(BufferSetLimit(self, BufferPosition(self))); }
Value BufferClear(Value self) { return BufferRewind(BufferSetLimit(self, BufferCapacity(self))); }
Value BufferCompact(Value self) {
  const std::string_view rest = Rest(self);
  std::memmove(Writable(self).bytes(), rest.data(), rest.size());
  return BufferSetPosition(BufferClear(self), std::ssize(rest));
}

// As in the JDK, a new view is big-endian.
Value BufferDuplicate(Value self) {
  return BufferSetOrder(GcNew<Buffer>(BufferOf(self)), ByteOrderBig());
}
Value BufferAsReadOnly(Value self) {
  const Value copy = BufferDuplicate(self);
  copy.As<Buffer>()->type =
      BufferIsDirect(self) ? &kReadOnlyDirectByteBufferType : &kReadOnlyByteBufferType;
  return copy;
}
Value BufferSliceAt(Value self, int64_t index, int64_t length) {
  const Buffer& buffer = BufferOf(self);
  At(buffer, index, length);
  return GcNew<Buffer>(Object{buffer.type}, buffer.array, buffer.offset + index, length, length);
}
Value BufferSlice(Value self) {
  return BufferSliceAt(self, BufferPosition(self), BufferRemaining(self));
}

// X(Name, Java's type, the type of its bits, its C++ type, the type of a member's value)
#define KILN_BUFFER_TYPES(X)                  \
  X(, byte, uint8_t, int8_t, int64_t)         \
  X(Char, char, uint16_t, char16_t, char16_t) \
  X(Short, short, uint16_t, int16_t, int64_t) \
  X(Int, int, uint32_t, int32_t, int64_t)     \
  X(Long, long, uint64_t, int64_t, int64_t)   \
  X(Float, float, uint32_t, float, double)    \
  X(Double, double, uint64_t, double, double)

template <typename Number>
static Number WithoutPayload(Number number) {
  if constexpr (std::is_floating_point_v<Number>) return CanonicalDouble(number);
  return number;
}

#define KILN_DEFINE_ACCESS(Name, java, Bits, Stored, Unboxed)                                \
  Unboxed BufferGet##Name##At(Value self, int64_t index) {                                   \
    return WithoutPayload(                                                                   \
        __builtin_bit_cast(Stored, static_cast<Bits>(ReadBits(self, index, sizeof(Bits))))); \
  }                                                                                          \
  Unboxed BufferGet##Name(Value self) {                                                      \
    return BufferGet##Name##At(self, NextToRead(self, sizeof(Bits)));                        \
  }                                                                                          \
  Value BufferPut##Name##At(Value self, int64_t index, Unboxed value) {                      \
    return WriteBits(self, index, sizeof(Bits),                                              \
                     __builtin_bit_cast(Bits, static_cast<Stored>(value)));                  \
  }                                                                                          \
  Value BufferPut##Name(Value self, Unboxed value) {                                         \
    return BufferPut##Name##At(self, NextToWrite(self, sizeof(Bits)), value);                \
  }
KILN_BUFFER_TYPES(KILN_DEFINE_ACCESS)
#undef KILN_DEFINE_ACCESS

Value BufferGetRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length) {
  std::memmove(const_cast<uint8_t*>(ArrayUnits(array, offset, length).narrow()),
               At(BufferOf(self), index, length), length);
  return self;
}
Value BufferGetArrayAt(Value self, int64_t index, Value array) {
  return BufferGetRangeAt(self, index, array, 0, ByteArrayLength(array));
}
Value BufferGetRange(Value self, Value array, int64_t offset, int64_t length) {
  ArrayUnits(array, offset, length);
  return BufferGetRangeAt(self, NextToRead(self, length), array, offset, length);
}
Value BufferGetArray(Value self, Value array) {
  return BufferGetRange(self, array, 0, ByteArrayLength(array));
}

Value BufferPutRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length) {
  std::memmove(At(Writable(self), index, length), ArrayUnits(array, offset, length).narrow(),
               length);
  return self;
}
Value BufferPutArrayAt(Value self, int64_t index, Value array) {
  return BufferPutRangeAt(self, index, array, 0, ByteArrayLength(array));
}
Value BufferPutRange(Value self, Value array, int64_t offset, int64_t length) {
  ArrayUnits(array, offset, length);
  return BufferPutRangeAt(self, NextToWrite(self, length), array, offset, length);
}
Value BufferPutArray(Value self, Value array) {
  return BufferPutRange(self, array, 0, ByteArrayLength(array));
}
Value BufferPutBuffer(Value self, Value other) {
  if (self == other) ThrowNew(kIllegalArgumentExceptionType, "The source buffer is this buffer");
  Buffer& source = BufferOf(other);
  BufferPutRange(self, source.array, source.offset + source.position, source.remaining());
  source.position = source.limit;
  return self;
}

int64_t BufferMismatch(Value self, Value other) {
  const std::string_view own = Rest(self);
  const std::string_view others = Rest(other);
  return own == others ? -1
                       : std::mismatch(own.begin(), own.end(), others.begin(), others.end()).first -
                             own.begin();
}

Value CharsetEncode(Value self, Value string) { return BufferWrap(EncodeToArray(string, self)); }
Value CharsetDecode(Value self, Value buffer) {
  const Value text = DecodeBytes(Rest(buffer), self);
  BufferSetPosition(buffer, BufferLimit(buffer));
  return GcNew<Text>(Object{&kHeapCharBufferType}, text);
}

namespace {

Value TextOf(Value self) { return self.As<Text>()->string; }

template <typename Unit>
int64_t HashBackwards(TextView units) {
  uint32_t hash = 1;
  for (size_t i = units.size(); i-- > 0;) hash = 31 * hash + static_cast<Unit>(units[i]);
  return static_cast<int32_t>(hash);
}

constexpr Slots kBufferSlots{
    .to_string =
        [](Value self) {
          const Buffer& buffer = BufferOf(self);
          return NewString(std::string(buffer.type->name) +
                           "[pos=" + std::to_string(buffer.position) +
                           " lim=" + std::to_string(buffer.limit) +
                           " cap=" + std::to_string(buffer.capacity) + "]");
        },
    .equals =
        [](Value self, Value other) {
          return IsInstance(other, kByteBufferType) && Rest(self) == Rest(other);
        },
    .hash_code = [](Value self) { return HashBackwards<int8_t>(Rest(self)); },
    .compare_to = [](Value self, Value other) -> int64_t {
      const int64_t at = BufferMismatch(self, other);
      const int64_t longer = BufferRemaining(self) - BufferRemaining(other);
      if (at < 0 || at == std::min(BufferRemaining(self), BufferRemaining(other))) return longer;
      return BufferGetAt(self, BufferPosition(self) + at) -
             BufferGetAt(other, BufferPosition(other) + at);
    }};
constexpr Slots kOrderSlots{.to_string = TextOf};
constexpr Slots kCharBufferSlots{
    .to_string = TextOf,
    .equals =
        [](Value self, Value other) {
          return other.Is(kHeapCharBufferType) && StringsEqual(TextOf(self), TextOf(other));
        },
    .hash_code = [](Value self) { return HashBackwards<char16_t>(ViewOf(TextOf(self))); },
    .compare_to =
        [](Value self, Value other) {
          return CompareStrings(TextOf(self), TextOf(CheckReceiver(other, kCharBufferType)));
        },
    .length = [](Value self) { return StringLength(TextOf(self)); },
    .char_at = [](Value self, int64_t index) { return StringCharAt(TextOf(self), index); },
    .sub_sequence = [](Value self, int64_t start,
                       int64_t end) { return Substring(TextOf(self), start, end); }};

// Older code hints these as Buffer's.
#define KILN_POSITION_MEMBERS(Class)                                                              \
  KILN_MEMBER(Class " position(int)", BufferSetPosition),                                         \
      KILN_MEMBER(Class " limit(int)", BufferSetLimit), KILN_MEMBER(Class " mark()", BufferMark), \
      KILN_MEMBER(Class " reset()", BufferReset), KILN_MEMBER(Class " rewind()", BufferRewind),   \
      KILN_MEMBER(Class " flip()", BufferFlip), KILN_MEMBER(Class " clear()", BufferClear)
constexpr Member kBufferMembers[] = {
    KILN_POSITION_MEMBERS("Buffer"),
    KILN_MEMBER("int capacity()", BufferCapacity),
    KILN_MEMBER("int limit()", BufferLimit),
    KILN_MEMBER("int position()", BufferPosition),
    KILN_MEMBER("int remaining()", BufferRemaining),
    KILN_MEMBER("boolean hasRemaining()", BufferHasRemaining),
    KILN_MEMBER("boolean isReadOnly()", BufferIsReadOnly),
    KILN_MEMBER("boolean isDirect()", BufferIsDirect),
    KILN_MEMBER("boolean hasArray()", BufferHasArray),
    KILN_MEMBER("int arrayOffset()", BufferArrayOffset),
};

#define KILN_ACCESS_MEMBERS(Name, java, ...)                              \
  KILN_MEMBER(#java " get" #Name "()", BufferGet##Name),                  \
      KILN_MEMBER(#java " get" #Name "(int)", BufferGet##Name##At),       \
      KILN_MEMBER("ByteBuffer put" #Name "(" #java ")", BufferPut##Name), \
      KILN_MEMBER("ByteBuffer put" #Name "(int, " #java ")", BufferPut##Name##At),
constexpr Member kByteBufferMembers[] = {
    KILN_POSITION_MEMBERS("ByteBuffer"),
    KILN_MEMBER("static ByteBuffer allocate(int)", BufferAllocate),
    KILN_MEMBER("static ByteBuffer allocateDirect(int)", BufferAllocateDirect),
    KILN_MEMBER("static ByteBuffer wrap(byte[])", BufferWrap),
    KILN_MEMBER("static ByteBuffer wrap(byte[], int, int)", BufferWrapRange),
    KILN_MEMBER("byte[] array()", BufferArray),
    KILN_MEMBER("ByteOrder order()", BufferOrder),
    KILN_MEMBER("ByteBuffer order(ByteOrder)", BufferSetOrder),
    KILN_MEMBER("ByteBuffer compact()", BufferCompact),
    KILN_MEMBER("ByteBuffer duplicate()", BufferDuplicate),
    KILN_MEMBER("ByteBuffer asReadOnlyBuffer()", BufferAsReadOnly),
    KILN_MEMBER("ByteBuffer slice()", BufferSlice),
    KILN_MEMBER("ByteBuffer slice(int, int)", BufferSliceAt),
    KILN_MEMBER("int mismatch(ByteBuffer)", BufferMismatch),
    KILN_MEMBER("ByteBuffer get(byte[])", BufferGetArray),
    KILN_MEMBER("ByteBuffer get(byte[], int, int)", BufferGetRange),
    KILN_MEMBER("ByteBuffer get(int, byte[])", BufferGetArrayAt),
    KILN_MEMBER("ByteBuffer get(int, byte[], int, int)", BufferGetRangeAt),
    KILN_MEMBER("ByteBuffer put(byte[])", BufferPutArray),
    KILN_MEMBER("ByteBuffer put(byte[], int, int)", BufferPutRange),
    KILN_MEMBER("ByteBuffer put(int, byte[])", BufferPutArrayAt),
    KILN_MEMBER("ByteBuffer put(int, byte[], int, int)", BufferPutRangeAt),
    KILN_MEMBER("ByteBuffer put(ByteBuffer)", BufferPutBuffer),
    KILN_BUFFER_TYPES(KILN_ACCESS_MEMBERS)};

constexpr Member kOrderMembers[] = {
    KILN_MEMBER("static ByteOrder BIG_ENDIAN", ByteOrderBig),
    KILN_MEMBER("static ByteOrder LITTLE_ENDIAN", ByteOrderLittle),
    KILN_MEMBER("static ByteOrder nativeOrder()", ByteOrderLittle),
};
constexpr Member kCharsetMembers[] = {KILN_MEMBER("ByteBuffer encode(String)", CharsetEncode),
                                      KILN_MEMBER("CharBuffer decode(ByteBuffer)", CharsetDecode)};

constexpr HostClass kClasses[] = {KILN_CLASS(kBufferType, kBufferMembers),
                                  KILN_CLASS(kByteBufferType, kByteBufferMembers),
                                  KILN_CLASS(kHeapByteBufferType),
                                  KILN_CLASS(kReadOnlyByteBufferType),
                                  KILN_CLASS(kByteOrderType, kOrderMembers),
                                  KILN_CLASS(kMappedByteBufferType),
                                  KILN_CLASS(kDirectByteBufferType),
                                  KILN_CLASS(kReadOnlyDirectByteBufferType),
                                  KILN_CLASS(kCharBufferType),
                                  KILN_CLASS(kHeapCharBufferType),
                                  KILN_CLASS(kCharsetType, kCharsetMembers),
                                  KILN_CLASS(kBufferOverflowType),
                                  KILN_CLASS(kBufferUnderflowType),
                                  KILN_CLASS(kInvalidMarkType),
                                  KILN_CLASS(kReadOnlyBufferType)};

constexpr Type ByteBufferType(const char* name, const Type& superclass) {
  return {
      .name = name, .superclass = &superclass, .interfaces = kComparable, .slots = &kBufferSlots};
}

}  // namespace

constinit const Type kBufferType{.name = "java.nio.Buffer"};
constinit const Type kByteBufferType = ByteBufferType("java.nio.ByteBuffer", kBufferType);
constinit const Type kHeapByteBufferType =
    ByteBufferType("java.nio.HeapByteBuffer", kByteBufferType);
constinit const Type kReadOnlyByteBufferType =
    ByteBufferType("java.nio.HeapByteBufferR", kHeapByteBufferType);
constinit const Type kMappedByteBufferType = JvmClass({.name = "java.nio.MappedByteBuffer"});
constinit const Type kDirectByteBufferType =
    JvmClass({.name = "java.nio.DirectByteBuffer", .slots = &kBufferSlots});
constinit const Type kReadOnlyDirectByteBufferType =
    JvmClass({.name = "java.nio.DirectByteBufferR", .slots = &kBufferSlots});
constinit const Type kByteOrderType{.name = "java.nio.ByteOrder", .slots = &kOrderSlots};
constinit const Type kCharBufferType{.name = "java.nio.CharBuffer",
                                     .interfaces = kCharSequence | kComparable};
constinit const Type kHeapCharBufferType{.name = "java.nio.HeapCharBuffer",
                                         .superclass = &kCharBufferType,
                                         .interfaces = kCharSequence | kComparable,
                                         .slots = &kCharBufferSlots};
constinit const Type kBufferOverflowType =
    PlainThrowableType("java.nio.BufferOverflowException", kRuntimeExceptionType);
constinit const Type kBufferUnderflowType =
    PlainThrowableType("java.nio.BufferUnderflowException", kRuntimeExceptionType);
constinit const Type kInvalidMarkType =
    PlainThrowableType("java.nio.InvalidMarkException", kIllegalStateExceptionType);
constinit const Type kReadOnlyBufferType =
    PlainThrowableType("java.nio.ReadOnlyBufferException", kUnsupportedOperationExceptionType);

KILN_MODULE(ByteBuffers, kClasses);

}  // namespace kiln
