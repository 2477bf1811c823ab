// Room on the stack for one C++ object. Generated functions come before the user's headers, so they
// know the object's size but not its type.
#pragma once

#include <cstddef>

namespace kiln::interop {

// It comes first in a Slot, whatever the object.
struct Occupant {
  void* object = nullptr;
  void (*destroy)(void* object) = nullptr;

  void Evict() {
    void (*const pending)(void*) = destroy;
    destroy = nullptr;
    if (pending != nullptr) pending(object);
  }
};

// Empty until Emplace fills it, since the code that makes the object may never run.
template <size_t kSize, size_t kAlignment>
struct Slot {
  Slot() {}  // NOLINT(modernize-use-equals-default): the bytes must not be cleared
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() { occupant.Evict(); }

  Occupant occupant;
  alignas(kAlignment) unsigned char bytes[kSize];
};

}  // namespace kiln::interop
