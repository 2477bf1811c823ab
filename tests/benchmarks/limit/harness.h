// The C++ counterpart of bench.harness: same arguments, same output.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace harness {

inline void print(int64_t n) { std::printf("%" PRId64 "\n", n); }

inline void print(const std::array<int64_t, 2>& v) {
  std::printf("[%" PRId64 " %" PRId64 "]\n", v[0], v[1]);
}

// Arguments: [warmups [runs [size]]].
template <typename Result>
int main(Result (*run)(int64_t), int64_t default_size, int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  const int64_t warmups = argc > 1 ? std::atoll(argv[1]) : 0;
  const int64_t runs = argc > 2 ? std::atoll(argv[2]) : 1;
  if (warmups < 0 || runs < 1) {
    std::fputs("Need warmups >= 0 and runs >= 1\n", stderr);
    return 1;
  }

  // Volatile, so the size is not folded and each call stays in its timed region.
  volatile int64_t size = argc > 3 ? std::atoll(argv[3]) : default_size;
  Result (*volatile opaque_run)(int64_t) = run;

  Result first{};
  double best_ms = std::numeric_limits<double>::infinity();
  for (int64_t i = 0; i < warmups + runs; ++i) {
    const auto start = Clock::now();
    const Result result = opaque_run(size);
    const std::chrono::duration<double, std::milli> elapsed = Clock::now() - start;
    if (i == 0) first = result;
    if (result != first) {
      std::fputs("Results differ between runs\n", stderr);
      return 1;
    }
    if (i >= warmups) best_ms = std::min(best_ms, elapsed.count());
  }
  print(first);
  std::fprintf(stderr, "best-ms %.6f\n", best_ms);
  return 0;
}

}  // namespace harness
