// The inline functions that bench.cpp-call and its C++ peer both call.
#pragma once

#include <cstdint>

namespace walk {

inline int64_t Step(int64_t state, int index) { return (state * 31 + index) & 0xFFFFFFF; }

class Average {
 public:
  void Add(double sample) { mean_ += (sample - mean_) * 0.25; }
  double mean() const { return mean_; }

 private:
  double mean_ = 0;
};

}  // namespace walk
