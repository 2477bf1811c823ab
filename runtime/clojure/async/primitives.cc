// The primitives of clojure.core.async: kiln.lang.Channels, ChannelBuffers and GoBlocks.
#include "runtime/clojure/async/buffer.h"
#include "runtime/clojure/async/go_block.h"
#include "runtime/clojure/async/ports.h"
#include "runtime/clojure/async/scheduler.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

using async::Buffer;
using async::Channel;

extern const Type kChannelsType, kChannelBuffersType, kGoBlocksType;

constinit const Type kChannelsType{.name = "kiln.lang.Channels"};
constinit const Type kChannelBuffersType{.name = "kiln.lang.ChannelBuffers"};
constinit const Type kGoBlocksType{.name = "kiln.lang.GoBlocks"};

constinit async::Library async::library;

namespace {

constinit Value factory_lookup;

Value Or(Value result, Value otherwise) { return result == kAbsent ? otherwise : result; }

// Most operations on a channel happen at once, and then need no waiter. These give kAbsent if not.
Value TryTake(Value port) {
  return async::IsChannel(port) ? Take(port.As<Channel>(), nullptr) : kAbsent;
}
Value TryPut(Value port, Value item) {
  return async::IsChannel(port) ? Put(port.As<Channel>(), item, nullptr) : kAbsent;
}

// `operation` takes the waiter.
template <typename Operation>
Value Blocking(Operation operation) {
  auto* thread = NewTracked<async::BlockedThread>(async::kBlockedThreadType);
  const Value result = operation(thread);
  return result == kAbsent ? AwaitResult(thread) : result;
}

}  // namespace

void UseAsyncLibrary(Value parts) {
  const auto part = [parts](const char* name) { return Get(parts, MakeKeyword(name)); };
  async::library = {.channel_class = part("channel-class"),
                    .fixed_buffer_class = part("fixed-buffer-class"),
                    .take = part("take"),
                    .put = part("put"),
                    .alts = part("alts"),
                    .check_nil_in_alts = part("check-nil-in-alts"),
                    .lock = part("lock"),
                    .unlock = part("unlock"),
                    .is_active = part("active?"),
                    .is_blockable = part("blockable?"),
                    .lock_id = part("lock-id"),
                    .commit = part("commit"),
                    .is_full = part("full?"),
                    .remove = part("remove"),
                    .close_buffer = part("close-buffer"),
                    .dispatch_settings = part("dispatch-settings")};
}

Value ChannelNew(Value buffer, bool is_built_in, Value add) {
  return async::NewChannel(buffer, is_built_in, add);
}

Value ChannelNewUnlimited() {
  Channel* channel = async::NewChannel(kNil, false, kNil);
  channel->has_no_limit = true;
  return channel;
}

void ChannelClose(Value self) { Close(self.As<Channel>()); }

bool ChannelIsClosed(Value self) {
  return __atomic_load_n(&self.As<Channel>()->is_closed, __ATOMIC_ACQUIRE);
}

Value ChannelTakes(Value self) { return PendingValues(self.As<Channel>(), async::kTakers); }

Value ChannelPuts(Value self) { return PendingValues(self.As<Channel>(), async::kPutters); }

Value ChannelPoll(Value self) { return Or(Take(self.As<Channel>(), nullptr), kNil); }
Value ChannelOffer(Value self, Value item) {
  return Or(Put(self.As<Channel>(), item, nullptr), kNil);
}

// These two give `pending` unless the operation happens at once.
Value ChannelTakeFor(Value self, Value handler, Value pending) {
  return Or(Take(self.As<Channel>(), async::NewHandler(handler)), pending);
}

Value ChannelPutFor(Value self, Value item, Value handler, Value pending) {
  return Or(Put(self.As<Channel>(), item, async::NewHandler(handler)), pending);
}

// Likewise, and they call `function` only in that case.
Value PortTakeThen(Value port, Value function, bool is_on_caller, Value pending) {
  if (const Value item = TryTake(port); item != kAbsent) return item;
  return Or(TakeFromPort(port, async::NewCallback(function, is_on_caller)), pending);
}

Value PortPutThen(Value port, Value item, Value function, bool is_on_caller, Value pending) {
  if (const Value result = TryPut(port, item); result != kAbsent) return result;
  return Or(PutToPort(port, item, async::NewCallback(function, is_on_caller)), pending);
}

Value BlockingTake(Value port) {
  if (const Value item = TryTake(port); item != kAbsent) return item;
  return Blocking([=](async::Waiter* thread) { return TakeFromPort(port, thread); });
}

Value BlockingPut(Value port, Value item) {
  if (const Value result = TryPut(port, item); result != kAbsent) return result;
  return Blocking([=](async::Waiter* thread) { return PutToPort(port, item, thread); });
}

Value BlockingAlts(Value ports, Value options) {
  return Blocking([=](async::Waiter* thread) { return ChooseAmongPorts(ports, options, thread); });
}

void DispatchRunnable(Value runnable) {
  async::Waiter* task = async::NewCallback(runnable, /*is_on_caller=*/false);
  task->value = kAbsent;
  Schedule(task);
}

// See IsNamingExecutorFactory in transpiler/analyze/go_block.h.
Value AllowFactoryLookup(Value property, Value lookup) {
  StoreShared(factory_lookup, lookup);
  return property;
}
Value FactoryLookup() { return LoadShared(factory_lookup); }

bool IsDispatchThread() { return async::IsDispatching(); }

Value ChannelBufferNew(Value buffer_class, int64_t kind, int64_t limit) {
  return async::NewBuffer(buffer_class, static_cast<async::BufferKind>(kind), limit);
}

bool ChannelBufferIsFull(Value self) { return self.As<Buffer>()->IsFull(); }
int64_t ChannelBufferCount(Value self) { return self.As<Buffer>()->count; }
void ChannelBufferAdd(Value self, Value item) { self.As<Buffer>()->Add(item); }
Value ChannelBufferRemove(Value self) { return self.As<Buffer>()->Remove(); }
void ChannelBufferClose(Value self) { self.As<Buffer>()->Close(); }

Value ChannelBufferItems(Value self) {
  GcVector<Value> items(self.As<Buffer>()->count);
  for (uint32_t i = 0; i < items.size(); ++i) items[i] = self.As<Buffer>()->At(i);
  return NewVector(items);
}

namespace {

constexpr Member kChannelsMembers[] = {
    KILN_MEMBER("static void useLibrary(Object)", UseAsyncLibrary),
    KILN_MEMBER("static Object create(Object, boolean, Object)", ChannelNew, kAllocates),
    KILN_MEMBER("static Object createUnlimited()", ChannelNewUnlimited, kAllocates),
    KILN_MEMBER("static void close(Object)", ChannelClose),
    KILN_MEMBER("static boolean isClosed(Object)", ChannelIsClosed),
    KILN_MEMBER("static Object takes(Object)", ChannelTakes),
    KILN_MEMBER("static Object puts(Object)", ChannelPuts),
    KILN_MEMBER("static Object poll(Object)", ChannelPoll),
    KILN_MEMBER("static Object offer(Object, Object)", ChannelOffer),
    KILN_MEMBER("static Object takeFor(Object, Object, Object)", ChannelTakeFor),
    KILN_MEMBER("static Object putFor(Object, Object, Object, Object)", ChannelPutFor),
    KILN_MEMBER("static Object takeThen(Object, Object, boolean, Object)", PortTakeThen),
    KILN_MEMBER("static Object putThen(Object, Object, Object, boolean, Object)", PortPutThen),
    KILN_MEMBER("static Object blockingTake(Object)", BlockingTake),
    KILN_MEMBER("static Object blockingPut(Object, Object)", BlockingPut),
    KILN_MEMBER("static Object blockingAlts(Object, Object)", BlockingAlts),
    KILN_MEMBER("static void dispatch(Runnable)", DispatchRunnable),
    KILN_MEMBER("static String allowFactoryLookup(String, Object)", AllowFactoryLookup),
    KILN_MEMBER("static Object factoryLookup()", FactoryLookup),
    KILN_MEMBER("static boolean isDispatchThread()", IsDispatchThread),
};

constexpr Member kBuffersMembers[] = {
    KILN_MEMBER("static Object create(Class, long, long)", ChannelBufferNew, kAllocates),
    KILN_MEMBER("static boolean isFull(Object)", ChannelBufferIsFull, kInert),
    KILN_MEMBER("static int count(Object)", ChannelBufferCount, kInert),
    KILN_MEMBER("static void add(Object, Object)", ChannelBufferAdd, kInert),
    KILN_MEMBER("static Object remove(Object)", ChannelBufferRemove, kInert),
    KILN_MEMBER("static void close(Object)", ChannelBufferClose, kInert),
    KILN_MEMBER("static Object items(Object)", ChannelBufferItems, kInert),
};

constexpr Member kGoBlocksMembers[] = {
    KILN_MEMBER("static Object start(Object)", StartGoBlock),
    KILN_MEMBER("static Object create(Object, long)", NewGoBlock),
    KILN_MEMBER("static Object saveLocal(Object, long, Object)", SaveLocal, kInert),
    KILN_MEMBER("static Object restoreLocal(Object, long, Object)", RestoreLocal, kInert),
    KILN_MEMBER("static Object parkAt(Object, long)", ParkAt, kInert),
    KILN_MEMBER("static boolean isParking(Object)", IsParking, kInert),
    KILN_MEMBER("static long takeResumePoint(Object)", TakeResumePoint, kInert),
    KILN_MEMBER("static Object takeResumedValue(Object)", TakeResumedValue, kInert),
    KILN_MEMBER("static Object parkingTake(Object, Object)", ParkingTake),
    KILN_MEMBER("static Object parkingPut(Object, Object, Object)", ParkingPut),
    KILN_MEMBER("static Object parkingAlts(Object, Object, Object)", ParkingAlts),
    KILN_MEMBER("static Object caught(long, Object)", NewCaught, kAllocates),
    KILN_MEMBER("static long caughtIndex(Object)", CaughtIndex, kInert),
    KILN_MEMBER("static Object caughtThrowable(Object)", CaughtThrowable, kInert),
    KILN_MEMBER("static Object throwIfCaught(Object)", ThrowIfCaught),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kChannelsType, kChannelsMembers),
                                  KILN_CLASS(kChannelBuffersType, kBuffersMembers),
                                  KILN_CLASS(kGoBlocksType, kGoBlocksMembers)};

}  // namespace

KILN_MODULE(Async, kClasses);

}  // namespace kiln
