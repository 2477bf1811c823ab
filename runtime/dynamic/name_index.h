// An index of names that is cheap to build, for tables of which a process reads very little.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace kiln {

// The caller keeps the items, numbered from 0 in the order of `Add`. This holds only their hashes.
class NameIndex {
 public:
  void Add(std::string_view name) {
    const uint32_t hash = HashOf(name);
    uint32_t& latest = latest_[hash % kBuckets];
    links_.push_back({hash, latest});
    latest = static_cast<uint32_t>(links_.size());
  }

  // The numbers, in order, of the items with this name, and rarely of others.
  std::vector<uint32_t> Candidates(std::string_view name) const {
    const uint32_t hash = HashOf(name);
    std::vector<uint32_t> numbers;
    for (uint32_t place = latest_[hash % kBuckets]; place != 0; place = links_[place - 1].earlier) {
      if (links_[place - 1].hash == hash) numbers.push_back(place - 1);
    }
    std::ranges::reverse(numbers);
    return numbers;
  }

  bool empty() const { return links_.empty(); }

 private:
  static constexpr uint32_t kBuckets = 2048;

  // A place is an item's number plus one, or 0 for none.
  struct Link {
    uint32_t hash;
    uint32_t earlier;  // the place of the item before it in its bucket
  };

  static uint32_t HashOf(std::string_view name) {
    return static_cast<uint32_t>(std::hash<std::string_view>()(name));
  }

  std::array<uint32_t, kBuckets> latest_{};
  std::vector<Link> links_;
};

}  // namespace kiln
