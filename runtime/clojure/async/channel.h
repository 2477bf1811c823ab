// Channels: where puts and takes meet, or wait for one another.
#pragma once

#include "runtime/clojure/async/library.h"
#include "runtime/clojure/async/waiter.h"
#include "runtime/core/type.h"

namespace kiln::async {

enum Side : uint8_t { kTakers, kPutters };

// An instance of a class in Clojure, which declares only the first field and refuses to make one.
// So it implements the protocols as any type does. It is a tracked cell.
struct Channel : Object {
  Value buffer;  // or nil

  // By Side. Those that have been withdrawn stay until they are met or swept out.
  WaiterQueue waiters[2];
  int32_t room[2];  // how many more may wait before the next sweep
  uint32_t lock;
  bool is_closed;
  bool has_built_in_buffer;
  bool has_add;       // it is a ReducingChannel
  bool has_no_limit;  // on pending operations
};
// Each go block has one, and most wait on another.
static_assert(sizeof(Channel) <= 3 * kGranuleBytes);

// One with a transducer, or with a buffer of the program's own.
struct ReducingChannel : Channel {
  Value add;  // the reducing function that fills the buffer
};

inline bool IsChannel(Value port) { return port.Is(*AsClass(library.channel_class)); }
// `add` is nil, unless the channel is to be a ReducingChannel.
Channel* NewChannel(Value buffer, bool is_built_in, Value add);

// These give kAbsent unless the operation happens at once. `caller` then waits in the channel, if
// it is not null and is still active.
Value Take(Channel* channel, Waiter* caller);
Value Put(Channel* channel, Value item, Waiter* caller);

void Close(Channel* channel);
// A vector of what each pending operation offers, which is nil for a take.
Value PendingValues(Channel* channel, Side side);

}  // namespace kiln::async
