// AutoCloseable and Flushable, for streams, pools and the types of users.
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/own_method.h"
#include "runtime/core/streams/stream.h"

namespace kiln {

void CloseableClose(Value self) {
  if (IsStream(self)) return StreamClose(self);
  KILN_PREFER_OWN(IgnoreResult, "close");
  const Type* base = BuiltInTypeOf(self.object);
  if (base->Implements(Interface::kAutoCloseable) && base->slots != &kNoSlots) {
    return static_cast<const CloseableSlots*>(base->slots)->close(self);
  }
  CallMethodOf(self, KILN_KEYWORD("close"));
}

void FlushableFlush(Value self) {
  if (IsStream(self) && BuiltInTypeOf(self.object)->Implements(Interface::kFlushable))
    return StreamFlush(self);
  CallMethodOf(self, KILN_KEYWORD("flush"));
}

namespace {

constexpr Member kAutoCloseableMembers[] = {KILN_MEMBER("void close()", CloseableClose)};
constexpr Member kFlushableMembers[] = {KILN_MEMBER("void flush()", FlushableFlush)};

constexpr HostClass kClasses[] = {KILN_CLASS(kAutoCloseableType, kAutoCloseableMembers),
                                  KILN_CLASS(kFlushableType, kFlushableMembers)};

}  // namespace

KILN_MODULE(Closeable, kClasses);

}  // namespace kiln
