// java.nio.MappedByteBuffer, and the mapping of files for FileChannel.map.
//
// A mapping ends when its last buffer is collected, as on the JVM. If its file is cut short
// meanwhile, an access raises SIGBUS. The handler then puts a blank page there and marks the
// mapping, so the access finishes and CheckMapping throws.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <vector>

#include "runtime/core/collections/array.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/java/nio/buffer.h"

namespace kiln {

extern const Type kFileMappingType;

namespace {

// The handler walks these without a lock, so they are reused and never freed.
struct Region {
  std::atomic<bool> is_taken = true;
  std::atomic<char*> start = nullptr;
  std::atomic<size_t> size = 0;
  volatile bool has_faulted = false;
  Region* next = nullptr;
};

struct FileMapping : Object {
  Region* region;
};

constinit std::atomic<Region*> regions = nullptr;
constinit struct sigaction earlier_action = {};

char* PageOf(char* address) {
  return address - reinterpret_cast<uintptr_t>(address) % getpagesize();
}

void HandleBusError(int signal, siginfo_t* fault, void* /*context*/) {
  auto* address = static_cast<char*>(fault->si_addr);
  for (Region* region = regions; region != nullptr; region = region->next) {
    const char* start = region->start;
    if (start == nullptr || address < start || address >= start + region->size) continue;
    region->has_faulted = true;
    if (mmap(PageOf(address), getpagesize(), PROT_READ | PROT_WRITE,
             MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED) {
      return;
    }
  }
  // The fault is someone else's, and comes again once this returns.
  sigaction(signal, &earlier_action, nullptr);
}

Region& TakeRegion() {
  [[maybe_unused]] static const int installed = [] {
    struct sigaction action = {};
    action.sa_sigaction = HandleBusError;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    return sigaction(SIGBUS, &action, &earlier_action);
  }();
  for (Region* region = regions; region != nullptr; region = region->next) {
    if (!region->is_taken && !region->is_taken.exchange(true)) return *region;
  }
  auto* region = new Region;
  region->next = regions;
  while (!regions.compare_exchange_weak(region->next, region)) {
  }
  return *region;
}

void Unmap(void* cell) {
  Region* region = static_cast<FileMapping*>(cell)->region;
  if (region == nullptr) return;
  munmap(region->start.exchange(nullptr), region->size);
  region->has_faulted = false;
  region->is_taken = false;
}

// The whole pages under a part of the buffer. There are none if it maps no file.
Span<char> PagesOf(Value self, int64_t index, int64_t length) {
  const Buffer& buffer = BufferOf(self);
  if (buffer.has_faulted == nullptr || length == 0) return {};
  const char* first = PageOf(buffer.start + index);
  return {first, static_cast<size_t>(buffer.start + index + length - first)};
}

}  // namespace

Value MapFile(int64_t descriptor, int64_t position, int64_t size, bool is_writable,
              bool is_shared) {
  TouchOutsideWorld("FileChannel.map");
  if (position < 0 || size < 0 || size > INT32_MAX) {
    ThrowNew(kIllegalArgumentExceptionType, "Cannot map %ld bytes at %ld", size, position);
  }
  Buffer& buffer = NewBuffer(is_writable ? kDirectByteBufferType : kReadOnlyDirectByteBufferType,
                             NewArray(kByteArrayType, 0));
  buffer.is_direct = true;
  buffer.is_read_only = !is_writable;
  if (size == 0) return Published(&buffer);

  auto* mapping = New<FileMapping>(kFileMappingType);
  ReleaseWhenCollected(mapping, Unmap);
  const int64_t skipped = position % getpagesize();
  const auto map = [&] {
    return mmap(nullptr, skipped + size, PROT_READ | (is_writable ? PROT_WRITE : 0),
                is_shared ? MAP_SHARED : MAP_PRIVATE, static_cast<int>(descriptor),
                position - skipped);
  };
  void* start = map();
  if (start == MAP_FAILED && errno == ENOMEM) {
    CollectGarbage();  // which ends the mappings that were dropped
    start = map();
  }
  if (start == MAP_FAILED) ThrowNew(kIOExceptionType, "Map failed: %s", strerrordesc_np(errno));
  Region& region = TakeRegion();
  region.size = skipped + size;
  region.start = static_cast<char*>(start);
  mapping->region = &region;
  buffer.owner = mapping;
  buffer.start = region.start + skipped;
  buffer.capacity = buffer.limit = size;
  buffer.has_faulted = &region.has_faulted;
  return Published(&buffer);
}

Value MappedForceRange(Value self, int64_t index, int64_t length) {
  if (BufferOf(self).has_faulted == nullptr) return self;
  CheckTextRange(index, index + length, BufferOf(self).capacity, kIndexOutOfBoundsExceptionType);
  const Span<char> pages = PagesOf(self, index, length);
  if (pages.size != 0 && msync(const_cast<char*>(pages.data), pages.size, MS_SYNC) != 0) {
    const Value cause =
        NewThrowable(kIOExceptionType, CopyToString(std::string_view(strerrordesc_np(errno))));
    Throw(NewThrowable(kUncheckedIOExceptionType, ToString(cause), cause));
  }
  return self;
}
Value MappedForce(Value self) { return MappedForceRange(self, 0, BufferOf(self).capacity); }

Value MappedLoad(Value self) {
  const Span<char> pages = PagesOf(self, 0, BufferOf(self).capacity);
  for (size_t at = 0; at < pages.size; at += getpagesize()) {
    [[maybe_unused]] const char byte = *static_cast<const volatile char*>(pages.data + at);
  }
  CheckMapping(BufferOf(self));
  return self;
}

bool MappedIsLoaded(Value self) {
  const Span<char> pages = PagesOf(self, 0, BufferOf(self).capacity);
  if (pages.size == 0) return true;
  std::vector<unsigned char> states((pages.size - 1) / getpagesize() + 1);
  return mincore(const_cast<char*>(pages.data), pages.size, states.data()) == 0 &&
         std::ranges::all_of(states, [](unsigned char state) { return (state & 1) != 0; });
}

namespace {

constexpr Member kMembers[] = {
    KILN_CHAINED_BUFFER_MEMBERS("MappedByteBuffer"),
    KILN_MEMBER("MappedByteBuffer compact()", BufferCompact, kInert),
    KILN_MEMBER("MappedByteBuffer force()", MappedForce),
    KILN_MEMBER("MappedByteBuffer force(int, int)", MappedForceRange),
    KILN_MEMBER("MappedByteBuffer load()", MappedLoad),
    KILN_MEMBER("boolean isLoaded()", MappedIsLoaded),
};
// (descriptor, position, size, writable?, shared?). The file must already be long enough.
constexpr Member kPrimitives[] = {
    KILN_MEMBER("static MappedByteBuffer map(long, long, long, boolean, boolean)", MapFile)};

constexpr HostClass kClasses[] = {KILN_CLASS(kMappedByteBufferType, kMembers),
                                  KILN_CLASS(kFileMappingType, kPrimitives)};

}  // namespace

constinit const Type kFileMappingType{.name = "kiln.lang.FileMapping"};

KILN_MODULE(MappedByteBuffers, kClasses);

}  // namespace kiln
