// A go block usually runs for less time than it takes to wake a thread, or to move its data to
// another processor. So one worker runs them all for as long as it gets through them briskly, and a
// second, the scout, only looks now and then. It joins in if tasks are slow or a worker is stuck in
// one, and another becomes the scout. Blocks that compute so get every processor, and those that
// block get as many threads as they need.
#include "runtime/clojure/async/scheduler.h"

#include <algorithm>
#include <ctime>
#include <string>
#include <utility>

#include "runtime/clojure/async/go_block.h"
#include "runtime/clojure/async/library.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/machine.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/thread.h"

namespace kiln::async {
namespace {

// All in nanoseconds.
constexpr int64_t kBriskTask = 2'000;
constexpr int64_t kShortestPause = 50'000;
constexpr int64_t kLongestPause = 1'000'000;
constexpr int64_t kCrowdedPause = 10'000'000;  // The kernel counts processor time in such steps.
constexpr int64_t kIdleLife = 60'000'000'000;

// The size of the JVM's pool, up to core.async 1.7.
constexpr int kLeastRoom = 8;
// How long the scout's finding that tasks are slow holds.
constexpr int kTasksPerFinding = 256;

constinit thread_local bool is_dispatching = false;

void RunTask(Waiter* task) {
  const bool was_dispatching = std::exchange(is_dispatching, true);
  try {
    const UsingBindingFrame undoes_bindings(CurrentBindingFrame());
    if (task->type == &kGoBlockType) {
      RunBlock(static_cast<GoBlock*>(task));
    } else if (task->value == kAbsent) {
      RunnableRun(static_cast<Callback*>(task)->function);
    } else {
      Invoke(static_cast<Callback*>(task)->function, task->value);
    }
  } catch (const Thrown& thrown) {
    ReportFailure(thrown.value());
  }
  is_dispatching = was_dispatching;
}

int Processors() {
  static const int count = UsableProcessors();
  return count;
}

int64_t ProcessorTimeUsed() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * 1'000'000'000 + used.tv_nsec;
}

class Workers {
 public:
  void Give(Waiter* task) {
    Summons summons;
    {
      const BusyLocked locked(mutex_);
      tasks_.Push(task);
      summons = SummonIfWanted();
    }
    CarryOut(summons);
  }

  void Work() {
    for (int64_t round = kNoRound; RunNextTask(round);) continue;
  }

  void set_limit(int limit) { __atomic_store_n(&limit_, limit, __ATOMIC_RELAXED); }

 private:
  static constexpr int64_t kNoRound = -1;

  // It is decided under the mutex, and carried out after that is released.
  struct Summons {
    Sleeper* sleeper = nullptr;
    int64_t new_worker = 0;  // its number
  };

  // Whether a waiting task is to be taken at once.
  bool WantsHelp() const { return lively_ == 0 || (slow_tasks_ > 0 && running_ < Processors()); }

  Summons SummonIfWanted() {
    if (tasks_.empty() || is_summoning_ || (has_scout_ && !WantsHelp())) return {};
    Summons summons{.sleeper = idle_.TakeLatestWaiter()};
    if (summons.sleeper == nullptr) summons.sleeper = scout_.TakeWaiter();
    if (summons.sleeper == nullptr) {
      if (has_scout_ || count_ >= __atomic_load_n(&limit_, __ATOMIC_RELAXED)) return {};
      ++count_;
      summons.new_worker = ++count_ever_;
    }
    is_summoning_ = true;
    return summons;
  }

  void CarryOut(Summons summons) {
    if (summons.sleeper != nullptr) Wake(summons.sleeper);
    if (summons.new_worker != 0) Start(summons.new_worker);
  }
  void Start(int64_t number);

  // Out of line, so that an idle worker holds nothing of its last task.
  [[gnu::noinline]] bool RunNextTask(int64_t& round) {
    Waiter* task = nullptr;
    Summons summons;
    {
      const BusyLocked locked(mutex_);
      const bool has_finished_one = round != kNoRound;
      if (has_finished_one) {
        --running_;
        if (round == round_) --lively_;
      } else {
        is_summoning_ = false;
      }
      if ((tasks_.empty() || !has_finished_one) && !AwaitTurn()) return false;
      task = tasks_.Pop();
      round = round_;
      ++running_;
      ++lively_;
      ++lately_taken_;
      if (slow_tasks_ > 0) --slow_tasks_;
      summons = SummonIfWanted();
    }
    CarryOut(summons);
    RunTask(task);
    TakeInterrupt();  // it was meant for that task
    return true;
  }

  // False if the worker is to end.
  bool AwaitTurn() {
    if (running_ == 0) room_ = 0;
    for (bool is_in_time = true;;) {
      if (!tasks_.empty() && WantsHelp()) return true;
      if (!has_scout_ && lively_ > 0) {
        has_scout_ = true;
        const bool joins = Scout();
        has_scout_ = false;
        if (joins) return true;
      } else if (is_in_time) {
        is_in_time = idle_.Wait(mutex_, DeadlineAfter(kIdleLife, 1));
        is_summoning_ = false;
      } else {
        --count_;
        return false;
      }
    }
  }

  // True if the worker is to take a task, and false if there is nothing to watch.
  bool Scout() {
    for (int64_t pause = kShortestPause; lively_ > 0; pause = std::min(2 * pause, kLongestPause)) {
      const bool is_crowded = running_ >= std::max({room_, kLeastRoom, Processors()});
      const int64_t used_before = is_crowded ? ProcessorTimeUsed() : 0;
      const int64_t began = MonotonicNanoseconds();
      lately_taken_ = 0;
      scout_.Wait(mutex_, began + (is_crowded ? kCrowdedPause : pause));
      is_summoning_ = false;
      if (!tasks_.empty() && WantsHelp()) return true;

      const int64_t elapsed = MonotonicNanoseconds() - began;
      if (lately_taken_ * kBriskTask >= elapsed * lively_) continue;
      if (is_crowded && !tasks_.empty()) {
        // More threads help only if these are blocked, or keep every other task from starting.
        const bool are_blocked = 2 * (ProcessorTimeUsed() - used_before) < elapsed;
        if (!are_blocked && lately_taken_ > 0) continue;
        room_ = are_blocked ? 2 * running_ : running_ + 1;
      }
      if (lately_taken_ == 0) {
        ++round_;
        lively_ = 0;
      }
      if (tasks_.empty()) continue;
      slow_tasks_ = kTasksPerFinding;
      return true;
    }
    return false;
  }

  Mutex mutex_;
  WaiterQueue tasks_;
  Condition idle_;
  Condition scout_;
  int limit_ = INT32_MAX;
  int count_ = 0;
  int64_t count_ever_ = 0;
  int running_ = 0;
  int room_ = 0;  // how many may run before the scout asks whether they are blocked
  // A round ends when the scout finds every running worker stuck. Those that have begun their task
  // since then are lively, and can be expected to come back for another soon.
  int64_t round_ = 0;
  int lively_ = 0;
  int64_t lately_taken_ = 0;
  int slow_tasks_ = 0;
  bool is_summoning_ = false;  // a worker has been woken or started, and has yet to look
  bool has_scout_ = false;
};

constinit Workers workers;

constinit const Type kWorkerType{.name = "kiln.lang.Dispatcher",
                                 .interfaces = kRunnable,
                                 .calls = {.invoke0 = [](Value /*self*/) {
                                   workers.Work();
                                   return kNil;
                                 }}};

void Workers::Start(int64_t number) {
  try {
    const Value thread =
        NewThread(New<Object>(kWorkerType), NewString("async-dispatch-" + std::to_string(number)));
    ThreadSetDaemon(thread, true);
    ThreadStart(thread);
  } catch (const Thrown&) {
    const Locked locked(mutex_);
    is_summoning_ = false;
    if (--count_ == 0) throw;  // Otherwise the task waits for a worker that there is.
  }
}

// What the program's own executor gets. Only its first call counts.
struct Errand : Object {
  Waiter* task;
};

Value RunErrand(Value self) {
  Waiter* task = __atomic_exchange_n(&self.As<Errand>()->task, nullptr, __ATOMIC_ACQ_REL);
  if (task != nullptr) RunTask(task);
  return kNil;
}

constinit const Type kErrandType = FunctionType("kiln.lang.Errand", {.invoke0 = RunErrand});

// The function that gives a Runnable to that executor, or nil. The settings are read on first use,
// so that a program can make them in its -main.
Value OwnExecutor() {
  static constinit Value executor = kAbsent;
  if (LoadShared(executor) == kAbsent) {
    const Value settings = Invoke(library.dispatch_settings);
    const Value limit = Get(settings, KILN_KEYWORD("thread-limit"));
    if (!limit.IsNil()) workers.set_limit(static_cast<int>(ToInt(limit)));
    StoreShared(executor, Get(settings, KILN_KEYWORD("execute")));
  }
  return LoadShared(executor);
}

}  // namespace

void Schedule(Waiter* task) {
  TouchOutsideWorld("a channel's callback");
  const Value execute = OwnExecutor();
  if (execute.IsNil()) return workers.Give(task);
  auto* errand = NewTracked<Errand>(kErrandType);
  errand->task = task;
  Invoke(execute, errand);
}

bool IsDispatching() { return is_dispatching; }

}  // namespace kiln::async
