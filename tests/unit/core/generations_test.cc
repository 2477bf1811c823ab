// Writes to old cells, which young collections must hear of.
#include <gtest/gtest.h>

#include "runtime/core/collector.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

struct Holder {
  size_t* number;
};

void AllocateThroughCollections(int64_t count) {
  const int64_t last = CurrentHeapUsage().collections + count;
  while (CurrentHeapUsage().collections < last) {
    for (int i = 0; i < 100; ++i) *static_cast<size_t*>(AllocatePointerFree(sizeof(size_t))) = 0;
  }
}

// A cell that a stack points to needs no record, so these are reached only through an array.
constexpr size_t kHolderCount = 500;
Holder** holders = nullptr;

[[gnu::noinline]] void MakeOldHolders() {
  heap::options.is_stressed = true;
  holders = static_cast<Holder**>(Allocate(kHolderCount * sizeof(Holder*)));
  for (size_t i = 0; i < kHolderCount; ++i) {
    holders[i] = static_cast<Holder*>(AllocateTracked(sizeof(Holder)));
  }
  AllocateThroughCollections(4);
}

[[gnu::noinline]] void FillHolders(size_t round, Holder* (*open)(Holder*)) {
  for (size_t i = 0; i < kHolderCount; ++i) {
    auto* number = new (AllocatePointerFree(sizeof(size_t))) size_t(round + i);
    open(holders[i])->number = number;
  }
}

// Stress mode cannot be left, so each test has a process of its own.
TEST(GenerationsDeathTest, ARecordedWriteKeepsItsValueThroughEveryKindOfCollection) {
  const auto run = [] {
    MakeOldHolders();
    for (size_t round = 1; round < 20; ++round) {
      FillHolders(round, [](Holder* holder) { return ForWriting(holder); });
      AllocateThroughCollections(4);
      for (size_t i = 0; i < kHolderCount; ++i) {
        if (*holders[i]->number != round + i) _exit(1);
      }
    }
    _exit(0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

TEST(GenerationsDeathTest, StressFindsAWriteThatIsNotRecorded) {
  if (kSanitizesAddresses) GTEST_SKIP() << "No cell is tracked under the sanitizer.";
  const auto run = [] {
    MakeOldHolders();
    FillHolders(1, [](Holder* holder) { return holder; });
    AllocateThroughCollections(1);
  };
  EXPECT_DEATH(run(), "A write to a tracked cell was not recorded");
}

}  // namespace
}  // namespace kiln
