// The state of a go block. transpiler/analyze/go_block.cc makes its function, and explains how that
// parks and resumes.
#pragma once

#include "runtime/clojure/async/channel.h"

namespace kiln::async {

struct GoBlock : Waiter {
  // The operation that it waits for may complete while its function is still returning. Whichever
  // of the two is later has it run again.
  enum State : uint8_t { kRunning, kParked, kWoken };

  Value function;  // takes the block, and returns either that or the result
  Channel* result;
  Value bindings;
  uint32_t point;  // the number of the call at which it has parked, or 0
  uint8_t state;

  Value* locals() { return reinterpret_cast<Value*>(this + 1); }
};

// Runs it until it waits or ends.
void RunBlock(GoBlock* block);
// Its operation has completed.
void WakeBlock(GoBlock* block);

}  // namespace kiln::async

namespace kiln {

// Schedules a new block, and returns the channel for its result.
Value StartGoBlock(Value block);

// The rest is for the code of a block. Those that return no other result return the block.
Value NewGoBlock(Value function, int64_t local_count);
Value SaveLocal(Value block, int64_t slot, Value value);
// Empties the slot, so that the block holds only what it still needs.
Value RestoreLocal(Value block, int64_t slot, Value if_empty);
Value ParkAt(Value block, int64_t point);
bool IsParking(Value block);
int64_t TakeResumePoint(Value block);
Value TakeResumedValue(Value block);

// These return the block if it is to park.
Value ParkingTake(Value block, Value port);
Value ParkingPut(Value block, Value port, Value item);
Value ParkingAlts(Value block, Value ports, Value options);

// The outcome of a `try` whose clause of this index is still to run.
Value NewCaught(int64_t index, Value throwable);
// -1 for any other outcome.
int64_t CaughtIndex(Value outcome);
Value CaughtThrowable(Value outcome);
Value ThrowIfCaught(Value outcome);

}  // namespace kiln
