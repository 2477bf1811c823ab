// java.io.FilterInputStream and FilterReader.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/readers.h"

namespace kiln {

extern const Type kFilterInputStreamType, kFilterReaderType;

constinit const StreamOperations kFilterInputOperations{
    .read = [](Stream& stream, void* units,
               size_t capacity) { return ReadThrough(stream.inner, units, capacity); },
    .available = [](Stream& stream) -> size_t { return StreamAvailable(stream.inner); },
    .mark = [](Stream& stream, size_t read_limit) { StreamMark(stream.inner, read_limit); },
    .reset = [](Stream& stream) { StreamReset(stream.inner); }};

Value NewFilterInputStream(Value inner) {
  return NewStream<Stream>(kFilterInputStreamType, kFilterInputOperations,
                           CheckReceiver(inner, kInputStreamType));
}
Value NewFilterReader(Value inner) {
  return NewStream<Stream>(kFilterReaderType, kFilterInputOperations,
                           CheckReceiver(inner, kReaderType));
}

constinit const Type kFilterInputStreamType =
    JvmClass({.name = "java.io.FilterInputStream", .is_extensible = true});
constinit const Type kFilterReaderType =
    JvmClass({.name = "java.io.FilterReader", .is_extensible = true});

namespace {

constexpr Member kInputStreamMembers[] = {KILN_MEMBER("new(InputStream)", NewFilterInputStream)};
constexpr Member kReaderMembers[] = {KILN_MEMBER("new(Reader)", NewFilterReader)};

constexpr HostClass kClasses[] = {KILN_CLASS(kFilterInputStreamType, kInputStreamMembers),
                                  KILN_CLASS(kFilterReaderType, kReaderMembers)};

}  // namespace

KILN_MODULE(FilterInputStream, kClasses);

}  // namespace kiln
