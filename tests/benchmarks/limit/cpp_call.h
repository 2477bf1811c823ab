// The inline functions that bench.cpp-call and its C++ peer both call.
#pragma once

#include <cstdint>

namespace walk {

// Not linear, or the compiler could take several steps at once.
inline int64_t Step(int64_t state, int index) { return ((state * 31) ^ index) & 0xFFFFFFF; }

class Tally {
 public:
  void Add(int64_t sample) { sum_ += sample; }
  int64_t sum() const { return sum_; }

 private:
  int64_t sum_ = 0;
};

}  // namespace walk
