// A class template that knows nothing of Clojure: a cache that drops its least recently used entry.
#pragma once

#include <functional>
#include <list>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace store {

template <typename Key, typename Value>
class LruCache {
 public:
  using Listener = std::function<void(const Key&, const Value&)>;

  explicit LruCache(size_t capacity, Listener on_eviction = nullptr)
      : capacity_(capacity), on_eviction_(std::move(on_eviction)) {
    if (capacity == 0) throw std::invalid_argument("a cache needs room for an entry");
  }

  // The cached value, or else the one that `compute` gives.
  Value Get(const Key& key, const std::function<Value(const Key&)>& compute) {
    if (const auto found = places_.find(key); found != places_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
      return entries_.front().second;
    }
    entries_.emplace_front(key, compute(key));
    places_[key] = entries_.begin();
    if (entries_.size() > capacity_) Evict();
    return entries_.front().second;
  }

  // The most recently used comes first.
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  using Entries = std::list<std::pair<Key, Value>>;

  void Evict() {
    const auto oldest = std::move(entries_.back());
    entries_.pop_back();
    places_.erase(oldest.first);
    if (on_eviction_) on_eviction_(oldest.first, oldest.second);
  }

  size_t capacity_;
  Listener on_eviction_;
  Entries entries_;
  std::unordered_map<Key, typename Entries::iterator> places_;
};

}  // namespace store
