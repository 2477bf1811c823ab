// bench.cpp-call by hand.
#include "tests/benchmarks/limit/cpp_call.h"

#include "tests/benchmarks/limit/harness.h"

static int64_t run(int64_t size) {
  walk::Tally tally;
  int64_t state = 1;
  for (int64_t i = 0; i < size; ++i) {
    tally.Add(state);
    state = walk::Step(state, static_cast<int>(i));
  }
  return state + tally.sum();
}

constexpr int64_t default_size = 200'000'000;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
