// Refs and software transactions.
//
// A ref holds its recent values, each stamped with the number of the commit that wrote it. A
// transaction reads every ref as of the last commit before it began, and keeps its writes to itself
// until it commits. It claims a ref when it writes or ensures it, and a commuted one only to
// commit. One that meets another's claim waits a little and starts again, unless it is the older
// and has run for a while: then the other starts again. No lock is held while the program's code
// runs.
#include "runtime/clojure/lang/ref.h"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/throwable.h"

namespace kiln {

extern const Type kRefType, kTransactionType;

namespace {

constexpr int kMostAttempts = 10'000;
// How long one waits for another's claim, which may in turn be waiting for it.
constexpr int64_t kPatienceMilliseconds = 100;
// How long one must have run to take a ref from a younger one.
constexpr int64_t kSeniorityNanoseconds = 10 * kNanosecondsPerMillisecond;
// With more refs than this, a transaction keeps an index of them.
constexpr size_t kFewRefs = 8;
constexpr int64_t kDefaultMaxHistory = 10;

struct Version {
  Value value;
  int64_t stamp;
  Version* older;
};

class Transaction;

struct Ref : Reference {
  Version* newest;
  int64_t min_history;
  int64_t max_history;
  bool history_fell_short;
  // claims_mutex guards these.
  Transaction* writer;
  int32_t ensurers;
  int32_t waiting_writers;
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

constinit Mutex claims_mutex;
constinit Condition claims_changed;
constinit int64_t last_commit = 0;  // changed under that mutex
// It lives on this thread's stack, where the collector sees it.
constinit thread_local Transaction* current_transaction = nullptr;

constinit const Type kRetryType{.name = "clojure.lang.LockingTransaction$RetryEx",
                                .superclass = &kErrorType};
constinit Throwable retry_signal{{{&kRetryType}}};

// A commit stamps its refs before it counts itself. Waiting for the count makes it one event.
Value CommittedValue(const Ref* ref) {
  const Version* newest = Load(ref->newest);
  while (newest->stamp > Load(last_commit)) sched_yield();
  return newest->value;
}

// The caller holds claims_mutex. False if `ready()` did not come true in time.
template <typename Ready>
bool AwaitClaims(Ready ready) {
  if (ready()) return true;
  const Deadline deadline = DeadlineAfter(kPatienceMilliseconds);
  while (claims_changed.Wait(claims_mutex, deadline) && !ready()) continue;
  return ready();
}

class Transaction {
 public:
  Transaction() { current_transaction = this; }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    current_transaction = nullptr;
    Abandon();
  }

  Value Run(Value body) {
    for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
      Begin();
      Value result;
      try {
        result = Invoke(body);
        Commit();
      } catch (const Thrown& thrown) {
        if (thrown.value() != Value(&retry_signal)) throw;
        continue;
      }
      current_transaction = nullptr;
      Announce();
      return result;
    }
    ThrowNew(kRuntimeExceptionType, "Transaction failed after reaching retry limit");
  }

  Value Read(Ref* ref) {
    CheckNotDoomed();
    if (const Entry* entry = Find(ref)) return entry->value;
    for (auto* version = Load(ref->newest); version != nullptr; version = Load(version->older)) {
      if (version->stamp <= read_stamp_) return version->value;
    }
    Store(ref->history_fell_short, true);
    Retry();
  }

  Value Write(Ref* ref, Value value) {
    Entry& entry = FindOrAdd(ref);
    if (!entry.commutes.empty()) ThrowNew(kIllegalStateExceptionType, "Can't set after commute");
    if (!entry.is_written) {
      const Locked locked(claims_mutex);
      AwaitWritable(entry);
      if (IsStale(ref)) Retry();
      Claim(entry);
      entry.is_written = true;
    }
    return entry.value = value;
  }

  void Ensure(Ref* ref) {
    Entry& entry = FindOrAdd(ref);
    if (entry.is_written || entry.is_ensured) return;
    const Locked locked(claims_mutex);
    // Ensures that overlap without end would starve a writer.
    AwaitClaims([&] { return !IsBeingCommitted(ref) && (ref->waiting_writers == 0 || Ensures()); });
    if (IsStale(ref)) Retry();
    if (RivalFor(ref) != nullptr) YieldTo(ref);
    ++ref->ensurers;
    entry.is_ensured = has_claims_ = true;
  }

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
    bool is_ensured;
    bool is_written;
    GcVector<Commutation> commutes;

    bool Changes() const { return is_written || !commutes.empty(); }
    bool MayRunCode() const { return IsOnlyCommuted() || LoadState(ref->state) != nullptr; }
    bool IsOnlyCommuted() const { return !is_written && !commutes.empty(); }
  };

  struct Effect {
    void (*function)(Value);
    Value argument;
  };

  void Begin() {
    Abandon();
    read_stamp_ = Load(last_commit);
    is_doomed_ = is_committing_ = false;
    index_ = kNil;
    entries_.clear();
    effects_.clear();
  }

  void Abandon() {
    if (!has_claims_) return;
    const Locked locked(claims_mutex);
    ReleaseClaims();
  }

  // The flag stands even if the body catches the signal.
  [[noreturn]] void Retry() {
    Store(is_doomed_, true);
    Throw(&retry_signal);
  }

  void CheckNotDoomed() {
    if (Load(is_doomed_)) Retry();
  }

  bool IsStale(const Ref* ref) const { return Load(ref->newest)->stamp > read_stamp_; }

  Entry* Find(Ref* ref) const {
    if (entries_.size() <= kFewRefs) {
      const auto found = std::ranges::find(entries_, ref, &Entry::ref);
      return found == entries_.end() ? nullptr : *found;
    }
    const Value position = Get(index_, ref);
    return position.IsNil() ? nullptr : entries_[position.AsFixnum()];
  }

  Entry& FindOrAdd(Ref* ref) {
    CheckNotDoomed();
    if (Entry* entry = Find(ref)) return *entry;
    entries_.push_back(GcNew<Entry>(ref, CommittedValue(ref)));
    if (entries_.size() > kFewRefs) {
      for (int64_t i = Count(index_); i < std::ssize(entries_); ++i) {
        index_ = Assoc(index_, entries_[i]->ref, Fixnum(i));
      }
    }
    return *entries_.back();
  }

  // From here to Publish, the caller holds claims_mutex.

  static void EndEnsure(Entry& entry) {
    if (std::exchange(entry.is_ensured, false)) --entry.ref->ensurers;
  }

  void ReleaseClaims() {
    for (Entry* entry : entries_) {
      if (entry->ref->writer == this) entry->ref->writer = nullptr;
      EndEnsure(*entry);
    }
    has_claims_ = false;
    claims_changed.NotifyAll();
  }

  bool Ensures() const { return std::ranges::any_of(entries_, &Entry::is_ensured); }

  // The other transaction that may yet write the ref, or null.
  Transaction* RivalFor(const Ref* ref) const {
    Transaction* writer = ref->writer;
    return writer == nullptr || writer == this || Load(writer->is_doomed_) ? nullptr : writer;
  }

  bool IsBeingCommitted(const Ref* ref) const {
    const Transaction* rival = RivalFor(ref);
    return rival != nullptr && rival->is_committing_;
  }

  bool IsEnsuredByOthers(const Entry& entry) const {
    return entry.ref->ensurers > (entry.is_ensured ? 1 : 0);
  }

  bool IsWritable(const Entry& entry) const {
    return !IsEnsuredByOthers(entry) && !IsBeingCommitted(entry.ref);
  }

  void AwaitWritable(const Entry& entry) {
    if (IsWritable(entry)) return;
    // Two that each want what the other has ensured would both wait in vain.
    const bool gives_up = IsEnsuredByOthers(entry) && Ensures();
    if (gives_up) ReleaseClaims();
    ++entry.ref->waiting_writers;
    const bool is_writable = AwaitClaims([&] { return IsWritable(entry); });
    if (--entry.ref->waiting_writers == 0) claims_changed.NotifyAll();
    if (gives_up || !is_writable) Retry();
  }

  [[noreturn]] void YieldTo(const Ref* ref) {
    ReleaseClaims();
    AwaitClaims([&] { return RivalFor(ref) == nullptr; });
    Retry();
  }

  // The entry must be writable.
  void Claim(Entry& entry) {
    CheckNotDoomed();
    if (Transaction* rival = RivalFor(entry.ref)) {
      const bool is_senior =
          start_ < rival->start_ && MonotonicNanoseconds() - start_ > kSeniorityNanoseconds;
      if (!is_senior) YieldTo(entry.ref);
      Store(rival->is_doomed_, true);
      claims_changed.NotifyAll();
    }
    entry.ref->writer = this;
    EndEnsure(entry);
    has_claims_ = true;
  }

  // It takes them all in one step, so that commutes never meet each other's claims.
  void ClaimCommuted() {
    const auto is_blocked = [this](const Entry* entry) {
      return entry->IsOnlyCommuted() && !IsWritable(*entry);
    };
    for (auto blocked = std::ranges::find_if(entries_, is_blocked); blocked != entries_.end();
         blocked = std::ranges::find_if(entries_, is_blocked)) {
      AwaitWritable(**blocked);
    }
    for (Entry* entry : entries_) {
      if (entry->IsOnlyCommuted()) Claim(*entry);
    }
  }

  void Publish() {
    // Allocation can throw, and must not once the first ref has changed.
    GcVector<Version*> versions;
    versions.reserve(entries_.size());
    for (const Entry* entry : entries_) {
      versions.push_back(GcNew<Version>(entry->value, last_commit + 1, entry->ref->newest));
    }
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (!entries_[i]->Changes()) continue;
      Ref* ref = entries_[i]->ref;
      entries_[i]->replaced = ref->newest->value;
      const int64_t count = HistoryCount(ref);
      const bool grows = count < Load(ref->min_history) ||
                         (Load(ref->history_fell_short) && count < Load(ref->max_history));
      if (grows) Store(ref->history_fell_short, false);
      TrimHistory(versions[i], grows ? count + 1 : count);
      Store(ref->newest, versions[i]);
    }
    Store(last_commit, last_commit + 1);
  }

  // After this no other transaction can take a ref from this one.
  void BeginCommit() {
    const Locked locked(claims_mutex);
    ClaimCommuted();
    CheckNotDoomed();
    is_committing_ = true;
  }

  // Gives each commuted ref its final value, and has the validators check all. Their functions may
  // use refs and so add entries.
  void Settle() {
    const size_t claimed = entries_.size();
    for (size_t i = 0; i < entries_.size(); ++i) {
      Entry* entry = entries_[i];
      if (!entry->IsOnlyCommuted()) continue;
      if (i >= claimed) BeginCommit();
      entry->value = Load(entry->ref->newest)->value;
      for (const Commutation& step : GcVector<Commutation>(entry->commutes)) {
        entry->value = Apply(step.function, Cons(entry->value, step.arguments));
      }
    }
    for (size_t i = 0; i < entries_.size(); ++i) {
      const Entry* entry = entries_[i];
      if (entry->Changes()) Validate(LoadState(entry->ref->state), entry->value);
    }
  }

  void Commit() {
    CheckNotDoomed();
    if (entries_.empty()) return;
    if (std::ranges::any_of(entries_, &Entry::MayRunCode)) {
      BeginCommit();
      Settle();
    }
    const Locked locked(claims_mutex);
    ClaimCommuted();  // in case a validator has commuted one more
    CheckNotDoomed();
    Publish();
    ReleaseClaims();
  }

  void Announce() const {
    for (const Entry* entry : entries_) {
      if (!entry->Changes()) continue;
      NotifyWatches(LoadState(entry->ref->state), entry->ref, entry->replaced, entry->value);
    }
    for (const Effect& effect : effects_) effect.function(effect.argument);
  }

  const int64_t start_ = MonotonicNanoseconds();
  int64_t read_stamp_ = 0;
  bool is_doomed_ = false;  // a senior transaction may set it
  bool is_committing_ = false;
  bool has_claims_ = false;
  Value index_;  // a map from refs to positions in entries_, unless they are few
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
    KILN_MEMBER("clojure.lang.Ref setMinHistory(int)", RefSetMinHistory),
    KILN_MEMBER("clojure.lang.Ref setMaxHistory(int)", RefSetMaxHistory),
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
