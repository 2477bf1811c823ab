// The members of Charset that take or give buffers.
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/java/nio/buffer.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

Value CharsetEncode(Value self, Value string) {
  return ByteBufferWrap(EncodeToArray(string, self));
}
Value CharsetDecode(Value self, Value bytes) {
  Buffer& buffer = BufferOf(bytes);
  const int64_t count = BufferRemaining(bytes);
  const char* start = ElementsAt(buffer, NextToRead(buffer, count), count);
  const Value text = DecodeBytes({start, static_cast<size_t>(count)}, self);
  CheckMapping(buffer);
  return CharBufferWrap(NewCharArray(ViewOf(text)));
}

namespace {

constexpr Member kCharsetMembers[] = {KILN_MEMBER("ByteBuffer encode(String)", CharsetEncode),
                                      KILN_MEMBER("CharBuffer decode(ByteBuffer)", CharsetDecode)};

constexpr HostClass kClasses[] = {KILN_CLASS(kCharsetType, kCharsetMembers)};

}  // namespace

KILN_MODULE(Coders, kClasses);

}  // namespace kiln
