// The representation of an Agent.
#pragma once

#include "runtime/core/state/reference.h"
#include "runtime/core/state/value_queue.h"
#include "runtime/core/sync.h"
#include "runtime/core/value.h"

namespace kiln {

// Whether `reference` is an agent that an exception has stopped.
bool IsFailedAgent(Value reference);

extern const Type kAgentType;

struct Agent : Reference {
  Value value;
  Value error_mode;
  Value error_handler;
  Mutex mutex;         // guards changes to the two below
  Value error;         // the exception that stopped the agent, or nil
  ValueQueue actions;  // unless the agent has stopped, the first is with its pool
  bool has_backlog;    // a hint, read without the mutex, that a second action is waiting
};

inline Agent* AsAgent(Value self) { return self.As<Agent>(); }

Value AgentError(Value self);

}  // namespace kiln
