// java.nio.Buffer and ByteOrder, what the buffers do alike whatever their elements, and the
// primitives of the buffers of numbers, which are written in Clojure.
#include "runtime/java/nio/buffer.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"

namespace kiln {

extern const Type kByteOrderType, kInvalidMarkType, kBuffersType;

namespace {

struct ElementFacts {
  const char* name;
  const Type* array_type;
  uint8_t bytes;
};

// In the order of Element.
constexpr ElementFacts kElements[] = {{"Byte", &kByteArrayType, 1},
#define KILN_FACTS(Name, java, Bits, ...) {#Name, &k##Name##ArrayType, sizeof(Bits)},
                                      KILN_WIDE_ELEMENTS(KILN_FACTS)
#undef KILN_FACTS
};

const ElementFacts& FactsOf(Element element) { return kElements[static_cast<int>(element)]; }

Element ElementOfArray(Value array) {
  for (const ElementFacts& facts : kElements) {
    if (array.Is(*facts.array_type)) return static_cast<Element>(&facts - kElements);
  }
  ThrowWrongType(array, kByteArrayType);
}

struct ByteOrder : Object {
  Value name;
};

Value ByteOrderOf(bool is_little_endian) {
  static constinit StaticString big("BIG_ENDIAN");
  static constinit StaticString little("LITTLE_ENDIAN");
  static constinit const ByteOrder kOrders[] = {{{&kByteOrderType}, &big},
                                                {{&kByteOrderType}, &little}};
  return &kOrders[is_little_endian ? 1 : 0];
}

// As in the JDK, a new ByteBuffer is big-endian whatever it was made from.
Buffer& CopyOf(const Buffer& buffer) {
  Buffer& copy = *New<Buffer>(*buffer.type);
  copy = buffer;
  if (copy.element == Element::kByte) copy.is_little_endian = false;
  return copy;
}

void Cover(Buffer& buffer, char* start, int64_t capacity) {
  buffer.start = start;
  buffer.capacity = buffer.limit = capacity;
  buffer.position = 0;
  buffer.mark = Buffer::kNoMark;
}

// Neither a direct buffer nor a view of bytes shows the array that it has.
bool OwnsArray(const Buffer& buffer) {
  return !buffer.is_direct && buffer.owner.Is(*FactsOf(buffer.element).array_type);
}

const Buffer& WithArray(Value self) {
  if (!OwnsArray(BufferOf(self))) ThrowWithoutMessage(kUnsupportedOperationExceptionType);
  return Writable(BufferOf(self));
}

KILN_INLINE Buffer& BufferOfElement(Value self, Element element) {
  Buffer& buffer = BufferOf(self);
  if (KILN_UNLIKELY(buffer.element != element)) {
    ThrowNew(kClassCastExceptionType, "%s is no %sBuffer", buffer.type->name,
             FactsOf(element).name);
  }
  return buffer;
}

KILN_INLINE char* RangeOfArray(const Buffer& buffer, Value array, int64_t offset, int64_t length) {
  Array* elements = Expect<Array>(array, *FactsOf(buffer.element).array_type);
  if (KILN_UNLIKELY(offset < 0 || length < 0 || offset + length > elements->length)) {
    ThrowNew(kIndexOutOfBoundsExceptionType, "Range [%ld, %ld + %ld) out of bounds for length %ld",
             offset, offset, length, elements->length);
  }
  return elements->elements<char>() + offset * buffer.element_bytes;
}

template <typename Bits>
void ReverseEach(const Buffer& big_endian, char* elements, int64_t count) {
  const Buffer order = big_endian;  // which the stores cannot change
  for (int64_t i = 0; i < count; ++i) {
    Bits bits;
    std::memcpy(&bits, elements + i * sizeof bits, sizeof bits);
    bits = InOrderOf(order, bits);
    std::memcpy(elements + i * sizeof bits, &bits, sizeof bits);
  }
}

// Copies elements into or out of `buffer`. The other side is in the machine's order.
KILN_INLINE void CopyElements(const Buffer& buffer, char* to, const char* from, int64_t count) {
  std::memmove(to, from, count * buffer.element_bytes);
  CheckMapping(buffer);
  if (buffer.element_bytes == 1 || buffer.is_little_endian) return;
  if (buffer.element_bytes == 2) ReverseEach<uint16_t>(buffer, to, count);
  if (buffer.element_bytes == 4) ReverseEach<uint32_t>(buffer, to, count);
  if (buffer.element_bytes == 8) ReverseEach<uint64_t>(buffer, to, count);
}

// Calls `action` with a function that gives the remaining elements of a buffer like this one.
template <typename Action>
int64_t WithLoader(const Buffer& like, Action action) {
#define KILN_CASE(Name, java, Bits, Stored, ...)                        \
  case Element::k##Name:                                                \
    return action([](const Buffer& buffer, int64_t index) {             \
      return LoadNumber<Stored, Bits>(buffer, buffer.position + index); \
    });
  switch (like.element) {
    KILN_CASE(Byte, byte, uint8_t, int8_t, int64_t)
    KILN_WIDE_ELEMENTS(KILN_CASE)
  }
#undef KILN_CASE
  __builtin_unreachable();
}

// What the JVM names the class that it would have made.
std::string RepresentationName(const Buffer& buffer) {
  if (buffer.element == Element::kByte) return buffer.type->name;
  const std::string stem =
      FactsOf(buffer.element).name + std::string("Buffer") + (buffer.is_read_only ? "R" : "");
  if (OwnsArray(buffer)) return "java.nio.Heap" + stem;
  if (buffer.is_direct) return "java.nio.Direct" + stem + (buffer.is_little_endian ? "U" : "S");
  return "java.nio.ByteBufferAs" + stem + (buffer.is_little_endian ? "L" : "B");
}

}  // namespace

void ThrowWithoutMessage(const Type& exception) { Throw(NewThrowable(exception, kNil)); }
void ThrowMappingFault() {
  ThrowNew(kVirtualMachineErrorType,
           "A mapped file was cut short, or could not be read or written");
}

Value ByteOrderBig() { return ByteOrderOf(false); }
Value ByteOrderLittle() { return ByteOrderOf(true); }

Buffer& NewBuffer(const Type& type, Value array) {
  const Element element = ElementOfArray(array);
  Buffer& buffer = *New<Buffer>(type);
  buffer.subclass_fields = kNil;
  buffer.owner = array;
  buffer.element = element;
  buffer.element_bytes = FactsOf(element).bytes;
  buffer.is_little_endian = element != Element::kByte;
  Cover(buffer, array.As<Array>()->elements<char>(), array.As<Array>()->length);
  return buffer;
}

Value NewBufferArray(const Type& array_type, int64_t capacity) {
  if (capacity < 0) ThrowNew(kIllegalArgumentExceptionType, "capacity < 0: (%ld < 0)", capacity);
  return NewArray(array_type, capacity);
}

Value ViewOfBytes(const Type& type, Value bytes, Element element) {
  const Buffer source = BufferOfElement(bytes, Element::kByte);
  Buffer& view = *New<Buffer>(type);
  view = source;
  view.type = &type;
  view.element = element;
  view.element_bytes = FactsOf(element).bytes;
  Cover(view, ElementsAt(source, source.position, source.remaining()),
        source.remaining() / view.element_bytes);
  return Published(&view);
}

Value BufferNarrowTo(Value self, int64_t offset, int64_t length) {
  CheckElements(BufferOf(self), offset, length);
  return BufferSetPosition(BufferSetLimit(self, offset + length), offset);
}

int64_t BufferCapacity(Value self) { return BufferOf(self).capacity; }
int64_t BufferLimit(Value self) { return BufferOf(self).limit; }
int64_t BufferPosition(Value self) { return BufferOf(self).position; }
int64_t BufferRemaining(Value self) { return std::max<int64_t>(BufferOf(self).remaining(), 0); }
bool BufferHasRemaining(Value self) { return BufferOf(self).remaining() > 0; }
bool BufferIsReadOnly(Value self) { return BufferOf(self).is_read_only; }
bool BufferIsDirect(Value self) { return BufferOf(self).is_direct; }
bool BufferHasArray(Value self) { return !BufferIsReadOnly(self) && OwnsArray(BufferOf(self)); }
Value BufferArray(Value self) { return WithArray(self).owner; }
int64_t BufferArrayOffset(Value self) {
  const Buffer& buffer = WithArray(self);
  return (buffer.start - buffer.owner.As<Array>()->elements<char>()) / buffer.element_bytes;
}
Value BufferOrder(Value self) { return ByteOrderOf(BufferOf(self).is_little_endian); }

Value BufferSetPosition(Value self, int64_t position) {
  Buffer& buffer = BufferOf(self);
  if (position < 0) ThrowNew(kIllegalArgumentExceptionType, "newPosition < 0: (%ld < 0)", position);
  if (position > buffer.limit) {
    ThrowNew(kIllegalArgumentExceptionType, "newPosition > limit: (%ld > %ld)", position,
             buffer.limit);
  }
  if (buffer.mark > position) buffer.mark = Buffer::kNoMark;
  buffer.position = position;
  return self;
}
Value BufferSetLimit(Value self, int64_t limit) {
  Buffer& buffer = BufferOf(self);
  if (limit < 0) ThrowNew(kIllegalArgumentExceptionType, "newLimit < 0: (%ld < 0)", limit);
  if (limit > buffer.capacity) {
    ThrowNew(kIllegalArgumentExceptionType, "newLimit > capacity: (%ld > %ld)", limit,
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
  if (BufferOf(self).mark == Buffer::kNoMark) ThrowWithoutMessage(kInvalidMarkType);
  return BufferSetPosition(self, BufferOf(self).mark);
}
Value BufferRewind(Value self) {
  BufferOf(self).mark = Buffer::kNoMark;
  BufferOf(self).position = 0;
  return self;
}
Value BufferFlip(Value self) { return BufferRewind(BufferSetLimit(self, BufferPosition(self))); }
Value BufferClear(Value self) { return BufferRewind(BufferSetLimit(self, BufferCapacity(self))); }
Value BufferCompact(Value self) {
  const Buffer buffer = Writable(BufferOf(self));
  std::memmove(buffer.start, ElementsAt(buffer, buffer.position, buffer.remaining()),
               buffer.remaining() * buffer.element_bytes);
  CheckMapping(buffer);
  return BufferSetPosition(BufferClear(self), buffer.remaining());
}

Value BufferDuplicate(Value self) { return Published(&CopyOf(BufferOf(self))); }
Value BufferAsReadOnly(Value self) {
  Buffer& copy = CopyOf(BufferOf(self));
  copy.is_read_only = true;
  if (copy.element == Element::kByte) {
    copy.type = copy.is_direct ? &kReadOnlyDirectByteBufferType : &kReadOnlyByteBufferType;
  }
  return Published(&copy);
}
Value BufferSliceAt(Value self, int64_t index, int64_t length) {
  Buffer& slice = CopyOf(BufferOf(self));
  Cover(slice, ElementsAt(slice, index, length), length);
  return Published(&slice);
}
Value BufferSlice(Value self) {
  return BufferSliceAt(self, BufferPosition(self), BufferRemaining(self));
}

Value BufferGetRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length) {
  const Buffer& buffer = BufferOf(self);
  const char* from = ElementsAt(buffer, index, length);
  CopyElements(buffer, RangeOfArray(buffer, array, offset, length), from, length);
  return self;
}
Value BufferGetArrayAt(Value self, int64_t index, Value array) {
  return BufferGetRangeAt(self, index, array, 0, ArrayLength(array));
}
Value BufferGetRange(Value self, Value array, int64_t offset, int64_t length) {
  RangeOfArray(BufferOf(self), array, offset, length);
  return BufferGetRangeAt(self, NextToRead(BufferOf(self), length), array, offset, length);
}
Value BufferGetArray(Value self, Value array) {
  return BufferGetRange(self, array, 0, ArrayLength(array));
}

Value BufferPutRangeAt(Value self, int64_t index, Value array, int64_t offset, int64_t length) {
  const Buffer& buffer = Writable(BufferOf(self));
  char* to = ElementsAt(buffer, index, length);
  CopyElements(buffer, to, RangeOfArray(buffer, array, offset, length), length);
  return self;
}
Value BufferPutArrayAt(Value self, int64_t index, Value array) {
  return BufferPutRangeAt(self, index, array, 0, ArrayLength(array));
}
Value BufferPutRange(Value self, Value array, int64_t offset, int64_t length) {
  RangeOfArray(Writable(BufferOf(self)), array, offset, length);
  return BufferPutRangeAt(self, NextToWrite(BufferOf(self), length), array, offset, length);
}
Value BufferPutArray(Value self, Value array) {
  return BufferPutRange(self, array, 0, ArrayLength(array));
}

Value BufferPutBufferAt(Value self, int64_t index, Value source, int64_t offset, int64_t length) {
  Buffer target = BufferOf(self);
  const Buffer& from = BufferOfElement(source, target.element);
  char* to = ElementsAt(target, index, length);
  const char* elements = ElementsAt(from, offset, length);
  target.is_little_endian = target.is_little_endian == from.is_little_endian;  // needs no reversing
  CopyElements(Writable(target), to, elements, length);
  CheckMapping(from);
  return self;
}
Value BufferPutBuffer(Value self, Value source) {
  if (self == source) ThrowNew(kIllegalArgumentExceptionType, "The source buffer is this buffer");
  const int64_t count = BufferRemaining(source);
  const int64_t index = NextToWrite(BufferOf(self), count);
  return BufferPutBufferAt(self, index, source, NextToRead(BufferOf(source), count), count);
}

int64_t BufferMismatch(Value self, Value other) {
  const Buffer own = BufferOf(self);
  const Buffer others = BufferOfElement(other, own.element);
  const int64_t common = std::min(own.remaining(), others.remaining());
  const int64_t if_alike = own.remaining() == others.remaining() ? -1 : common;
  if (own.is_little_endian == others.is_little_endian || own.element_bytes == 1) {
    const int order =
        std::memcmp(ElementsAt(own, own.position, common),
                    ElementsAt(others, others.position, common), common * own.element_bytes);
    CheckMapping(own);
    CheckMapping(others);
    if (order == 0) return if_alike;
  }
  return WithLoader(own, [&](auto load) {
    for (int64_t i = 0; i < common; ++i) {
      const auto a = load(own, i);
      const auto b = load(others, i);
      if (a != b && !(std::isnan(a + 0.0) && std::isnan(b + 0.0))) return i;
    }
    return if_alike;
  });
}

bool BufferEquals(Value self, Value other) {
  return IsInstance(other, kBufferType) && BufferOf(self).element == BufferOf(other).element &&
         BufferRemaining(self) == BufferRemaining(other) && BufferMismatch(self, other) < 0;
}

int64_t BufferCompare(Value self, Value other) {
  const int64_t at = BufferMismatch(self, other);
  const int64_t longer = BufferRemaining(self) - BufferRemaining(other);
  if (at < 0 || at == std::min(BufferRemaining(self), BufferRemaining(other))) return longer;
  return WithLoader(BufferOf(self), [&](auto load) -> int64_t {
    const auto a = load(BufferOf(self), at);
    const auto b = load(BufferOf(other), at);
    if (sizeof a <= 2) return static_cast<int64_t>(a - b);
    return a > b || std::isnan(a + 0.0) ? 1 : -1;
  });
}

int64_t BufferHashCode(Value self) {
  const Buffer buffer = BufferOf(self);
  return WithLoader(buffer, [&](auto load) -> int64_t {
    uint32_t hash = 1;
    for (int64_t i = buffer.remaining(); i-- > 0;) {
      auto number = load(buffer, i);
      if constexpr (std::is_floating_point_v<decltype(number)>) {
        const double whole =
            std::isnan(number) ? 0 : std::clamp<double>(number, INT32_MIN, INT32_MAX);
        hash = 31 * hash + static_cast<int32_t>(whole);
      } else {
        hash = 31 * hash + static_cast<uint32_t>(number);
      }
    }
    return static_cast<int32_t>(hash);
  });
}

Value BufferToString(Value self) {
  const Buffer& buffer = BufferOf(self);
  return NewString(RepresentationName(buffer) + "[pos=" + std::to_string(buffer.position) +
                   " lim=" + std::to_string(buffer.limit) +
                   " cap=" + std::to_string(buffer.capacity) + "]");
}

// The constructor that the buffers of numbers build on. They wrap `array`, or else view `bytes`
// as elements of the type that the empty `array` has.
Value NewNumberBuffer(Value array, Value bytes) {
  const Element element = ElementOfArray(array);
  if (element <= Element::kChar) ThrowWrongType(array, kIntArrayType);
  return bytes.IsNil() ? &NewBuffer(kBufferType, array) : ViewOfBytes(kBufferType, bytes, element);
}

#define KILN_DEFINE_ACCESS(Name, java, Bits, Stored, Unboxed)                              \
  Unboxed Name##BufferGetAt(Value self, int64_t index) {                                   \
    return LoadNumber<Stored, Bits>(BufferOfElement(self, Element::k##Name), index);       \
  }                                                                                        \
  Unboxed Name##BufferGet(Value self) {                                                    \
    Buffer& buffer = BufferOfElement(self, Element::k##Name);                              \
    return LoadNumber<Stored, Bits>(buffer, NextToRead(buffer, 1));                        \
  }                                                                                        \
  void Name##BufferPutAt(Value self, int64_t index, Unboxed value) {                       \
    StoreNumber<Stored, Bits>(BufferOfElement(self, Element::k##Name), index,              \
                              static_cast<Stored>(value));                                 \
  }                                                                                        \
  void Name##BufferPut(Value self, Unboxed value) {                                        \
    Buffer& buffer = BufferOfElement(self, Element::k##Name);                              \
    StoreNumber<Stored, Bits>(buffer, NextToWrite(buffer, 1), static_cast<Stored>(value)); \
  }
KILN_WIDE_ELEMENTS(KILN_DEFINE_ACCESS)
#undef KILN_DEFINE_ACCESS

#define KILN_BUFFER_EXCEPTIONS(X) \
  X(BufferOverflow) X(BufferUnderflow) X(InvalidMark) X(ReadOnlyBuffer)

#define KILN_DEFINE_CONSTRUCTOR(Name)                                        \
  Value New##Name##Exception() { return NewThrowable(k##Name##Type, kNil); } \
  constexpr Member k##Name##Members[] = {KILN_MEMBER("new()", New##Name##Exception)};
KILN_BUFFER_EXCEPTIONS(KILN_DEFINE_CONSTRUCTOR)
#undef KILN_DEFINE_CONSTRUCTOR

namespace {

constexpr Slots kOrderSlots{.to_string = [](Value self) { return self.As<ByteOrder>()->name; }};

constexpr Member kBufferMembers[] = {
    KILN_CHAINED_BUFFER_MEMBERS("Buffer"),
    KILN_MEMBER("new(Object, ByteBuffer)", NewNumberBuffer),
    KILN_MEMBER("int capacity()", BufferCapacity, kInert),
    KILN_MEMBER("int limit()", BufferLimit, kInert),
    KILN_MEMBER("int position()", BufferPosition, kInert),
    KILN_MEMBER("int remaining()", BufferRemaining, kInert),
    KILN_MEMBER("boolean hasRemaining()", BufferHasRemaining, kInert),
    KILN_MEMBER("boolean isReadOnly()", BufferIsReadOnly, kInert),
    KILN_MEMBER("boolean isDirect()", BufferIsDirect, kInert),
    KILN_MEMBER("boolean hasArray()", BufferHasArray, kInert),
    KILN_MEMBER("Object array()", BufferArray, kInert),
    KILN_MEMBER("int arrayOffset()", BufferArrayOffset, kInert),
};

#define KILN_ACCESS_MEMBERS(Name, java, ...)                                                \
  KILN_MEMBER("static " #java " get" #Name "(Object)", Name##BufferGet, kInert),            \
      KILN_MEMBER("static " #java " get" #Name "(Object, int)", Name##BufferGetAt, kInert), \
      KILN_MEMBER("static void put" #Name "(Object, " #java ")", Name##BufferPut, kInert),  \
      KILN_MEMBER("static void put" #Name "(Object, int, " #java ")", Name##BufferPutAt, kInert),
constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Object narrowTo(Object, int, int)", BufferNarrowTo, kInert),
    KILN_MEMBER("static boolean hasRemaining(Object)", BufferHasRemaining, kInert),
    KILN_MEMBER("static Object compact(Object)", BufferCompact, kInert),
    KILN_MEMBER("static Object asReadOnly(Object)", BufferAsReadOnly, kInert),
    KILN_MEMBER("static ByteOrder order(Object)", BufferOrder, kInert),
    KILN_MEMBER("static int mismatch(Object, Object)", BufferMismatch, kInert),
    KILN_MEMBER("static int compare(Object, Object)", BufferCompare, kInert),
    KILN_MEMBER("static Object get(Object, Object, int, int)", BufferGetRange, kInert),
    KILN_MEMBER("static Object get(Object, int, Object, int, int)", BufferGetRangeAt, kInert),
    KILN_MEMBER("static Object put(Object, Object, int, int)", BufferPutRange, kInert),
    KILN_MEMBER("static Object put(Object, int, Object, int, int)", BufferPutRangeAt, kInert),
    KILN_MEMBER("static Object putBuffer(Object, Object)", BufferPutBuffer, kInert),
    KILN_MEMBER("static Object putBuffer(Object, int, Object, int, int)", BufferPutBufferAt,
                kInert),
    KILN_WIDE_ELEMENTS(KILN_ACCESS_MEMBERS)};

constexpr Member kOrderMembers[] = {
    KILN_MEMBER("static ByteOrder BIG_ENDIAN", ByteOrderBig),
    KILN_MEMBER("static ByteOrder LITTLE_ENDIAN", ByteOrderLittle),
    KILN_MEMBER("static ByteOrder nativeOrder()", ByteOrderLittle),
};

#define KILN_EXCEPTION_CLASS(Name) KILN_CLASS(k##Name##Type, k##Name##Members),
constexpr HostClass kClasses[] = {
    KILN_CLASS(kBufferType, kBufferMembers), KILN_CLASS(kByteOrderType, kOrderMembers),
    KILN_CLASS(kBuffersType, kPrimitives), KILN_BUFFER_EXCEPTIONS(KILN_EXCEPTION_CLASS)};

}  // namespace

constinit const Type kBufferType{
    .name = "java.nio.Buffer", .is_extensible = true, .slots = &kBufferSlots};
constinit const Type kBuffersType{.name = "kiln.lang.Buffers"};
constinit const Type kByteOrderType{.name = "java.nio.ByteOrder", .slots = &kOrderSlots};
constinit const Type kBufferOverflowType =
    PlainThrowableType("java.nio.BufferOverflowException", kRuntimeExceptionType);
constinit const Type kBufferUnderflowType =
    PlainThrowableType("java.nio.BufferUnderflowException", kRuntimeExceptionType);
constinit const Type kInvalidMarkType =
    PlainThrowableType("java.nio.InvalidMarkException", kIllegalStateExceptionType);
constinit const Type kReadOnlyBufferType =
    PlainThrowableType("java.nio.ReadOnlyBufferException", kUnsupportedOperationExceptionType);

KILN_MODULE(Buffers, kClasses);

}  // namespace kiln
