// AutoCloseable and Flushable, for streams and the types of users.
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {

void CloseableClose(Value self) {
  if (IsUserType(TypeOf(self))) {
    CallMethodOf(self, KILN_KEYWORD("close"));
  } else {
    StreamClose(self);
  }
}

void FlushableFlush(Value self) {
  if (IsUserType(TypeOf(self))) {
    CallMethodOf(self, KILN_KEYWORD("flush"));
  } else {
    StreamFlush(self);
  }
}

namespace {

constexpr Member kAutoCloseableMembers[] = {KILN_MEMBER("void close()", CloseableClose)};
constexpr Member kFlushableMembers[] = {KILN_MEMBER("void flush()", FlushableFlush)};

constexpr HostClass kClasses[] = {KILN_CLASS(kAutoCloseableType, kAutoCloseableMembers),
                                  KILN_CLASS(kFlushableType, kFlushableMembers)};

}  // namespace

KILN_MODULE(Closeable, kClasses);

}  // namespace kiln
