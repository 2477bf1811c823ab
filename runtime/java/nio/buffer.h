// The representation that all the buffers of java.nio share.
#pragma once

#include <cstring>
#include <utility>

#include "runtime/core/subclass.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

extern const Type kBufferType, kByteBufferType, kHeapByteBufferType, kDirectByteBufferType;
extern const Type kReadOnlyByteBufferType, kReadOnlyDirectByteBufferType;
extern const Type kCharBufferType, kHeapCharBufferType;
extern const Type kBufferOverflowType, kBufferUnderflowType, kReadOnlyBufferType;

// X(Name, Java's type, the type of its bits, its C++ type, the type of a member's value)
#define KILN_WIDE_ELEMENTS(X)                 \
  X(Char, char, uint16_t, char16_t, char16_t) \
  X(Short, short, uint16_t, int16_t, int64_t) \
  X(Int, int, uint32_t, int32_t, int64_t)     \
  X(Long, long, uint64_t, int64_t, int64_t)   \
  X(Float, float, uint32_t, float, double)    \
  X(Double, double, uint64_t, double, double)

enum class Element : uint8_t { kByte, kChar, kShort, kInt, kLong, kFloat, kDouble };

struct Buffer : Extensible {
  static constexpr int64_t kNoMark = -1;

  Value owner;  // the array or the file mapping that `start` points into
  char* start;  // the first element
  int64_t capacity;
  int64_t limit;
  int64_t position;
  int64_t mark;
  const volatile bool* has_faulted;  // of the file mapping, or null
  Element element;
  uint8_t element_bytes;
  bool is_little_endian;
  bool is_read_only;
  bool is_direct;

  int64_t remaining() const { return limit - position; }
};

// Those of CharBuffer, which is Appendable but neither a builder nor a stream.
struct AppendableSlots : Slots {
  void (*append)(Value self, TextView text);
};

// Throws unless `self` is a Buffer.
KILN_INLINE Buffer& BufferOf(Value self) {
  const bool is_usual = self.Is(kHeapByteBufferType) || self.Is(kDirectByteBufferType) ||
                        self.Is(kHeapCharBufferType) ||
                        (self.IsObject() && self.object->type->superclass == &kBufferType);
  return *(KILN_LIKELY(is_usual) ? self : CheckReceiver(self, kBufferType)).As<Buffer>();
}

[[noreturn, gnu::cold]] void ThrowWithoutMessage(const Type& exception);
[[noreturn, gnu::cold]] void ThrowMappingFault();

KILN_INLINE Buffer& Writable(Buffer& buffer) {
  if (KILN_UNLIKELY(buffer.is_read_only)) ThrowWithoutMessage(kReadOnlyBufferType);
  return buffer;
}

// Threads that share a buffer may leave its numbers at odds, so this alone guards the memory.
KILN_INLINE void CheckElements(const Buffer& buffer, int64_t index, int64_t count) {
  if (KILN_UNLIKELY(index < 0 || count < 0 || index + count > buffer.limit)) {
    ThrowWithoutMessage(kIndexOutOfBoundsExceptionType);
  }
}
KILN_INLINE char* ElementsAt(const Buffer& buffer, int64_t index, int64_t count) {
  CheckElements(buffer, index, count);
  return buffer.start + index * buffer.element_bytes;
}

// Follows each access, since a mapped file may have been cut short. See mapped_byte_buffer.cc.
KILN_INLINE void CheckMapping(const Buffer& buffer) {
  if (KILN_LIKELY(buffer.has_faulted == nullptr)) return;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (*buffer.has_faulted) ThrowMappingFault();
}

// Moves the position past `count` elements, and returns where they are.
KILN_INLINE int64_t Advance(Buffer& buffer, int64_t count, const Type& exception) {
  if (KILN_UNLIKELY(count > buffer.remaining())) ThrowWithoutMessage(exception);
  return std::exchange(buffer.position, buffer.position + count);
}
KILN_INLINE int64_t NextToRead(Buffer& buffer, int64_t count) {
  return Advance(buffer, count, kBufferUnderflowType);
}
KILN_INLINE int64_t NextToWrite(Buffer& buffer, int64_t count) {
  return Advance(Writable(buffer), count, kBufferOverflowType);
}

// Both targets are little-endian.
template <typename Bits>
KILN_INLINE Bits InOrderOf(const Buffer& buffer, Bits bits) {
  if (sizeof bits == 1 || buffer.is_little_endian) return bits;
  if (sizeof bits == 2) return __builtin_bswap16(bits);
  return sizeof bits == 4 ? __builtin_bswap32(bits) : __builtin_bswap64(bits);
}

// The number that begins at an index of a buffer whose elements have `kElementBytes`.
template <typename Stored, typename Bits, size_t kElementBytes = sizeof(Bits)>
KILN_INLINE Stored LoadNumber(const Buffer& buffer, int64_t index) {
  CheckElements(buffer, index, sizeof(Bits) / kElementBytes);
  Bits bits;
  std::memcpy(&bits, buffer.start + index * kElementBytes, sizeof bits);
  CheckMapping(buffer);
  const auto number = __builtin_bit_cast(Stored, InOrderOf(buffer, bits));
  if constexpr (std::is_floating_point_v<Stored>) return CanonicalDouble(number);
  return number;
}
template <typename Stored, typename Bits, size_t kElementBytes = sizeof(Bits)>
KILN_INLINE void StoreNumber(Buffer& buffer, int64_t index, Stored number) {
  CheckElements(Writable(buffer), index, sizeof(Bits) / kElementBytes);
  const Bits bits = InOrderOf(buffer, __builtin_bit_cast(Bits, number));
  std::memcpy(buffer.start + index * kElementBytes, &bits, sizeof bits);
  CheckMapping(buffer);
}

// A buffer of this class over a whole array of numbers or characters.
Buffer& NewBuffer(const Type& type, Value array);
// A new buffer of this class, whose elements are the remaining bytes of `bytes`.
Value ViewOfBytes(const Type& type, Value bytes, Element element);
// Throws IllegalArgumentException if `capacity` is negative.
Value NewBufferArray(const Type& array_type, int64_t capacity);
Value ByteBufferWrap(Value array);
Value CharBufferWrap(Value array);

Value ByteOrderBig();
// The members of the same names, for any buffer.
Value BufferNarrowTo(Value self, int64_t offset, int64_t length);
Value BufferSetPosition(Value self, int64_t position);
Value BufferSetLimit(Value self, int64_t limit);
Value BufferMark(Value self);
Value BufferReset(Value self);
Value BufferRewind(Value self);
Value BufferFlip(Value self);
Value BufferClear(Value self);
Value BufferCompact(Value self);
Value BufferDuplicate(Value self);
Value BufferAsReadOnly(Value self);
Value BufferSlice(Value self);
Value BufferSliceAt(Value self, int64_t index, int64_t length);
Value BufferArray(Value self);
Value BufferOrder(Value self);
int64_t BufferRemaining(Value self);
Value BufferGetArray(Value self, Value array);
Value BufferGetRange(Value self, Value array, int64_t offset, int64_t length);
Value BufferGetArrayAt(Value self, int64_t index, Value array);
Value BufferGetRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length);
Value BufferPutArray(Value self, Value array);
Value BufferPutRange(Value self, Value array, int64_t offset, int64_t length);
Value BufferPutArrayAt(Value self, int64_t index, Value array);
Value BufferPutRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length);
Value BufferPutBuffer(Value self, Value source);
Value BufferPutBufferAt(Value self, int64_t index, Value source, int64_t offset, int64_t length);
int64_t BufferMismatch(Value self, Value other);
Value BufferToString(Value self);
bool BufferEquals(Value self, Value other);
int64_t BufferHashCode(Value self);
int64_t BufferCompare(Value self, Value other);

inline constexpr Slots kBufferSlots{.to_string = BufferToString,
                                    .equals = BufferEquals,
                                    .hash_code = BufferHashCode,
                                    .compare_to = BufferCompare};

}  // namespace kiln

// The members that each class of buffer declares again, with itself as the result.
#define KILN_CHAINED_BUFFER_MEMBERS(Class)                        \
  KILN_MEMBER(Class " position(int)", BufferSetPosition, kInert), \
      KILN_MEMBER(Class " limit(int)", BufferSetLimit, kInert),   \
      KILN_MEMBER(Class " mark()", BufferMark, kInert),           \
      KILN_MEMBER(Class " reset()", BufferReset, kInert),         \
      KILN_MEMBER(Class " rewind()", BufferRewind, kInert),       \
      KILN_MEMBER(Class " flip()", BufferFlip, kInert),           \
      KILN_MEMBER(Class " clear()", BufferClear, kInert),         \
      KILN_MEMBER(Class " duplicate()", BufferDuplicate, kInert), \
      KILN_MEMBER(Class " slice()", BufferSlice, kInert),         \
      KILN_MEMBER(Class " slice(int, int)", BufferSliceAt, kInert)

// The other members that ByteBuffer and CharBuffer have alike.
#define KILN_BULK_BUFFER_MEMBERS(Class, array)                                       \
  KILN_MEMBER(array " array()", BufferArray, kInert),                                \
      KILN_MEMBER("ByteOrder order()", BufferOrder, kInert),                         \
      KILN_MEMBER(Class " compact()", BufferCompact, kInert),                        \
      KILN_MEMBER(Class " asReadOnlyBuffer()", BufferAsReadOnly, kInert),            \
      KILN_MEMBER("int mismatch(" Class ")", BufferMismatch, kInert),                \
      KILN_MEMBER(Class " get(" array ")", BufferGetArray, kInert),                  \
      KILN_MEMBER(Class " get(" array ", int, int)", BufferGetRange, kInert),        \
      KILN_MEMBER(Class " get(int, " array ")", BufferGetArrayAt, kInert),           \
      KILN_MEMBER(Class " get(int, " array ", int, int)", BufferGetRangeAt, kInert), \
      KILN_MEMBER(Class " put(" array ")", BufferPutArray, kInert),                  \
      KILN_MEMBER(Class " put(" array ", int, int)", BufferPutRange, kInert),        \
      KILN_MEMBER(Class " put(int, " array ")", BufferPutArrayAt, kInert),           \
      KILN_MEMBER(Class " put(int, " array ", int, int)", BufferPutRangeAt, kInert), \
      KILN_MEMBER(Class " put(" Class ")", BufferPutBuffer, kInert),                 \
      KILN_MEMBER(Class " put(int, " Class ", int, int)", BufferPutBufferAt, kInert)
