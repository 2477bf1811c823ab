// How C++ code holds a Clojure value, and catches a Clojure exception. Users' code includes this
// through the header of a library's exports, so it needs none of the runtime's headers or flags,
// and no more than C++14.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace kiln {

union Value;

// Keeps a Clojure value from the collector, which sees neither malloc memory nor every thread. A
// Handle may be stored anywhere and used on any thread. What goes wrong is a ClojureError.
class Handle {
 public:
  // nil.
  Handle() = default;
  // A boolean, a character, a long or a double.
  template <typename T, typename = std::enable_if_t<std::is_arithmetic<T>::value>>
  Handle(T scalar) : Handle(OfScalar(static_cast<Widened<T>>(scalar))) {}
  // A string. A null pointer is nil.
  Handle(const char* utf8);
  Handle(const std::string& utf8);
  // `name` has no colon: "price", or "shop/price".
  static Handle Keyword(const std::string& name);
  static Handle Vector(const std::vector<Handle>& items);
  static Handle Map(const std::vector<std::pair<Handle, Handle>>& entries);

  Handle(const Handle& other) noexcept;
  Handle(Handle&& other) noexcept : bits_(other.bits_), root_(other.root_) {
    other.bits_ = 0;
    other.root_ = nullptr;
  }
  Handle& operator=(Handle other) noexcept;
  ~Handle();

  bool IsNil() const { return bits_ == 0; }
  bool IsTruthy() const;
  // These three throw if the value is of another kind, or out of range.
  int64_t AsLong() const;
  double AsDouble() const;
  std::string AsString() const;
  // `pr-str`, `seq`, `get` and `=`.
  std::string ToString() const;
  std::vector<Handle> Items() const;
  Handle Get(const Handle& key) const;
  friend bool operator==(const Handle& a, const Handle& b);
  friend bool operator!=(const Handle& a, const Handle& b) { return !(a == b); }

  // Calls the value as a function.
  Handle Apply(const std::vector<Handle>& arguments) const;
  template <typename... Arguments>
  Handle operator()(const Arguments&... arguments) const {
    return Apply({Handle(arguments)...});
  }

  // For the runtime and generated code.
  explicit Handle(Value value);
  Value value() const;

 private:
  template <typename T>
  using Widened = std::conditional_t<
      std::is_same<T, bool>::value || std::is_same<T, char>::value, T,
      std::conditional_t<std::is_floating_point<T>::value, double,
                         std::conditional_t<std::is_signed<T>::value, int64_t, uint64_t>>>;
  static Handle OfScalar(bool truth);
  static Handle OfScalar(char byte);
  static Handle OfScalar(int64_t number);
  static Handle OfScalar(uint64_t number);
  static Handle OfScalar(double number);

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
