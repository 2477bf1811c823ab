// The members of Charset that take or give buffers, and the inner loops of CharsetDecoder and
// CharsetEncoder, which are written in Clojure.
#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/java/nio/buffer.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {
namespace {

// Codes what remains of `source` into `target`. `state` is an array of one byte.
template <typename In, typename Out>
int64_t RunCoder(const Charset& charset, int64_t (*code)(const Charset&, CodingRun<In, Out>&),
                 Value state, Buffer& source, Buffer& target) {
  const Buffer from = source;
  const Buffer to = Writable(target);
  const auto* in = reinterpret_cast<In*>(ElementsAt(from, from.position, from.remaining()));
  auto* out = reinterpret_cast<Out*>(ElementsAt(to, to.position, to.remaining()));
  CodingRun<In, Out> run{in, in + from.remaining(), out, out + to.remaining(),
                         static_cast<CoderState>(ByteArrayGet(state, 0))};
  const int64_t reason = code(charset, run);
  ByteArraySet(state, 0, static_cast<int64_t>(run.state));
  source.position = from.position + (run.in - in);
  target.position = to.position + (run.out - out);
  CheckMapping(from);
  CheckMapping(to);
  return reason;
}

// A view of bytes may be in the other order, or at an odd address, so it is coded through a copy.
bool HoldsCharArray(Value chars) { return BufferOf(chars).owner.Is(kCharArrayType); }

}  // namespace

int64_t DecodeBuffer(Value charset, Value state, Value bytes, Value chars) {
  if (HoldsCharArray(chars)) {
    return RunCoder(CharsetOf(charset), CharsetOf(charset).decode, state, BufferOf(bytes),
                    BufferOf(chars));
  }
  const Value copy = CharBufferWrap(NewArray(kCharArrayType, BufferRemaining(chars)));
  const int64_t reason = DecodeBuffer(charset, state, bytes, copy);
  BufferPutBuffer(chars, BufferFlip(copy));
  return reason;
}

int64_t EncodeBuffer(Value charset, Value state, Value chars, Value bytes) {
  if (HoldsCharArray(chars)) {
    return RunCoder(CharsetOf(charset), CharsetOf(charset).encode, state, BufferOf(chars),
                    BufferOf(bytes));
  }
  const Value copy = CharBufferWrap(NewCharArray(ViewOfSequence(chars)));
  const int64_t reason = EncodeBuffer(charset, state, copy, bytes);
  NextToRead(BufferOf(chars), BufferOf(copy).position);
  return reason;
}

Value EncodingEnding(Value state) {
  return NewByteArray(Charset::Ending(static_cast<CoderState>(ByteArrayGet(state, 0))));
}

Value CharsetEncode(Value self, Value string) {
  return ByteBufferWrap(EncodeToArray(string, self));
}
Value CharsetEncodeBuffer(Value self, Value chars) {
  const Value bytes = CharsetEncode(self, CharSequenceToString(chars));
  BufferSetPosition(chars, BufferOf(chars).limit);
  return bytes;
}
Value CharsetDecode(Value self, Value bytes) {
  Buffer& buffer = BufferOf(bytes);
  const int64_t count = BufferRemaining(bytes);
  const char* start = ElementsAt(buffer, NextToRead(buffer, count), count);
  const Value text = DecodeBytes({start, static_cast<size_t>(count)}, self);
  CheckMapping(buffer);
  return CharBufferWrap(NewCharArray(ViewOf(text)));
}

extern constinit const Type kCodersType{.name = "kiln.lang.Coders"};

namespace {

constexpr Member kCharsetMembers[] = {
    KILN_MEMBER("ByteBuffer encode(String)", CharsetEncode),
    KILN_MEMBER("ByteBuffer encode(CharBuffer)", CharsetEncodeBuffer),
    KILN_MEMBER("CharBuffer decode(ByteBuffer)", CharsetDecode)};
// Each gives the reason why it has stopped: see charset.h.
constexpr Member kPrimitives[] = {
    KILN_MEMBER("static long decode(Charset, byte[], ByteBuffer, CharBuffer)", DecodeBuffer,
                kInert),
    KILN_MEMBER("static long encode(Charset, byte[], CharBuffer, ByteBuffer)", EncodeBuffer,
                kInert),
    KILN_MEMBER("static byte[] ending(byte[])", EncodingEnding, kInert)};

constexpr HostClass kClasses[] = {KILN_CLASS(kCharsetType, kCharsetMembers),
                                  KILN_CLASS(kCodersType, kPrimitives)};

}  // namespace

KILN_MODULE(Coders, kClasses);

}  // namespace kiln
