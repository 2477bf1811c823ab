// The cache that protocols and multimethods dispatch through.
#include "runtime/clojure/lang/dispatch_cache.h"

#include <gtest/gtest.h>

namespace kiln {
namespace {

TEST(DispatchCache, KeepsEveryEntryAsItGrows) {
  constexpr int64_t kEntries = 1000;
  DispatchCache cache;
  for (int64_t key = 0; key < kEntries; ++key) cache.Add(cache.snapshot(), key * 16, Fixnum(key));
  for (int64_t key = 0; key < kEntries; ++key) {
    EXPECT_TRUE(cache.Find(key * 16) == Fixnum(key));
    EXPECT_TRUE(cache.Find(key * 16 + 1).IsNil());
  }
}

TEST(DispatchCache, ForgetsEverythingWhenCleared) {
  DispatchCache cache;
  cache.Add(cache.snapshot(), 1, kTrue);
  cache.Clear();
  EXPECT_TRUE(cache.Find(1).IsNil());
}

TEST(DispatchCache, IgnoresAnEntryWorkedOutBeforeAClear) {
  DispatchCache cache;
  DispatchCache::Table* before = cache.snapshot();
  cache.Clear();
  cache.Add(before, 1, kTrue);
  EXPECT_TRUE(cache.Find(1).IsNil());
}

}  // namespace
}  // namespace kiln
