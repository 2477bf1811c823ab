// A growing array for the collector's own use. A stopped thread may hold the lock of malloc.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace kiln::heap {

// The collector does not scan it. It is static data, and never gives its memory back.
template <typename T>
class MappedVector {
 public:
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  size_t size() const { return size_; }

  void Clear() { size_ = 0; }
  void Add(const T& item) {
    if (size_ == bytes_ / sizeof(T)) Grow();
    items_[size_++] = item;
  }
  void RemoveIf(auto is_unwanted) { size_ = std::remove_if(begin(), end(), is_unwanted) - begin(); }

 private:
  [[gnu::noinline]] void Grow() {
    constexpr size_t kFirstBytes = size_t{64} << 10;
    const size_t bytes = std::max(kFirstBytes, 2 * bytes_);
    void* items = items_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                    : mremap(items_, bytes_, bytes, MREMAP_MAYMOVE);
    if (items == MAP_FAILED) {
      std::fputs("The system refused memory for the garbage collector's tables.\n", stderr);
      std::abort();
    }
    items_ = static_cast<T*>(items);
    bytes_ = bytes;
  }

  T* items_ = nullptr;
  size_t size_ = 0;
  size_t bytes_ = 0;
};

}  // namespace kiln::heap
