// The C and C++ that the tests call.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "runtime/interop/handle.h"

#define ANSWER 42
#define GREETING "hello"
#define RATIO 0.5
#define TWICE(x) ((x) * 2)

// The binder must read the header as the target's compiler does.
#ifdef __aarch64__
#define ARCHITECTURE "aarch64"
inline int OnlyOnThisTarget(int n) { return n; }
#else
#define ARCHITECTURE "amd64"
inline double OnlyOnThisTarget(double n) { return n; }
#endif

extern "C" {
enum Mode { MODE_READ = 1, MODE_WRITE = 2 };
struct Connection;
int open_connection(const char* name, Connection** out);
const char* connection_name(const Connection* connection);
void close_connection(Connection* connection);
int fold_range(int count, int (*step)(int total, int i));

struct Flags {
  unsigned level : 3;
  char label[8];
};

// As with `stat`, a function hides the name of a struct.
struct measure {
  int size;
};
int measure(struct measure* out);
}

namespace shapes {

enum class Colour : uint8_t { red, green, blue };

inline const char* NameOf(Colour colour) { return colour == Colour::red ? "red" : "not red"; }
inline Colour Next(Colour colour) { return Colour((static_cast<int>(colour) + 1) % 3); }

inline int counter = 0;
inline constexpr double kTau = 6.25;

inline int Add(int a, int b) { return a + b; }
inline uint8_t Byte(uint8_t byte) { return byte; }
inline uint64_t Largest() { return UINT64_MAX; }
inline float Half(float number) { return number / 2; }
inline bool Not(bool truth) { return !truth; }
inline char Upper(char letter) { return static_cast<char>(letter - 'a' + 'A'); }
inline size_t Bytes(const std::string& text) { return text.size(); }
inline std::string_view Tail(const std::string& text) { return std::string_view(text).substr(1); }
inline kiln::Handle Same(const kiln::Handle& value) { return value; }
inline const char* Nothing() { return nullptr; }
inline std::string Join(const std::string& a, const char* b, std::string_view c = "!") {
  return a + b + std::string(c);
}

inline const char* Kind(int) { return "int"; }
inline const char* Kind(int64_t) { return "int64"; }
inline const char* Kind(double) { return "double"; }
inline const char* Kind(bool) { return "bool"; }
inline const char* Kind(const std::string&) { return "string"; }
inline const char* Kind(Colour) { return "colour"; }

inline int Pick(int only) { return only; }
inline int Pick(const std::string& first, int second) { return first.size() + second; }
inline int Pick(double first, const std::string& second) { return first * second.size(); }

inline void Divide(int a, int b, int& quotient, int* remainder) {
  quotient = a / b;
  *remainder = a % b;
}

template <typename T>
T Larger(T a, T b) {
  return a < b ? b : a;
}
template <typename T>
size_t SizeOf() {
  return sizeof(T);
}
template <typename T>
int Doubled(const T& value) {
  return value * 2;
}

struct Point {
  int x;
  int y;

  Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
  Point operator-() const { return {-x, -y}; }
  bool operator==(const Point&) const = default;
  int operator()(int scale) const { return (x + y) * scale; }
};
inline int Sum(const Point& point) { return point.x + point.y; }

struct Link {
  int value;
  Link* next = nullptr;
};

struct Shape {
  virtual ~Shape() = default;
  virtual double Area() const = 0;
};

class Square : public Shape {
  struct Secret {
    int code = 7;
  };

 public:
  static constexpr int kSides = 4;
  static const int kUndefined = 5;
  static inline int made = 0;

  explicit Square(double side = 1) : side_(side) { ++made; }
  static Square Unit() { return Square(); }
  double Area() const override { return side_ * side_; }
  Square& Grow(double by) {
    side_ += by;
    return *this;
  }
  Secret Reveal() const { return {}; }

  std::string name = "square";

 private:
  double side_;
};

template <typename T, int kCapacity = 4>
class Stack {
 public:
  void Push(const T& item) {
    if (size_ == kCapacity) throw std::length_error("full");
    items_[size_++] = item;
  }
  T Pop() { return items_[--size_]; }

 private:
  T items_[kCapacity];
  int size_ = 0;
};

// Writes "+name" to the log when it is made and "-name" when it is destroyed. It cannot move.
inline std::string log;
inline std::string TakeLog() { return std::exchange(log, ""); }
inline void Note(const std::string& text) { log += text; }

struct Tracer {
  explicit Tracer(std::string own_name) : name(std::move(own_name)) { log += "+" + name; }
  Tracer(const Tracer&) = delete;
  ~Tracer() { log += "-" + name; }
  int Length() const { return name.size(); }

  std::string name;
};
inline Tracer MakeTracer(const std::string& name) { return Tracer(name); }

struct alignas(64) Aligned {
  bool IsAligned() const { return reinterpret_cast<uintptr_t>(this) % 64 == 0; }
};

struct Failure {
  int code;
};
inline void ThrowFailure(int code) { throw Failure{code}; }
inline void ThrowInt() { throw 7; }

inline int Apply(const std::function<int(int)>& function, int argument) {
  const Tracer tracer("apply");
  return function(argument);
}
inline std::string OnThread(const std::function<std::string(std::string)>& function) {
  std::string result;
  std::thread([&] { result = function("thread"); }).join();
  return result;
}

}  // namespace shapes
