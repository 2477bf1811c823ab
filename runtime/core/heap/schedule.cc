#include "runtime/core/heap/schedule.h"

#include <algorithm>
#include <utility>

namespace kiln::heap {
namespace {

using enum CollectionKind;

// It stays in the cache, and is quick to map.
constexpr size_t kLeastInterval = 4 * kMegabyte;
// An interval is this many times what its collection is likely to scan.
constexpr size_t kIntervalPerWork = 4;
// A young survivor costs more, since most of what it points to is old and out of the cache.
constexpr size_t kIntervalPerSurvivor = 16;
// Beyond these, those rules would cost too much memory, or make young collections long.
constexpr size_t kLongInterval = 96 * kMegabyte;
constexpr size_t kLongYoung = 32 * kMegabyte;
// With less to mark, a full collection is as quick as a young one, and needs no records.
constexpr size_t kLeastWorkForYoung = 4 * kMegabyte;
// With less to mark, a full collection is over in about the time of a few slices.
constexpr size_t kLeastWorkForSlices = 32 * kMegabyte;
// Looking for old cells that have died takes at most this part of the time, if nothing else calls
// for it.
constexpr int64_t kTimeBetweenFullOnes = 40;
constexpr int64_t kLeastTimeBetweenFullOnes = 1'000'000'000;
constexpr int kMostPatience = 8;
constexpr int kLongestWait = 15;

size_t IntervalFor(size_t work) { return kLeastInterval + kIntervalPerWork * work; }

Plan Within(CollectionKind kind, size_t interval) {
  return {kind, std::max(interval, options.min_interval_bytes)};
}

}  // namespace

Plan Schedule::First() { return Within(kFull, kLeastInterval); }

// The first young collection needs the records of two intervals.
bool Schedule::wants_records() const {
  return options.prefers_short_pauses ||
         (last_full_.traced >= kLeastWorkForYoung && full_ones_to_wait_ <= 1);
}

Plan Schedule::After(const Outcome& outcome, bool has_records, size_t limit) {
  const Plan plan =
      outcome.kind == kYoung ? AfterYoung(outcome) : AfterFull(outcome, has_records, limit);
  last_ = outcome;
  return plan;
}

// A survivor is marked twice while it is young, and brings the next full collection nearer.
bool Schedule::YoungOnesPay(size_t survivors, size_t allocated) const {
  const auto share = [](size_t part, size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole + 1);
  };
  return options.prefers_short_pauses ||
         3 * share(survivors, allocated) < share(last_full_.traced, headroom_);
}

size_t Schedule::YoungInterval(const Outcome& outcome) const {
  return IntervalFor(outcome.roots) +
         std::min(kIntervalPerSurvivor * young_.last_traced, kLongYoung);
}

void Schedule::SetStaleTime(const Outcome& full) {
  const bool is_steady = full.end >= stale_after_ && full.live >= last_full_.live / 8 * 7;
  patience_ = is_steady ? std::min(2 * patience_, kMostPatience) : 1;
  stale_after_ = full.end + patience_ * std::max(kTimeBetweenFullOnes * full.duration,
                                                 kLeastTimeBetweenFullOnes);
}

Plan Schedule::AfterFull(const Outcome& outcome, bool has_records, size_t limit) {
  SetStaleTime(outcome);
  const size_t work = outcome.traced + outcome.roots;
  size_t wanted = std::max({std::min(IntervalFor(work), kLongInterval), work, outcome.live / 2});
  // While the live data goes up and down, memory that a peak took is there to be used.
  if (outcome.allocated >= headroom_ / 2) {
    wanted = std::max(wanted, Minus((last_full_.live + headroom_) / 8 * 7, outcome.live));
  }
  last_full_ = outcome;
  young_.traced = young_.allocated = 0;
  // At the limit there is no room to mark in slices.
  headroom_ = std::max(std::min(wanted, Minus(limit, outcome.live) / 4 * 3), kLeastInterval);

  const bool is_waiting = full_ones_to_wait_ > 0;
  full_ones_to_wait_ -= is_waiting ? 1 : 0;
  if (is_waiting || !has_records || !wants_records() ||
      !YoungOnesPay(Minus(outcome.live, last_.live), outcome.allocated)) {
    return Within(kFull, headroom_);
  }
  if (2 * IntervalFor(outcome.roots) < headroom_) {
    return Within(kYoung, std::min(YoungInterval(outcome), headroom_ / 2));
  }
  return Within(options.prefers_short_pauses ? kSliced : kFull, headroom_);
}

Plan Schedule::AfterYoung(const Outcome& outcome) {
  const size_t room = Minus(last_full_.live + headroom_, outcome.live);
  // It has marked the survivors of two intervals.
  young_.traced += outcome.traced;
  young_.allocated += outcome.allocated + last_.allocated;
  if (!YoungOnesPay(young_.traced, young_.allocated)) {
    full_ones_to_wait_ = std::exchange(next_wait_, std::min(2 * next_wait_ + 1, kLongestWait));
    return Within(kFull, std::max(room, kLeastInterval));
  }
  young_.last_traced = outcome.traced;
  const size_t interval = YoungInterval(outcome);
  if (interval < room && outcome.end < stale_after_) {
    return Within(kYoung, interval);
  }
  if (young_.allocated > 4 * headroom_) next_wait_ = 0;
  if (options.prefers_short_pauses || last_full_.traced >= kLeastWorkForSlices) {
    return Within(kSliced, 0);
  }
  return Within(kFull, std::max(std::min(interval, room), kLeastInterval));
}

}  // namespace kiln::heap
