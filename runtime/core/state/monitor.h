// The reentrant lock that every object has on the JVM.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

void MonitorEnter(Value object);
// Throws IllegalMonitorStateException unless the calling thread holds the lock.
void MonitorExit(Value object);
bool MonitorIsHeld(Value object);

// Object.wait, notify and notifyAll. A time of 0 sets no limit.
void MonitorWait(Value object, int64_t milliseconds);
void MonitorNotify(Value object);
void MonitorNotifyAll(Value object);

class Synchronized {
 public:
  explicit Synchronized(Value object) : object_(object) { MonitorEnter(object_); }
  Synchronized(const Synchronized&) = delete;
  Synchronized& operator=(const Synchronized&) = delete;
  ~Synchronized() { MonitorExit(object_); }

 private:
  Value object_;
};

}  // namespace kiln
