// A descriptor that threads share, and that any of them may close while the others wait on it.
//
// The primitives of this folder throw only for a wrong argument. They give a failure of the system
// as a negated errno, and EBADF once the descriptor is closed. java.net.internal.system turns those
// into exceptions.
#pragma once

#include <cerrno>

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kDescriptorType;

struct Descriptor : Object {
  int number;
  uint32_t users;  // system calls under way, which keep `number` from being given to another file
  bool is_closed;
  bool has_brief_waits;  // see SocketReceive
};

// A Descriptor for what `open(data)` returns, or else the negated errno as a Long. It is closed at
// the latest when it is collected.
Value OpenDescriptor(int (*open)(void* data), void* data);
template <typename Open>
Value OpenDescriptor(Open open) {
  return OpenDescriptor([](void* data) { return (*static_cast<Open*>(data))(); }, &open);
}

// Gives the events of poll that are ready, or 0 at the deadline, or -EINTR for an interrupt.
int64_t DescriptorAwait(Value self, int64_t events, int64_t deadline, bool is_interruptible);

// Keeps a Descriptor's number valid, unless it was closed already.
class DescriptorUse {
 public:
  explicit DescriptorUse(Value descriptor)
      : descriptor_(*Expect<Descriptor>(descriptor, kDescriptorType)) {
    __atomic_add_fetch(&descriptor_.users, 1, __ATOMIC_SEQ_CST);
  }
  DescriptorUse(const DescriptorUse&) = delete;
  DescriptorUse& operator=(const DescriptorUse&) = delete;
  ~DescriptorUse() { __atomic_sub_fetch(&descriptor_.users, 1, __ATOMIC_SEQ_CST); }

  bool is_closed() const { return __atomic_load_n(&descriptor_.is_closed, __ATOMIC_SEQ_CST); }
  // -1 once it is closed, so that a system call fails with EBADF.
  int number() const { return is_closed() ? -1 : descriptor_.number; }

 private:
  Descriptor& descriptor_;
};

// What `call(number)` returns, or the negated errno. The call must not block for long.
template <typename Call>
int64_t CallOn(Value descriptor, Call call) {
  const DescriptorUse use(descriptor);
  while (true) {
    const int64_t result = call(use.number());
    if (result >= 0) return result;
    if (errno != EINTR) return -errno;
  }
}

}  // namespace kiln
