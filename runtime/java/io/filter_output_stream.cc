// java.io.FilterOutputStream and FilterWriter.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/writers.h"

namespace kiln {

extern const Type kFilterOutputStreamType, kFilterWriterType;

namespace {

void PassOnSingly(Stream& stream, TextView bytes, WriteForm /*form*/) {
  for (size_t i = 0; i < bytes.size(); ++i) StreamWriteUnit(stream.inner, bytes[i]);
}

// Unlike its subclasses, FilterOutputStream itself takes an array apart.
constexpr StreamOperations kSingleByteOperations{.pass_on = PassOnSingly, .writes_singly = true};

}  // namespace

constinit const StreamOperations kFilterOutputOperations{
    .pass_on = [](Stream& stream, TextView units, WriteForm form) {
      WriteUnits(stream.inner, units, form);
    }};

Value NewFilterOutputStream(Value inner) {
  return NewStream<Stream>(kFilterOutputStreamType, kSingleByteOperations,
                           CheckReceiver(inner, kOutputStreamType));
}
Value NewFilterWriter(Value inner) {
  return NewStream<Stream>(kFilterWriterType, kFilterOutputOperations,
                           CheckReceiver(inner, kWriterType));
}

constinit const Type kFilterOutputStreamType =
    JvmClass({.name = "java.io.FilterOutputStream", .is_extensible = true});
constinit const Type kFilterWriterType =
    JvmClass({.name = "java.io.FilterWriter", .is_extensible = true});

namespace {

constexpr Member kOutputStreamMembers[] = {KILN_MEMBER("new(OutputStream)", NewFilterOutputStream)};
constexpr Member kWriterMembers[] = {KILN_MEMBER("new(Writer)", NewFilterWriter)};

constexpr HostClass kClasses[] = {KILN_CLASS(kFilterOutputStreamType, kOutputStreamMembers),
                                  KILN_CLASS(kFilterWriterType, kWriterMembers)};

}  // namespace

KILN_MODULE(FilterOutputStream, kClasses);

}  // namespace kiln
