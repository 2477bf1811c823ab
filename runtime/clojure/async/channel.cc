#include "runtime/clojure/async/channel.h"

#include <algorithm>
#include <utility>

#include "runtime/clojure/async/buffer.h"
#include "runtime/clojure/async/channel_lock.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"

namespace kiln::async {
namespace {

constexpr int32_t kMostPending = 1024;
constexpr int32_t kLeastRoom = 8;

// The pending puts or takes of a channel. The program's code may run, and use the channel, wherever
// a waiter or the buffer is asked something. So a waiter leaves its line before it is asked.
class Line {
 public:
  Line(Channel& channel, Side side) : waiters_(channel.waiters[side]), room_(channel.room[side]) {}

  bool empty() const { return waiters_.empty(); }

  Waiter* TakeFirst() {
    ++room_;
    return waiters_.Pop();
  }
  void Append(Waiter* waiter) {
    --room_;
    waiters_.Push(waiter);
  }

  // Drops those that have been withdrawn, and returns how many are left.
  int32_t Sweep() {
    WaiterQueue kept;  // the last first
    while (!empty()) {
      if (Waiter* waiter = TakeFirst(); IsActive(waiter)) kept.PushFront(waiter);
    }
    return PutBack(kept);
  }

  // The first waiter that commits, or null.
  Waiter* ClaimFirst() {
    while (!empty()) {
      if (Waiter* waiter = TakeFirst(); Claim(waiter)) return waiter;
    }
    return nullptr;
  }

  // The same, where the caller must commit with it.
  Waiter* ClaimPartner(Waiter* caller) {
    if (!CanBeWithdrawn(caller)) return ClaimFirst();
    WaiterQueue passed;  // the last first
    Waiter* partner = nullptr;
    for (Pairing pairing = Pairing::kOtherIsGone;
         !empty() && partner == nullptr && pairing != Pairing::kCallerIsGone;) {
      Waiter* other = TakeFirst();
      pairing = ClaimBoth(caller, other);
      if (pairing == Pairing::kPaired) {
        partner = other;
      } else if (pairing != Pairing::kOtherIsGone) {
        passed.PushFront(other);
      }
    }
    PutBack(passed);
    return partner;
  }

 private:
  int32_t PutBack(WaiterQueue& reversed) {
    int32_t count = 0;
    for (; !reversed.empty(); ++count) waiters_.PushFront(reversed.Pop());
    room_ -= count;
    return count;
  }

  WaiterQueue& waiters_;
  int32_t& room_;
};

// One operation on a channel, whose lock is held meanwhile.
class Operation {
 public:
  // Those that it lets go on may run the program's code, so they do so after the lock is released.
  template <typename Body>
  KILN_INLINE static Value Run(Channel* channel, Body body) {
    Operation operation(*ForWriting(channel));
    Value result;
    try {
      const ChannelLocked locked(channel->lock);
      result = body(operation);
    } catch (const Thrown&) {
      operation.CompleteServed();
      throw;
    }
    operation.CompleteServed();
    return result;
  }

  Value Take(Waiter* caller) {
    if (HasItem()) return Claim(caller) ? TakeAndRefill() : kAbsent;
    if (Waiter* putter = putters().ClaimPartner(caller)) return ServePutter(putter);
    if (!channel_.is_closed) return Wait(kTakers, caller, kNil);
    if (!IsActive(caller)) return kAbsent;
    Flush();
    return Claim(caller) ? ItemOrNil() : kAbsent;
  }

  Value Put(Value item, Waiter* caller) {
    if (channel_.is_closed) return Claim(caller) ? kFalse : kAbsent;
    if (HasRoom()) {
      if (!Claim(caller)) return kAbsent;
      const bool is_last = AddItem(item);
      for (Waiter* taker;
           !takers().empty() && HasItem() && (taker = takers().ClaimFirst()) != nullptr;) {
        Serve(taker, RemoveItem());
      }
      if (is_last) Abort();
      return kTrue;
    }
    Waiter* taker = takers().ClaimPartner(caller);
    if (taker == nullptr) return Wait(kPutters, caller, item);
    Serve(taker, item);
    return kTrue;
  }

  // Pending puts stay, and the transducer ends once they have been taken.
  void Close() {
    if (channel_.is_closed) return;
    __atomic_store_n(&channel_.is_closed, true, __ATOMIC_RELEASE);
    if (putters().Sweep() == 0) Flush();
    while (Waiter* taker = takers().ClaimFirst()) Serve(taker, ItemOrNil());
    if (channel_.has_built_in_buffer) {
      built_in().Close();
    } else if (!channel_.buffer.IsNil()) {
      Invoke(library.close_buffer, channel_.buffer);
    }
  }

 private:
  explicit Operation(Channel& channel) : channel_(channel) {}

  Line takers() const { return {channel_, kTakers}; }
  Line putters() const { return {channel_, kPutters}; }
  Value add() const { return static_cast<ReducingChannel&>(channel_).add; }
  Buffer& built_in() const { return *channel_.buffer.As<Buffer>(); }
  bool HasItem() const {
    if (channel_.has_built_in_buffer) return built_in().count > 0;
    return !channel_.buffer.IsNil() && Count(channel_.buffer) > 0;
  }
  bool HasRoom() const {
    if (channel_.has_built_in_buffer) return !built_in().IsFull();
    return !channel_.buffer.IsNil() && !Invoke(library.is_full, channel_.buffer).IsTruthy();
  }
  Value RemoveItem() {
    return channel_.has_built_in_buffer ? built_in().Remove()
                                        : Invoke(library.remove, channel_.buffer);
  }
  Value ItemOrNil() { return HasItem() ? RemoveItem() : kNil; }

  // True if the transducer wants no more.
  bool AddItem(Value item) {
    if (channel_.has_add) return IsReduced(Invoke(add(), channel_.buffer, item));
    built_in().Add(item);
    return false;
  }
  void Flush() {
    if (channel_.has_add) Invoke(add(), channel_.buffer);
  }

  Value TakeAndRefill() {
    const Value item = RemoveItem();
    for (Waiter* putter;
         !putters().empty() && HasRoom() && (putter = putters().ClaimFirst()) != nullptr;) {
      if (AddItem(ServePutter(putter))) Abort();
    }
    return item;
  }

  void Abort() {
    while (Waiter* putter = putters().ClaimFirst()) ServePutter(putter);
    Close();
  }

  Value Wait(Side side, Waiter* caller, Value offered) {
    if (!MayWait(caller) || !IsActive(caller)) return kAbsent;
    if (channel_.room[side] <= 0) MakeRoom(side);
    StoreTracked(caller->value, offered);
    Line(channel_, side).Append(caller);
    return kAbsent;
  }

  // A line is swept each time that it has doubled, so that an operation costs the same in any.
  void MakeRoom(Side side) {
    const int32_t length = Line(channel_, side).Sweep();
    int32_t& room = channel_.room[side];
    room = std::max(length, kLeastRoom);
    if (!channel_.has_no_limit) room = std::min(room, kMostPending - length);
    if (room > 0) return;
    const bool is_put = side == kPutters;
    const char* operations = is_put ? "puts" : "takes";
    ThrowNew(kAssertionErrorType,
             "Assert failed: No more than %d pending %s are allowed on a single channel.%s\n"
             "(< (.size %s) impl/MAX-QUEUE-SIZE)",
             kMostPending, operations, is_put ? " Consider using a windowed buffer." : "",
             operations);
  }

  void Serve(Waiter* waiter, Value result) {
    StoreTracked(waiter->value, result);
    served_.Push(waiter);
  }
  // Returns what it offered.
  Value ServePutter(Waiter* putter) {
    const Value item = putter->value;
    Serve(putter, kTrue);
    return item;
  }
  void CompleteServed() {
    while (!served_.empty()) Complete(served_.Pop());
  }

  Channel& channel_;
  WaiterQueue served_;
};

}  // namespace

Channel* NewChannel(Value buffer, bool is_built_in, Value add) {
  const Type& type = *AsClass(CheckReceiver(library.channel_class, kClassType));
  Channel* channel = add.IsNil() ? NewTracked<Channel>(type) : NewTracked<ReducingChannel>(type);
  channel->buffer = buffer;
  channel->has_built_in_buffer = is_built_in;
  channel->has_add = !add.IsNil();
  if (channel->has_add) static_cast<ReducingChannel*>(channel)->add = add;
  channel->room[kTakers] = channel->room[kPutters] = kLeastRoom;
  return channel;
}

Value Take(Channel* channel, Waiter* caller) {
  return Operation::Run(channel, [=](Operation& operation) { return operation.Take(caller); });
}

Value Put(Channel* channel, Value item, Waiter* caller) {
  if (item.IsNil()) ThrowNew(kIllegalArgumentExceptionType, "Can't put nil on channel");
  return Operation::Run(channel, [=](Operation& operation) { return operation.Put(item, caller); });
}

void Close(Channel* channel) {
  Operation::Run(channel, [](Operation& operation) {
    operation.Close();
    return kNil;
  });
}

Value PendingValues(Channel* channel, Side side) {
  return Operation::Run(channel, [=](Operation& /*operation*/) {
    Line line(*channel, side);
    GcVector<Value> values(line.Sweep());
    for (Value& value : values) {
      Waiter* waiter = line.TakeFirst();
      value = waiter->value;
      line.Append(waiter);
    }
    return NewVector(values);
  });
}

}  // namespace kiln::async
