// Standard containers whose contents the collector sees.
#pragma once

#include <new>
#include <utility>
#include <vector>

#include "runtime/core/memory.h"

namespace kiln {

template <typename T>
struct GcAllocator {
  using value_type = T;

  GcAllocator() = default;
  template <typename U>
  GcAllocator(const GcAllocator<U>& /*other*/) {}

  // One byte more, or a vector's pointer to its end would keep the next cell of the heap alive.
  T* allocate(size_t count) { return static_cast<T*>(Allocate(count * sizeof(T) + 1)); }
  void deallocate(T* /*cell*/, size_t /*count*/) {}
  bool operator==(const GcAllocator& /*other*/) const { return true; }
};

// The vector itself must be where the collector looks: on a stack, in a scanned cell, or static.
template <typename T>
using GcVector = std::vector<T, GcAllocator<T>>;

// Constructs a T in a scanned cell. Its destructor never runs, so it must own no malloc memory.
template <typename T, typename... Arguments>
T* GcNew(Arguments&&... arguments) {
  return new (Allocate(sizeof(T))) T{std::forward<Arguments>(arguments)...};
}

}  // namespace kiln
