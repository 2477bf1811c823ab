// bench.ackermann by hand, on unchecked machine integers.
#include "tests/benchmarks/limit/harness.h"

static int64_t ack(int64_t m, int64_t n) {
  if (m == 0) return n + 1;
  if (n == 0) return ack(m - 1, 1);
  return ack(m - 1, ack(m, n - 1));
}

static int64_t run(int64_t size) {
  int64_t total = 0;
  for (int64_t i = 0; i < size; ++i) total += ack(3, 5 + total % 4);
  return total;
}

constexpr int64_t default_size = 36;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
