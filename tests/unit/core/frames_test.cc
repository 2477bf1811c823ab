// The quick walk over frames must agree with the C++ unwinder, whatever form the frames have.
#include "runtime/core/frames.h"

#include <alloca.h>
#include <gtest/gtest.h>
#include <unwind.h>

#include <algorithm>
#include <csignal>
#include <vector>

namespace kiln {
namespace {

using Addresses = std::vector<uintptr_t>;

_Unwind_Reason_Code Append(_Unwind_Context* frame, void* addresses) {
  static_cast<Addresses*>(addresses)->push_back(_Unwind_GetIP(frame));
  return _URC_NO_REASON;
}

// Compares the callers of this function.
[[gnu::noinline]] void ExpectSameCallers() {
  constexpr ptrdiff_t kCompared = 8;
  Addresses expected;
  _Unwind_Backtrace(Append, &expected);
  Addresses actual(256);
  actual.resize(ReadReturnAddresses(actual.data(), actual.size()));
  EXPECT_FALSE(
      std::ranges::search(actual, Addresses(&expected[1], &expected[1] + kCompared)).empty());
}

[[gnu::noinline]] void BelowVariableFrames(int depth, void (*action)()) {
  static_cast<volatile char*>(alloca(100 * depth + 1))[0] = 0;
  depth == 0 ? action() : BelowVariableFrames(depth - 1, action);
}

[[gnu::noinline]] void BelowHugeFrame(void (*action)()) {
  volatile char bytes[100'000];
  bytes[0] = 0;
  action();
  EXPECT_EQ(bytes[0], 0);
}

void RaiseSeven() {
  RaiseFromNearestHandler([](Value value) { throw value.AsFixnum(); }, Fixnum(7));
}

TEST(FramesTest, ReadsReturnAddresses) {
  for (int depth = 0; depth < 4; ++depth) BelowVariableFrames(depth, ExpectSameCallers);
  BelowHugeFrame(ExpectSameCallers);
}

TEST(FramesTest, ReadsPastASignalHandler) {
  const auto previous = std::signal(SIGUSR2, [](int) { ExpectSameCallers(); });
  std::raise(SIGUSR2);
  std::signal(SIGUSR2, previous);
}

TEST(FramesTest, RaisingRunsDestructors) {
  static int destroyed;
  struct Counted {
    ~Counted() { ++destroyed; }
  };
  const auto raise_with_cleanup = [] {
    const Counted counted;
    BelowVariableFrames(3, RaiseSeven);
  };
  EXPECT_THROW(BelowVariableFrames(3, raise_with_cleanup), int64_t);
  EXPECT_THROW(BelowHugeFrame(raise_with_cleanup), int64_t);
  EXPECT_EQ(destroyed, 2);
}

}  // namespace
}  // namespace kiln
