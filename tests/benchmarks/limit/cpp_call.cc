// bench.cpp-call by hand.
#include "tests/benchmarks/limit/cpp_call.h"

#include "tests/benchmarks/limit/harness.h"

static int64_t run(int64_t size) {
  walk::Average average;
  int64_t state = 1;
  for (int64_t i = 0; i < size; ++i) {
    average.Add(static_cast<double>(state));
    state = walk::Step(state, static_cast<int>(i));
  }
  return state + static_cast<int64_t>(average.mean());
}

constexpr int64_t default_size = 50'000'000;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
