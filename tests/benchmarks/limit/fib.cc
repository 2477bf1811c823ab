// bench.fib by hand, on unchecked machine integers.
#include "tests/benchmarks/limit/harness.h"

static int64_t fibonacci(int64_t n) { return n <= 1 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int64_t run(int64_t size) { return fibonacci(size); }

constexpr int64_t default_size = 38;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
