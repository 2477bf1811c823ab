#include "runtime/clojure/async/go_block.h"

#include <utility>

#include "runtime/clojure/async/buffer.h"
#include "runtime/clojure/async/ports.h"
#include "runtime/clojure/async/scheduler.h"
#include "runtime/core/call.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/var_changes.h"

namespace kiln {
namespace async {

constinit const Type kGoBlockType{.name = "kiln.lang.GoBlock"};

namespace {

// Returns the block if it has parked.
Value CallWithBindings(GoBlock* block) {
  const UsingBindingFrame own_bindings(block->bindings);
  try {
    const Value outcome = Invoke(block->function, block);
    if (block->bindings != CurrentBindingFrame()) {
      StoreTracked(block->bindings, CurrentBindingFrame());
    }
    return outcome;
  } catch (const Thrown&) {
    Close(block->result);
    throw;
  }
}

void Finish(GoBlock* block, Value result) {
  // The program may have filled the channel itself.
  if (!result.IsNil() && Put(block->result, result, nullptr) == kAbsent) {
    Put(block->result, result, NewCallback(kNil, /*is_on_caller=*/true));
  }
  Close(block->result);
}

}  // namespace

void RunBlock(GoBlock* block) {
  do {
    __atomic_store_n(&block->state, GoBlock::kRunning, __ATOMIC_RELAXED);
    const Value outcome = CallWithBindings(block);
    if (outcome != Value(block)) return Finish(block, outcome);
  } while (__atomic_exchange_n(&block->state, GoBlock::kParked, __ATOMIC_ACQ_REL) ==
           GoBlock::kWoken);
}

void WakeBlock(GoBlock* block) {
  if (__atomic_exchange_n(&block->state, GoBlock::kWoken, __ATOMIC_ACQ_REL) == GoBlock::kParked) {
    Schedule(block);
  }
}

}  // namespace async

namespace {

using async::GoBlock;

struct Caught : Object {
  int64_t index;
  Value throwable;
};
constinit const Type kCaughtType{.name = "kiln.lang.Caught"};

Value OrPark(Value block, Value result) { return result == kAbsent ? block : result; }

}  // namespace

Value NewGoBlock(Value function, int64_t local_count) {
  auto* block = NewTracked<GoBlock>(async::kGoBlockType, local_count * sizeof(Value));
  block->function = function;
  return block;
}

Value StartGoBlock(Value block) {
  TouchOutsideWorld("a go block");
  const Value buffer =
      async::NewBuffer(async::library.fixed_buffer_class, async::BufferKind::kFixed, 1);
  async::Channel* result = async::NewChannel(buffer, /*is_built_in=*/true, kNil);
  GoBlock* started = ForWriting(Expect<GoBlock>(block, async::kGoBlockType));
  started->result = result;
  started->bindings = CurrentBindingFrame();
  async::Schedule(started);
  return result;
}

Value SaveLocal(Value block, int64_t slot, Value value) {
  StoreTracked(block.As<GoBlock>()->locals()[slot], value);
  return block;
}

Value RestoreLocal(Value block, int64_t slot, Value if_empty) {
  const Value value = std::exchange(block.As<GoBlock>()->locals()[slot], kNil);
  return value.IsNil() ? if_empty : value;
}

Value ParkAt(Value block, int64_t point) {
  block.As<GoBlock>()->point = static_cast<uint32_t>(point);
  return block;
}

bool IsParking(Value block) { return block.As<GoBlock>()->point != 0; }
int64_t TakeResumePoint(Value block) { return std::exchange(block.As<GoBlock>()->point, 0); }
Value TakeResumedValue(Value block) { return std::exchange(block.As<GoBlock>()->value, kNil); }

Value ParkingTake(Value block, Value port) {
  return OrPark(block, async::TakeFromPort(port, block.As<GoBlock>()));
}

Value ParkingPut(Value block, Value port, Value item) {
  return OrPark(block, async::PutToPort(port, item, block.As<GoBlock>()));
}

Value ParkingAlts(Value block, Value ports, Value options) {
  return OrPark(block, async::ChooseAmongPorts(ports, options, block.As<GoBlock>()));
}

Value NewCaught(int64_t index, Value throwable) {
  auto* caught = NewTracked<Caught>(kCaughtType);
  caught->index = index;
  caught->throwable = throwable;
  return caught;
}

int64_t CaughtIndex(Value outcome) {
  return outcome.Is(kCaughtType) ? outcome.As<Caught>()->index : -1;
}

Value CaughtThrowable(Value outcome) { return outcome.As<Caught>()->throwable; }

Value ThrowIfCaught(Value outcome) {
  if (outcome.Is(kCaughtType)) Throw(CaughtThrowable(outcome));
  return outcome;
}

}  // namespace kiln
