// java.io.ByteArrayInputStream.
#include <algorithm>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/quick_input.h"

namespace kiln {

namespace {

constexpr StreamOperations kByteArrayOperations{.read = ReadFromMemory,
                                                .available = RemainingInMemory,
                                                .mark = MarkInMemory,
                                                .reset = ResetInMemory,
                                                .ignores_close = true};

}  // namespace

Value NewByteArrayInputStream(Value array) {
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, array, ArrayUnits(array));
}
Value NewStaticBytesInputStream(std::string_view bytes) {
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, kNil, bytes);
}
Value NewByteRangeInputStream(Value array, int64_t offset, int64_t length) {
  const int64_t size = ArrayUnits(array).size();
  offset = std::min(offset, size);
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, array,
                        ArrayUnits(array, offset, std::min(length, size - offset)));
}

constinit const Type kByteArrayInputStreamType =
    JvmClass({.name = "java.io.ByteArrayInputStream", .is_extensible = true});

namespace {

constexpr Member kByteArrayInputStreamMembers[] = {
    KILN_MEMBER("new(byte[])", NewByteArrayInputStream),
    KILN_MEMBER("new(byte[], int, int)", NewByteRangeInputStream),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kByteArrayInputStreamType, kByteArrayInputStreamMembers)};

}  // namespace

KILN_MODULE(ByteArrayInputStream, kClasses);

}  // namespace kiln
