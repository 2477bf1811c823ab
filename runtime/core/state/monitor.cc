// Objects have no room for a lock, so a table holds one for each object that is locked just now.
//
// Most locks meet no other thread. So a thread takes an idle bucket of the table whole, with one
// compare-and-swap, and notes the object in its Sleeper: a thin lock. Whoever needs more of that
// bucket first inflates it, which turns the thin lock into a Monitor. The owner counts its further
// entries in its note, whether or not the lock has been inflated since.
#include "runtime/core/state/monitor.h"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/waiting.h"

namespace kiln {
namespace {

// A thread inside MonitorWait. Conditions wake threads for no reason, and Object.wait should not.
struct Notice {
  bool given;
  Notice* next;
};

struct Monitor {
  Value object;
  Sleeper* owner;
  int64_t depth;
  int64_t users;  // the threads that hold it, want it or wait on it
  bool has_heir;  // a thread has been woken to take it, and has yet to try
  Condition released;
  Condition noticed;
  Notice* notices;
  Monitor* next;
};

constinit ThinLock inflated{};

constexpr size_t kBucketCount = 64;
// A deep recursion can hold thousands of locks, so a bucket spreads its monitors over several
// lists.
constexpr size_t kListsInBucket = 32;

KILN_INLINE uint64_t IdentityOf(Value object) {
  return IsLong(object) ? UnboxLong(object) : object.bits / kGranuleBytes;
}

struct Bucket {
  ThinLock* thin_owner = nullptr;  // or `inflated`, while the fields below are in use
  Mutex mutex;
  Monitor** lists = nullptr;  // made by the first inflation
  int64_t monitor_count = 0;
  Monitor* spare = nullptr;

  Monitor*& ListOf(Value object) const {
    return lists[IdentityOf(object) / kBucketCount % kListsInBucket];
  }

  Monitor* Find(Value object) const {
    Monitor* monitor = ListOf(object);
    while (monitor != nullptr && !Identical(monitor->object, object)) monitor = monitor->next;
    return monitor;
  }

  void PrepareToAdd() {
    if (lists == nullptr)
      lists = static_cast<Monitor**>(Allocate(kListsInBucket * sizeof(Monitor*)));
    if (spare == nullptr) spare = static_cast<Monitor*>(Allocate(sizeof(Monitor)));
  }

  Monitor* Add(Value object) {
    PrepareToAdd();
    spare->object = object;
    spare->next = ListOf(object);
    ++monitor_count;
    return ListOf(object) = std::exchange(spare, nullptr);
  }

  void Remove(Monitor* monitor) {
    Monitor** link = &ListOf(monitor->object);
    while (*link != monitor) link = &(*link)->next;
    *link = std::exchange(monitor->next, nullptr);
    --monitor_count;
    monitor->object = kNil;
    spare = monitor;
  }

  Monitor* FindOrAdd(Value object) {
    Monitor* monitor = Find(object);
    return monitor != nullptr ? monitor : Add(object);
  }

  void Inflate() {
    if (__atomic_load_n(&thin_owner, __ATOMIC_RELAXED) == &inflated) return;
    PrepareToAdd();  // first, since it may throw
    const ThinLock* note = __atomic_exchange_n(&thin_owner, &inflated, __ATOMIC_SEQ_CST);
    if (note == nullptr) return;
    // The owner cannot change its note before it has had the mutex.
    Monitor* monitor = Add(note->object);
    monitor->owner = note->owner;
    monitor->depth = monitor->users = 1;
  }

  void DeflateIfIdle() {
    if (monitor_count == 0) __atomic_store_n(&thin_owner, nullptr, __ATOMIC_RELEASE);
  }

  Monitor* Held(Value object) const {
    Monitor* monitor = Find(object);
    if (monitor == nullptr || monitor->owner != CurrentSleeper()) {
      ThrowNew(kIllegalMonitorStateExceptionType, "current thread is not owner");
    }
    return monitor;
  }

  void Acquire(Monitor* monitor, int64_t depth) {
    while (monitor->owner != nullptr) {
      monitor->released.Wait(mutex, kNever, kBlocked);
      monitor->has_heir = false;
    }
    monitor->owner = CurrentSleeper();
    monitor->depth = depth;
  }
};

// Holds a bucket's mutex, with every lock of the bucket in its monitors.
class Inflation {
 public:
  explicit Inflation(Bucket& bucket) : bucket_(bucket), locked_(bucket.mutex) { bucket.Inflate(); }
  ~Inflation() { bucket_.DeflateIfIdle(); }

 private:
  Bucket& bucket_;
  Locked locked_;
};

constinit Bucket buckets[kBucketCount];

KILN_INLINE Bucket& BucketOf(Value object) {
  if (object.IsNil()) ThrowNew(kNullPointerExceptionType, "Cannot lock nil");
  return buckets[IdentityOf(object) % kBucketCount];
}

void Release(Monitor* monitor) {
  monitor->owner = nullptr;
  if (monitor->has_heir) return;
  Sleeper* heir = monitor->released.TakeWaiter();
  monitor->has_heir = heir != nullptr;
  Wake(heir);
}

void Notify(Value object, bool all) {
  Bucket& bucket = BucketOf(object);
  const Inflation inflation(bucket);
  Monitor* monitor = bucket.Held(object);
  while (monitor->notices != nullptr) {
    monitor->notices->given = true;
    monitor->notices = monitor->notices->next;
    if (!all) break;
  }
  monitor->noticed.NotifyAll();
}

// Nil finds a free note.
KILN_INLINE ThinLock* FindNote(Sleeper& self, Value object) {
  for (ThinLock& note : self.thin_locks) {
    if (Identical(note.object, object)) return &note;
  }
  return nullptr;
}

// Another thread is likely to hold a thin lock only for a moment.
[[gnu::noinline]] bool RetryThinLock(Bucket& bucket, ThinLock* note) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const ThinLock* holder = __atomic_load_n(&bucket.thin_owner, __ATOMIC_RELAXED);
    const auto is_holder = [holder](const ThinLock& own) { return &own == holder; };
    if (holder == &inflated || std::ranges::any_of(note->owner->thin_locks, is_holder)) break;
    sched_yield();
    if (CompareAndSwap<ThinLock*>(bucket.thin_owner, nullptr, note)) return true;
  }
  return false;
}

[[gnu::noinline]] void EnterInflated(Bucket& bucket, Value object, const Sleeper* self) {
  const Inflation inflation(bucket);
  Monitor* monitor = bucket.FindOrAdd(object);
  if (monitor->owner == self) {
    ++monitor->depth;
    return;
  }
  ++monitor->users;
  bucket.Acquire(monitor, 1);
}

[[gnu::noinline]] void ExitInflated(Bucket& bucket, Value object) {
  const Inflation inflation(bucket);
  Monitor* monitor = bucket.Held(object);
  if (--monitor->depth > 0) return;
  Release(monitor);
  if (--monitor->users == 0) bucket.Remove(monitor);
}

}  // namespace

void MonitorEnter(Value object) {
  Bucket& bucket = BucketOf(object);
  Sleeper* self = CurrentSleeper();
  if (ThinLock* held = FindNote(*self, object)) {
    ++held->reentries;
    return;
  }
  if (ThinLock* note = FindNote(*self, kNil)) {
    *note = {self, object, 0};
    if (CompareAndSwap<ThinLock*>(bucket.thin_owner, nullptr, note) || RetryThinLock(bucket, note))
      return;
    note->object = kNil;
  }
  EnterInflated(bucket, object, self);
}

void MonitorExit(Value object) {
  Bucket& bucket = BucketOf(object);
  ThinLock* note = FindNote(*CurrentSleeper(), object);
  if (note == nullptr) return ExitInflated(bucket, object);
  if (note->reentries-- > 0) return;
  if (!CompareAndSwap<ThinLock*>(bucket.thin_owner, note, nullptr)) ExitInflated(bucket, object);
  note->object = kNil;
}

bool MonitorIsHeld(Value object) {
  Bucket& bucket = BucketOf(object);
  const Inflation inflation(bucket);
  const Monitor* monitor = bucket.Find(object);
  return monitor != nullptr && monitor->owner == CurrentSleeper();
}

void MonitorWait(Value object, int64_t milliseconds) {
  if (milliseconds < 0) ThrowNew(kIllegalArgumentExceptionType, "timeout value is negative");
  const Deadline deadline = milliseconds == 0 ? kNever : DeadlineAfter(milliseconds);
  Bucket& bucket = BucketOf(object);
  const Inflation inflation(bucket);
  Monitor* monitor = bucket.Held(object);
  const auto link_to = [monitor](const Notice* wanted) {
    Notice** link = &monitor->notices;
    while (*link != wanted) link = &(*link)->next;
    return link;
  };
  Notice notice{false, nullptr};
  *link_to(nullptr) = &notice;
  const int64_t depth = monitor->depth;
  Release(monitor);
  bool in_time = true;
  while (in_time && !notice.given && !HasInterrupt()) {
    in_time = monitor->noticed.Wait(bucket.mutex, deadline);
  }
  if (!notice.given) *link_to(&notice) = notice.next;
  bucket.Acquire(monitor, depth);
  if (!notice.given) CheckInterrupt();
}

void MonitorNotify(Value object) { Notify(object, false); }

void MonitorNotifyAll(Value object) { Notify(object, true); }

}  // namespace kiln
