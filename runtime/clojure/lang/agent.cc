// Agents: references whose changes are queued, and made one at a time on the threads of a pool.
#include "runtime/core/state/agent.h"

#include <utility>

#include "runtime/clojure/lang/ref.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/state/value_queue.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/concurrent/executors.h"

namespace kiln {

extern const Type kAgentsType;

namespace {

struct Action : Object {
  Agent* agent;
  Value function;
  Value arguments;
  Value pool;
  Value when_done;  // nil, or a function to call once the watches have run too
};

// What the action that runs on this thread has sent. It is on this thread's stack.
constinit thread_local ValueQueue* held_sends = nullptr;

// For these two the caller holds the agent's mutex.
void NoteBacklog(Agent* agent) {
  __atomic_store_n(&agent->has_backlog, agent->actions.size() > 1, __ATOMIC_RELAXED);
}

void StoreError(Agent* agent, Value error) {
  if (agent->error != error) StoreShared(agent->error, error);
}

void CallErrorHandler(Agent* agent, Value error) {
  const Value handler = LoadShared(agent->error_handler);
  if (handler.IsNil()) return;
  try {
    Invoke(handler, agent, error);
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch): there is nobody left to tell
  }
}

void Start(Value action) {
  try {
    PoolExecute(action.As<Action>()->pool, action);
  } catch (const Thrown& thrown) {
    CallErrorHandler(action.As<Action>()->agent, thrown.value());
  }
}

void Enqueue(Value action) {
  Agent* agent = action.As<Action>()->agent;
  {
    const BusyLocked locked(agent->mutex);
    agent->actions.Push(action);
    NoteBacklog(agent);
    if (agent->actions.size() > 1 || !agent->error.IsNil()) return;
  }
  Start(action);
}

void Dispatch(Value action) {
  if (DeferUntilCommit(Dispatch, action)) return;
  if (held_sends != nullptr) {
    held_sends->Push(action);
  } else {
    Enqueue(action);
  }
}

int64_t ReleaseSends(ValueQueue& sends) {
  const int64_t count = sends.size();
  while (!sends.empty()) Enqueue(sends.Pop());
  return count;
}

// Returns the exception that the action threw, or nil.
Value Perform(const Action& action) {
  Agent* agent = action.agent;
  ValueQueue sends;
  held_sends = &sends;
  Value error;
  try {
    const Value before = LoadShared(agent->value);
    const Value after = Apply(action.function, Cons(before, action.arguments));
    Validate(LoadState(agent->state), after);
    StoreShared(agent->value, after);
    NotifyWatches(LoadState(agent->state), agent, before, after);
  } catch (const Thrown& thrown) {
    error = thrown.value();
  }
  held_sends = nullptr;
  if (error.IsNil()) ReleaseSends(sends);
  return error;
}

// Sends tend to come in bursts. Waiting a moment for the next costs less than being woken for it.
void LingerForNextSend(const Agent* agent) {
  constexpr int64_t kLingerNanoseconds = 2000;
  const auto has_backlog = [agent] {
    return __atomic_load_n(&agent->has_backlog, __ATOMIC_RELAXED);
  };
  if (has_backlog()) return;
  const Deadline end = DeadlineAfter(kLingerNanoseconds, 1);
  while (MonotonicNanoseconds() < end && !has_backlog()) continue;
}

// Returns the agent's next action if this thread is to run it, which spares waking another.
[[gnu::noinline]] Value RunAction(Value self) {
  const UsingBindingFrame undoes_bindings(CurrentBindingFrame());
  Agent* agent = self.As<Action>()->agent;
  Value error = Perform(*self.As<Action>());
  if (!error.IsNil()) {
    CallErrorHandler(agent, error);
    if (LoadShared(agent->error_mode) == KILN_KEYWORD("continue")) error = kNil;
  }
  if (self.As<Action>()->when_done.IsNil()) LingerForNextSend(agent);
  Value next;
  {
    const BusyLocked locked(agent->mutex);
    agent->actions.Pop();
    NoteBacklog(agent);
    StoreError(agent, error);
    if (error.IsNil() && !agent->actions.empty()) next = agent->actions.front();
  }
  const Value pool = self.As<Action>()->pool;
  if (!next.IsNil() && (next.As<Action>()->pool != pool || !PoolLetsTaskFollow(pool))) {
    Start(std::exchange(next, kNil));
  }
  if (const Value when_done = self.As<Action>()->when_done; !when_done.IsNil()) Invoke(when_done);
  return next;
}

Value RunActions(Value action) {
  while (!action.IsNil()) action = RunAction(action);
  return kNil;
}

constinit const Type kActionType{
    .name = "clojure.lang.Agent$Action", .interfaces = kRunnable, .calls = {.invoke0 = RunActions}};

}  // namespace

constinit const Type kAgentsType{.name = "kiln.lang.Agents"};

Value NewAgent(Value value) {
  auto* agent = New<Agent>(kAgentType);
  agent->mutex.native = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;  // It is held only for moments.
  agent->value = value;
  agent->error_mode = KILN_KEYWORD("continue");
  return agent;
}

int64_t AgentQueueCount(Value self) {
  const Locked locked(AsAgent(self)->mutex);
  return AsAgent(self)->actions.size();
}

Value AgentDispatchThen(Value self, Value function, Value arguments, Value pool, Value when_done) {
  TouchOutsideWorld("send");
  CheckReceiver(self, kAgentType);
  if (const Value error = AgentError(self); !error.IsNil()) {
    Throw(NewThrowable(kRuntimeExceptionType, NewString("Agent is failed, needs restart"), error));
  }
  Dispatch(
      GcNew<Action>(Object{&kActionType}, AsAgent(self), function, arguments, pool, when_done));
  return self;
}

Value AgentDispatch(Value self, Value function, Value arguments, Value pool) {
  return AgentDispatchThen(self, function, arguments, pool, kNil);
}

Value AgentRestart(Value self, Value value, bool clear_actions) {
  Agent* agent = AsAgent(self);
  if (!AgentError(self).IsNil()) Validate(LoadState(agent->state), value);
  Value next;
  {
    const BusyLocked locked(agent->mutex);
    if (agent->error.IsNil()) ThrowNew(kRuntimeExceptionType, "Agent does not need a restart");
    StoreShared(agent->value, value);
    StoreError(agent, kNil);
    if (clear_actions) agent->actions = {};
    if (!agent->actions.empty()) next = agent->actions.front();
  }
  if (!next.IsNil()) Start(next);
  return value;
}

int64_t AgentReleasePendingSends() { return held_sends == nullptr ? 0 : ReleaseSends(*held_sends); }
Value AgentErrorMode(Value self) { return LoadShared(AsAgent(self)->error_mode); }
Value AgentErrorHandler(Value self) { return LoadShared(AsAgent(self)->error_handler); }
void AgentSetErrorMode(Value self, Value mode) { StoreShared(AsAgent(self)->error_mode, mode); }

void AgentSetErrorHandler(Value self, Value handler) {
  StoreShared(AsAgent(self)->error_handler, handler);
}

namespace {

constexpr Member kAgentMembers[] = {
    KILN_MEMBER("new(Object)", NewAgent),
    KILN_MEMBER("static ExecutorService pooledExecutor", SendPool),
    KILN_MEMBER("static ExecutorService soloExecutor", SendOffPool),
    KILN_MEMBER("static int releasePendingSends()", AgentReleasePendingSends),
    KILN_MEMBER("Object dispatch(IFn, ISeq, Executor)", AgentDispatch),
    KILN_MEMBER("Object restart(Object, boolean)", AgentRestart),
    KILN_MEMBER("Throwable getError()", AgentError),
    KILN_MEMBER("int getQueueCount()", AgentQueueCount),
    KILN_MEMBER("Keyword getErrorMode()", AgentErrorMode),
    KILN_MEMBER("void setErrorMode(Keyword)", AgentSetErrorMode),
    KILN_MEMBER("IFn getErrorHandler()", AgentErrorHandler),
    KILN_MEMBER("void setErrorHandler(IFn)", AgentSetErrorHandler),
};

constexpr Member kAgentsMembers[] = {
    KILN_MEMBER("static Object dispatchThen(Agent, IFn, ISeq, Executor, IFn)", AgentDispatchThen)};

constexpr HostClass kClasses[] = {KILN_CLASS(kAgentType, kAgentMembers),
                                  KILN_CLASS(kAgentsType, kAgentsMembers)};

}  // namespace

KILN_MODULE(Agent, kClasses);

}  // namespace kiln
