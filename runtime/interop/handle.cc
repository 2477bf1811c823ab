// The counted root behind a Handle. Only making one needs a thread that the collector knows.
#include "runtime/interop/handle.h"

#include <utility>

#include "runtime/core/memory.h"

namespace kiln {

struct HandleRoot {
  Value value;
  size_t handles;
};

Handle::Handle(Value value) : bits_(value.bits) {
  if (!value.IsObject()) return;
  root_ = static_cast<HandleRoot*>(AllocateRoot(sizeof(HandleRoot)));
  *root_ = {value, 1};
}

Value Handle::value() const { return Value::FromBits(bits_); }

Handle::Handle(const Handle& other) noexcept : bits_(other.bits_), root_(other.root_) {
  if (root_ != nullptr) __atomic_add_fetch(&root_->handles, 1, __ATOMIC_RELAXED);
}

Handle& Handle::operator=(Handle other) noexcept {
  std::swap(bits_, other.bits_);
  std::swap(root_, other.root_);
  return *this;
}

Handle::~Handle() {
  if (root_ != nullptr && __atomic_sub_fetch(&root_->handles, 1, __ATOMIC_ACQ_REL) == 0) {
    FreeRoot(root_);
  }
}

}  // namespace kiln
