// zlib's streams and libdeflate's checksums, for java.util.zip. The caller locks a stream.
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kZlibType;
constinit const Type kZlibType{.name = "kiln.lang.Zlib"};

namespace {

constexpr int kMemoryLevel = 8;  // zlib's default, and so the JVM's

// All of its memory is collected, so one that is dropped leaks nothing and counts towards the heap.
struct ZlibStream : Object {
  z_stream state;
  bool deflates;
  size_t cell_count;
  void* cells[8];  // zlib takes at most five
  // zlib's own totals leave out a step that asks for a dictionary.
  int64_t consumed;
  int64_t produced;
};

ZlibStream& StreamOf(Value stream) { return *Expect<ZlibStream>(stream, kZlibType); }

Bytef* BytesOf(TextView range) { return const_cast<Bytef*>(range.narrow()); }

void* AllocateForZlib(void* owner, uInt count, uInt size) {
  auto& stream = *static_cast<ZlibStream*>(owner);
  if (stream.cell_count == std::size(stream.cells)) return nullptr;
  try {
    void*& cell = stream.cells[stream.cell_count++];
    if (cell == nullptr) cell = AllocatePointerFree(size_t{count} * size);
    return cell;
  } catch (const Thrown&) {  // which must not pass through C
    return nullptr;
  }
}

// The inflater and the deflater that were ended last, or nil. zlib asks each new one for cells of
// the same sizes, and those that it has just used are still in the processor's cache.
constinit Value spares[2];

ZlibStream* NewZlibStream(bool deflates) {
  auto* stream = New<ZlibStream>(kZlibType);
  if (const Value spare = ExchangeShared(spares[deflates], kNil); !spare.IsNil()) {
    std::ranges::copy(StreamOf(spare).cells, stream->cells);
  }
  stream->deflates = deflates;
  stream->state.opaque = stream;
  stream->state.zalloc = AllocateForZlib;
  stream->state.zfree = [](void* /*owner*/, void* /*cell*/) {};
  return stream;
}

int WindowBits(bool is_raw) { return is_raw ? -MAX_WBITS : MAX_WBITS; }

int CheckMemory(int status) {
  if (status == Z_MEM_ERROR) ThrowNew(kOutOfMemoryErrorType, "No memory is left for zlib");
  return status;
}

void CheckArguments(int status) {
  if (CheckMemory(status) != Z_OK) Throw(NewThrowable(kIllegalArgumentExceptionType, kNil));
}

template <typename Step>
int64_t Transfer(ZlibStream& stream, TextView input, TextView output, Step step) {
  z_stream& state = stream.state;
  state.next_in = BytesOf(input);
  state.avail_in = input.size();
  state.next_out = BytesOf(output);
  state.avail_out = output.size();
  const int status = step(&state);
  stream.consumed += static_cast<int64_t>(input.size() - state.avail_in);
  stream.produced += static_cast<int64_t>(output.size() - state.avail_out);
  return CheckMemory(status);
}

}  // namespace

int64_t ZlibCrc(int64_t sum, Value bytes, int64_t offset, int64_t length) {
  return libdeflate_crc32(sum, ArrayUnits(bytes, offset, length).narrow(), length);
}
int64_t ZlibCrcOfByte(int64_t sum, int64_t number) {
  const Bytef byte = number;
  return libdeflate_crc32(sum, &byte, 1);
}
int64_t ZlibAdler(int64_t sum, Value bytes, int64_t offset, int64_t length) {
  return libdeflate_adler32(sum, ArrayUnits(bytes, offset, length).narrow(), length);
}
int64_t ZlibAdlerOfByte(int64_t sum, int64_t number) {
  const Bytef byte = number;
  return libdeflate_adler32(sum, &byte, 1);
}

// A raw stream has neither zlib's header nor its checksum.
Value ZlibNewDeflater(int64_t level, bool is_raw) {
  ZlibStream* stream = NewZlibStream(true);
  CheckArguments(deflateInit2(&stream->state, level, Z_DEFLATED, WindowBits(is_raw), kMemoryLevel,
                              Z_DEFAULT_STRATEGY));
  return stream;
}
Value ZlibNewInflater(bool is_raw) {
  ZlibStream* stream = NewZlibStream(false);
  CheckArguments(inflateInit2(&stream->state, WindowBits(is_raw)));
  return stream;
}

// These three return zlib's status.
int64_t ZlibDeflate(Value stream, Value input, int64_t from, int64_t count, Value output,
                    int64_t to, int64_t room, int64_t flush) {
  return Transfer(StreamOf(stream), ArrayUnits(input, from, count), ArrayUnits(output, to, room),
                  [&](z_stream* state) { return deflate(state, flush); });
}
int64_t ZlibRetune(Value stream, Value input, int64_t from, int64_t count, Value output, int64_t to,
                   int64_t room, int64_t level, int64_t strategy) {
  return Transfer(StreamOf(stream), ArrayUnits(input, from, count), ArrayUnits(output, to, room),
                  [&](z_stream* state) { return deflateParams(state, level, strategy); });
}
int64_t ZlibInflate(Value stream, Value input, int64_t from, int64_t count, Value output,
                    int64_t to, int64_t room) {
  return Transfer(StreamOf(stream), ArrayUnits(input, from, count), ArrayUnits(output, to, room),
                  [](z_stream* state) { return inflate(state, Z_SYNC_FLUSH); });
}

void ZlibSetDictionary(Value self, Value bytes, int64_t offset, int64_t length) {
  ZlibStream& stream = StreamOf(self);
  const auto set = stream.deflates ? deflateSetDictionary : inflateSetDictionary;
  CheckArguments(set(&stream.state, ArrayUnits(bytes, offset, length).narrow(), length));
}
void ZlibReset(Value self) {
  ZlibStream& stream = StreamOf(self);
  stream.deflates ? deflateReset(&stream.state) : inflateReset(&stream.state);
  stream.consumed = stream.produced = 0;
}

// From then on zlib rejects the stream.
void ZlibEnd(Value self) {
  ZlibStream& stream = StreamOf(self);
  if (std::exchange(stream.state.state, nullptr) != nullptr)
    StoreShared(spares[stream.deflates], self);
}

int64_t ZlibConsumed(Value stream) { return StreamOf(stream).consumed; }
int64_t ZlibProduced(Value stream) { return StreamOf(stream).produced; }
int64_t ZlibChecksum(Value stream) { return static_cast<int32_t>(StreamOf(stream).state.adler); }
Value ZlibMessage(Value stream) {
  const char* message = StreamOf(stream).state.msg;
  return message == nullptr ? kNil : NewString(message);
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long crc(long, Object, long, long)", ZlibCrc, kInert),
    KILN_MEMBER("static long crcOfByte(long, long)", ZlibCrcOfByte, kInert),
    KILN_MEMBER("static long adler(long, Object, long, long)", ZlibAdler, kInert),
    KILN_MEMBER("static long adlerOfByte(long, long)", ZlibAdlerOfByte, kInert),
    KILN_MEMBER("static Object deflater(long, boolean)", ZlibNewDeflater),
    KILN_MEMBER("static Object inflater(boolean)", ZlibNewInflater),
    KILN_MEMBER("static long deflate(Object, Object, long, long, Object, long, long, long)",
                ZlibDeflate),
    KILN_MEMBER("static long retune(Object, Object, long, long, Object, long, long, long, long)",
                ZlibRetune),
    KILN_MEMBER("static long inflate(Object, Object, long, long, Object, long, long)", ZlibInflate),
    KILN_MEMBER("static void setDictionary(Object, Object, long, long)", ZlibSetDictionary),
    KILN_MEMBER("static void reset(Object)", ZlibReset, kInert),
    KILN_MEMBER("static void end(Object)", ZlibEnd, kInert),
    KILN_MEMBER("static long consumed(Object)", ZlibConsumed, kInert),
    KILN_MEMBER("static long produced(Object)", ZlibProduced, kInert),
    KILN_MEMBER("static long checksum(Object)", ZlibChecksum, kInert),
    KILN_MEMBER("static String message(Object)", ZlibMessage, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kZlibType, kMembers)};

}  // namespace

KILN_MODULE(Zlib, kClasses);

}  // namespace kiln
