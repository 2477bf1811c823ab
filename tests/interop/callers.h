// C++ that keeps, moves and calls the functions that the tests give it.
#pragma once

#include <exception>
#include <functional>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "runtime/interop/handle.h"

namespace callers {

class Bus {
 public:
  void Subscribe(std::function<void(const std::string&)> listener) {
    listeners_.push_back(std::move(listener));
  }
  void Publish(const std::string& event) const {
    for (const auto& listener : listeners_) listener(event);
  }

 private:
  std::vector<std::function<void(const std::string&)>> listeners_;
};

inline int64_t SumOnThreads(int threads, const std::function<int64_t(int)>& work) {
  std::vector<std::future<int64_t>> parts;
  for (int i = 0; i < threads; ++i) parts.push_back(std::async(std::launch::async, work, i));
  int64_t sum = 0;
  for (std::future<int64_t>& part : parts) sum += part.get();
  return sum;
}

inline std::exception_ptr kept_failure;
inline std::string KeepFailure(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    kept_failure = std::current_exception();
    return error.what();
  }
  return "";
}
inline void ThrowKeptFailure() { std::rethrow_exception(kept_failure); }

inline const char* (*hook)(double) = nullptr;
inline std::string RunHook(double x) { return hook == nullptr ? "no hook" : hook(x); }

inline std::string Edit(const std::function<void(std::string&, std::vector<int>)>& edit) {
  std::string text = "a";
  edit(text, {1, 2, 3});
  return text;
}

inline std::vector<kiln::Handle> shelf;
inline void Shelve(const kiln::Handle& value) { shelf.push_back(value); }
inline kiln::Handle TakeFromShelf() { return shelf.back(); }

inline uint64_t Successor(uint64_t number) { return number + 1; }

}  // namespace callers
