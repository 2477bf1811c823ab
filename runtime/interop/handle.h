// How C++ code holds a Clojure value, and catches a Clojure exception. Users' code includes this
// through the header of a library's exports, so it needs none of the runtime's headers or flags.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kiln {

union Value;

// Keeps a Clojure value from the collector, which sees neither malloc memory nor every thread. A
// Handle may be stored anywhere, and copied and destroyed on any thread.
class Handle {
 public:
  // nil.
  Handle() = default;
  // For the runtime and generated code.
  explicit Handle(Value value);
  Value value() const;

  Handle(const Handle& other) noexcept;
  Handle(Handle&& other) noexcept : bits_(other.bits_), root_(other.root_) {
    other.bits_ = 0;
    other.root_ = nullptr;
  }
  Handle& operator=(Handle other) noexcept;
  ~Handle();

  bool IsNil() const { return bits_ == 0; }

 private:
  uint64_t bits_ = 0;
  struct HandleRoot* root_ = nullptr;  // shared by copies; null unless the value is an object
};

// A Clojure exception on its way through C++. what() gives its class and its message.
class ClojureError : public std::runtime_error {
 public:
  ClojureError(const std::string& what, const Handle& throwable)
      : std::runtime_error(what), throwable_(throwable) {}

  const Handle& throwable() const { return throwable_; }

 private:
  Handle throwable_;
};

}  // namespace kiln
