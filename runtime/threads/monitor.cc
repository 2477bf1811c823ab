// Objects have no room for a lock, so a table holds one for each object that is locked just now.
#include "runtime/threads/monitor.h"

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/threads/waiting.h"

namespace kiln {
namespace {

// A thread inside MonitorWait. Conditions wake threads for no reason, and Object.wait should not.
struct Notice {
  bool given;
  Notice* next;
};

struct Monitor {
  Value object;  // nil while the monitor is spare
  Sleeper* owner;
  int64_t depth;
  int64_t users;  // the threads that hold it, want it or wait on it
  Condition released;
  Condition noticed;
  Notice* notices;
  Monitor* next;
};

struct Bucket {
  Mutex mutex;
  Monitor* monitors = nullptr;

  Monitor* Find(Value object) const {
    Monitor* monitor = monitors;
    while (monitor != nullptr && !Identical(monitor->object, object)) monitor = monitor->next;
    return monitor;
  }

  Monitor* FindOrAdd(Value object) {
    if (Monitor* monitor = Find(object)) return monitor;
    Monitor* spare = Find(kNil);
    if (spare == nullptr) {
      spare = static_cast<Monitor*>(Allocate(sizeof(Monitor)));
      spare->next = monitors;
      monitors = spare;
    }
    spare->object = object;
    return spare;
  }

  Monitor* Held(Value object) const {
    Monitor* monitor = Find(object);
    if (monitor == nullptr || monitor->owner != CurrentSleeper()) {
      ThrowNew(kIllegalMonitorStateExceptionType, "current thread is not owner");
    }
    return monitor;
  }

  void Acquire(Monitor* monitor, int64_t depth) {
    while (monitor->owner != nullptr) monitor->released.Wait(mutex);
    monitor->owner = CurrentSleeper();
    monitor->depth = depth;
  }
};

constexpr size_t kBucketCount = 64;
constinit Bucket buckets[kBucketCount];

Bucket& BucketOf(Value object) {
  if (object.IsNil()) ThrowNew(kNullPointerExceptionType, "Cannot lock nil");
  const uint64_t identity = IsLong(object) ? UnboxLong(object) : object.bits / kGranuleBytes;
  return buckets[identity % kBucketCount];
}

void Release(Monitor* monitor) {
  monitor->owner = nullptr;
  monitor->released.NotifyOne();
}

void Notify(Value object, bool all) {
  Bucket& bucket = BucketOf(object);
  const Locked locked(bucket.mutex);
  Monitor* monitor = bucket.Held(object);
  while (monitor->notices != nullptr) {
    monitor->notices->given = true;
    monitor->notices = monitor->notices->next;
    if (!all) break;
  }
  monitor->noticed.NotifyAll();
}

}  // namespace

void MonitorEnter(Value object) {
  Bucket& bucket = BucketOf(object);
  const Sleeper* self = CurrentSleeper();
  const Locked locked(bucket.mutex);
  Monitor* monitor = bucket.FindOrAdd(object);
  if (monitor->owner == self) {
    ++monitor->depth;
    return;
  }
  ++monitor->users;
  bucket.Acquire(monitor, 1);
}

void MonitorExit(Value object) {
  Bucket& bucket = BucketOf(object);
  const Locked locked(bucket.mutex);
  Monitor* monitor = bucket.Held(object);
  if (--monitor->depth > 0) return;
  Release(monitor);
  if (--monitor->users == 0) monitor->object = kNil;
}

bool MonitorIsHeld(Value object) {
  Bucket& bucket = BucketOf(object);
  const Locked locked(bucket.mutex);
  const Monitor* monitor = bucket.Find(object);
  return monitor != nullptr && monitor->owner == CurrentSleeper();
}

void MonitorWait(Value object, int64_t milliseconds) {
  if (milliseconds < 0) ThrowNew(kIllegalArgumentExceptionType, "timeout value is negative");
  const Deadline deadline = milliseconds == 0 ? kNever : DeadlineAfter(milliseconds);
  Bucket& bucket = BucketOf(object);
  const Locked locked(bucket.mutex);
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
  const bool* interrupted = &CurrentSleeper()->interrupted;
  bool in_time = true;
  while (in_time && !notice.given && !__atomic_load_n(interrupted, __ATOMIC_SEQ_CST)) {
    in_time = monitor->noticed.Wait(bucket.mutex, deadline);
  }
  if (!notice.given) *link_to(&notice) = notice.next;
  bucket.Acquire(monitor, depth);
  if (!notice.given) CheckInterrupt();
}

void MonitorNotify(Value object) { Notify(object, false); }

void MonitorNotifyAll(Value object) { Notify(object, true); }

}  // namespace kiln
