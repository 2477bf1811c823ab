// The collections that the schedule asks for, as a made-up program runs.
#include "runtime/core/heap/schedule.h"

#include <gtest/gtest.h>

#include <map>

namespace kiln::heap {
namespace {

using enum CollectionKind;

// It has a steady amount of live data, of which it replaces a part as it allocates.
struct Program {
  size_t live;
  double survival;
  size_t limit = 4096 * kMegabyte;
};

struct History {
  std::map<CollectionKind, int> counts;
  size_t peak = 0;
};

History Simulate(const Program& program) {
  Schedule schedule;
  History history;
  Plan plan = Schedule::First();
  size_t kept = program.live;
  for (int64_t time = 1; time <= 1000; ++time) {
    const bool has_records = schedule.wants_records();
    const auto survivors =
        static_cast<size_t>(program.survival * static_cast<double>(plan.interval));
    ++history.counts[plan.kind];
    history.peak = std::max(history.peak, kept + plan.interval);
    kept = plan.kind == kYoung ? kept + survivors : program.live;
    plan = schedule.After({.kind = plan.kind,
                           .allocated = plan.interval,
                           .live = kept,
                           .traced = plan.kind == kYoung ? 2 * survivors : program.live,
                           .end = time},
                          has_records, program.limit);
  }
  return history;
}

TEST(Schedule, ASmallHeapHasOnlyFullCollections) {
  History history = Simulate({.live = kMegabyte, .survival = 0.01});
  EXPECT_EQ(history.counts[kFull], 1000);
  EXPECT_LT(history.peak, 10 * kMegabyte);
}

TEST(Schedule, ALargeHeapWithFewSurvivorsHasOnlyShortPauses) {
  History history = Simulate({.live = 500 * kMegabyte, .survival = 0.05});
  EXPECT_EQ(history.counts[kFull], 2);
  EXPECT_GT(history.counts[kSliced], 0);
  EXPECT_GT(history.counts[kYoung], 950);
}

TEST(Schedule, YoungCollectionsAreRareIfMostCellsSurvive) {
  History history = Simulate({.live = 50 * kMegabyte, .survival = 0.7});
  EXPECT_GT(history.counts[kYoung], 0);
  EXPECT_LT(history.counts[kYoung], 100);
}

TEST(Schedule, TheHeapStaysBelowItsLimit) {
  EXPECT_GT(Simulate({.live = 200 * kMegabyte, .survival = 0.05}).peak, 256 * kMegabyte);
  EXPECT_LT(Simulate({.live = 200 * kMegabyte, .survival = 0.05, .limit = 256 * kMegabyte}).peak,
            256 * kMegabyte);
}

}  // namespace
}  // namespace kiln::heap
