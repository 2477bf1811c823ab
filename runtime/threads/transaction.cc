// Refs and software transactions.
//
// A ref holds its recent values, each stamped with the number of the commit that wrote it. A
// transaction reads every ref as of the last commit before it began, keeps its writes to itself,
// and takes no lock until it commits. Commits take turns. One that finds a newer value in a ref
// that it wrote or ensured starts again.
#include "runtime/threads/transaction.h"

#include <sched.h>

#include "runtime/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/throwable.h"
#include "runtime/host/member.h"
#include "runtime/state/reference.h"
#include "runtime/threads/waiting.h"

namespace kiln {

extern const Type kRefType, kTransactionType;

namespace {

constexpr int kMostAttempts = 10'000;
// After this many attempts a transaction asks the others to wait, or a slow one might never win.
constexpr int kAttemptsBeforePriority = 8;
// They wait no longer than this, in case it is waiting for one of them.
constexpr int64_t kPriorityMilliseconds = 1000;
constexpr int64_t kDefaultMaxHistory = 10;

struct Version {
  Value value;
  int64_t stamp;
  Version* older;
};

struct Ref : Reference {
  Version* newest;
  int64_t min_history;
  int64_t max_history;
  bool history_fell_short;
};

template <typename T>
T Load(const T& place) {
  return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
}

template <typename T>
void Store(T& place, T value) {
  __atomic_store_n(&place, value, __ATOMIC_RELEASE);
}

int64_t HistoryCount(const Ref* ref) {
  int64_t count = 0;
  for (auto* old = Load(Load(ref->newest)->older); old != nullptr; old = Load(old->older)) ++count;
  return count;
}

void TrimHistory(Version* version, int64_t kept) {
  for (; version != nullptr && kept > 0; --kept) version = version->older;
  if (version != nullptr) Store<Version*>(version->older, nullptr);
}

class Transaction;

constinit Mutex commit_mutex;
constinit int64_t last_commit = 0;
constinit const Transaction* has_priority = nullptr;
constinit Condition priority_ended;
// It lives on this thread's stack, where the collector sees it.
constinit thread_local Transaction* current_transaction = nullptr;

constinit const Type kRetryType{.name = "clojure.lang.LockingTransaction$RetryEx",
                                .superclass = &kErrorType};
constinit Throwable retry_signal{{&kRetryType}};

// A commit stamps its refs before it counts itself. Waiting for the count makes it one event.
Value CommittedValue(const Ref* ref) {
  const Version* newest = Load(ref->newest);
  while (newest->stamp > Load(last_commit)) sched_yield();
  return newest->value;
}

class Transaction {
 public:
  Transaction() { current_transaction = this; }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { Leave(); }

  Value Run(Value body) {
    for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
      Begin(attempt >= kAttemptsBeforePriority);
      Value result;
      try {
        result = Invoke(body);
      } catch (const Thrown& thrown) {
        if (thrown.value() != Value(&retry_signal)) throw;
      }
      if (is_doomed_ || !Commit()) continue;
      Leave();
      Announce();
      return result;
    }
    ThrowNew(kRuntimeExceptionType, "Transaction failed after reaching retry limit");
  }

  Value Read(Ref* ref) {
    if (const Entry* entry = Find(ref)) return entry->value;
    for (auto* version = Load(ref->newest); version != nullptr; version = Load(version->older)) {
      if (version->stamp <= read_stamp_) return version->value;
    }
    Store(ref->history_fell_short, true);
    Retry();
  }

  Value Write(Ref* ref, Value value) {
    if (const Entry* entry = Find(ref); entry != nullptr && !entry->commutes.empty()) {
      ThrowNew(kIllegalStateExceptionType, "Can't set after commute");
    }
    Entry& entry = Protect(ref);
    entry.is_written = true;
    return entry.value = value;
  }

  void Ensure(Ref* ref) { Protect(ref); }

  Value Commute(Ref* ref, Value function, Value arguments) {
    Entry& entry = FindOrAdd(ref);
    entry.commutes.push_back({function, arguments});
    return entry.value = Apply(function, Cons(entry.value, arguments));
  }

  void Defer(void (*effect)(Value), Value argument) { effects_.push_back({effect, argument}); }

 private:
  struct Commutation {
    Value function;
    Value arguments;
  };

  // What this attempt has done to one ref.
  struct Entry {
    Ref* ref;
    Value value;
    Value replaced;
    bool is_protected;  // it must not have changed since the attempt began
    bool is_written;
    GcVector<Commutation> commutes;

    bool Changes() const { return is_written || !commutes.empty(); }
  };

  struct Effect {
    void (*function)(Value);
    Value argument;
  };

  void Begin(bool wants_priority) {
    if (wants_priority) {
      const Locked locked(commit_mutex);
      if (has_priority == nullptr) has_priority = this;
    }
    read_stamp_ = Load(last_commit);
    is_doomed_ = false;
    index_ = kNil;
    entries_.clear();
    effects_.clear();
  }

  void Leave() {
    current_transaction = nullptr;
    if (Load(has_priority) != this) return;
    const Locked locked(commit_mutex);
    has_priority = nullptr;
    priority_ended.NotifyAll();
  }

  // The flag stands even if the body catches the signal.
  [[noreturn]] void Retry() {
    is_doomed_ = true;
    Throw(&retry_signal);
  }

  bool IsStale(const Ref* ref) const { return Load(ref->newest)->stamp > read_stamp_; }

  Entry* Find(Ref* ref) const {
    const Value position = Get(index_, ref);
    return position.IsNil() ? nullptr : entries_[position.AsFixnum()];
  }

  Entry& FindOrAdd(Ref* ref) {
    if (Entry* entry = Find(ref)) return *entry;
    index_ = Assoc(index_, ref, Fixnum(static_cast<int64_t>(entries_.size())));
    return *entries_.emplace_back(GcNew<Entry>(ref, CommittedValue(ref)));
  }

  Entry& Protect(Ref* ref) {
    Entry& entry = FindOrAdd(ref);
    if (IsStale(ref)) Retry();
    entry.is_protected = true;
    return entry;
  }

  // Gives each commuted ref its final value, and has the validators check all. Their functions may
  // read refs and so add entries.
  void Settle() {
    for (size_t i = 0; i < entries_.size(); ++i) {
      Entry* entry = entries_[i];
      entry->replaced = entry->ref->newest->value;
      if (!entry->is_protected) {
        entry->value = entry->replaced;
        for (const Commutation& step : GcVector<Commutation>(entry->commutes)) {
          entry->value = Apply(step.function, Cons(entry->value, step.arguments));
        }
      }
      if (entry->Changes()) Validate(LoadState(entry->ref->state), entry->value);
    }
  }

  void Publish() {
    // Allocation can throw, and must not once the first ref has changed.
    GcVector<Version*> versions;
    for (const Entry* entry : entries_) {
      versions.push_back(GcNew<Version>(entry->value, last_commit + 1, entry->ref->newest));
    }
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (!entries_[i]->Changes()) continue;
      Ref* ref = entries_[i]->ref;
      const int64_t count = HistoryCount(ref);
      const bool grows = count < Load(ref->min_history) ||
                         (Load(ref->history_fell_short) && count < Load(ref->max_history));
      if (grows) Store(ref->history_fell_short, false);
      TrimHistory(versions[i], grows ? count + 1 : count);
      Store(ref->newest, versions[i]);
    }
    Store(last_commit, last_commit + 1);
  }

  bool Commit() {
    if (entries_.empty()) return true;
    const Locked locked(commit_mutex);
    if (has_priority != nullptr) {
      const Deadline deadline = DeadlineAfter(kPriorityMilliseconds);
      while (has_priority != nullptr && has_priority != this) {
        if (!priority_ended.Wait(commit_mutex, deadline)) break;
      }
    }
    for (const Entry* entry : entries_) {
      if (entry->is_protected && IsStale(entry->ref)) return false;
    }
    // Nothing else can commit now, so validators and commuted functions read the newest values.
    read_stamp_ = last_commit;
    Settle();
    Publish();
    return true;
  }

  void Announce() const {
    for (const Entry* entry : entries_) {
      if (!entry->Changes()) continue;
      NotifyWatches(LoadState(entry->ref->state), entry->ref, entry->replaced, entry->value);
    }
    for (const Effect& effect : effects_) effect.function(effect.argument);
  }

  int64_t read_stamp_ = 0;
  bool is_doomed_ = false;
  Value index_;  // a map from refs to positions in entries_
  GcVector<Entry*> entries_;
  GcVector<Effect> effects_;
};

Transaction& Running() {
  if (current_transaction == nullptr)
    ThrowNew(kIllegalStateExceptionType, "No transaction running");
  return *current_transaction;
}

Value RefValue(Value self) {
  Ref* ref = self.As<Ref>();
  return current_transaction == nullptr ? CommittedValue(ref) : current_transaction->Read(ref);
}

Value InvokeRef(Value self, Values arguments) {
  CheckStack();
  return InvokeWith(RefValue(self), arguments);
}

// Any fixed order will do.
int64_t CompareRefs(Value self, Value other) {
  Expect<Ref>(other, kRefType);
  return int64_t{self.bits > other.bits} - int64_t{self.bits < other.bits};
}

constexpr Slots kRefSlots{.compare_to = CompareRefs, .meta = ReferenceMeta, .deref = RefValue};

}  // namespace

constinit const Type kRefType{.name = "clojure.lang.Ref",
                              .superclass = &kARefType,
                              .interfaces = kARefInterfaces | kIFn | kComparable,
                              .slots = &kRefSlots,
                              .calls = {.invoke_many = InvokeRef}};
constinit const Type kTransactionType{.name = "clojure.lang.LockingTransaction"};

bool DeferUntilCommit(void (*effect)(Value), Value argument) {
  if (current_transaction == nullptr) return false;
  current_transaction->Defer(effect, argument);
  return true;
}

bool TransactionIsRunning() { return current_transaction != nullptr; }

Value RunInTransaction(Value body) {
  return TransactionIsRunning() ? Invoke(body) : Transaction().Run(body);
}

Value NewRef(Value value) {
  auto* ref = New<Ref>(kRefType);
  ref->newest = GcNew<Version>(value, 0, nullptr);
  ref->max_history = kDefaultMaxHistory;
  return ref;
}

Value RefSet(Value self, Value value) { return Running().Write(self.As<Ref>(), value); }
void RefTouch(Value self) { Running().Ensure(self.As<Ref>()); }

Value RefAlter(Value self, Value function, Value arguments) {
  return RefSet(self, Apply(function, Cons(Running().Read(self.As<Ref>()), arguments)));
}

Value RefCommute(Value self, Value function, Value arguments) {
  return Running().Commute(self.As<Ref>(), function, arguments);
}

int64_t RefHistoryCount(Value self) { return HistoryCount(self.As<Ref>()); }
int64_t RefMinHistory(Value self) { return Load(self.As<Ref>()->min_history); }
int64_t RefMaxHistory(Value self) { return Load(self.As<Ref>()->max_history); }

Value RefSetMinHistory(Value self, int64_t count) {
  Store(self.As<Ref>()->min_history, count);
  return self;
}

Value RefSetMaxHistory(Value self, int64_t count) {
  Store(self.As<Ref>()->max_history, count);
  return self;
}

namespace {

constexpr Member kRefMembers[] = {
    KILN_MEMBER("new(Object)", NewRef),
    KILN_MEMBER("Object set(Object)", RefSet),
    KILN_MEMBER("Object alter(IFn, ISeq)", RefAlter),
    KILN_MEMBER("Object commute(IFn, ISeq)", RefCommute),
    KILN_MEMBER("void touch()", RefTouch),
    KILN_MEMBER("int getHistoryCount()", RefHistoryCount),
    KILN_MEMBER("int getMinHistory()", RefMinHistory),
    KILN_MEMBER("int getMaxHistory()", RefMaxHistory),
    KILN_MEMBER("Ref setMinHistory(int)", RefSetMinHistory),
    KILN_MEMBER("Ref setMaxHistory(int)", RefSetMaxHistory),
};

constexpr Member kTransactionMembers[] = {
    KILN_MEMBER("static boolean isRunning()", TransactionIsRunning),
    KILN_MEMBER("static Object runInTransaction(Callable)", RunInTransaction),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kRefType, kRefMembers),
                                  KILN_CLASS(kTransactionType, kTransactionMembers)};

}  // namespace

KILN_MODULE(Transaction, kClasses);

}  // namespace kiln
