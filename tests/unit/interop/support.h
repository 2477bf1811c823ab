// Clojure functions and failures for the tests of the interop runtime.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "runtime/core/collector.h"
#include "runtime/core/memory.h"
#include "runtime/interop/interop.h"

namespace kiln::interop {

struct TestFunction : Object {
  Value captured;
  Value (*body)(Value captured, Values arguments);
};

inline constexpr Type kTestFunctionType =
    FunctionType("test$function", {.invoke_many = [](Value self, Values arguments) {
                   const auto* function = self.As<TestFunction>();
                   return function->body(function->captured, arguments);
                 }});

inline Value Closure(Value captured, Value (*body)(Value captured, Values arguments)) {
  auto* function = New<TestFunction>(kTestFunctionType);
  function->captured = captured;
  function->body = body;
  return function;
}

inline Value Constantly(Value result) {
  return Closure(result, [](Value captured, Values) { return captured; });
}

inline Value Throwing(Value throwable) {
  return Closure(throwable, [](Value captured, Values) -> Value { Throw(captured); });
}

// Runs C++ as generated code does, and returns what that throws into Clojure, or nil.
inline Value ThrownBy(const std::function<void()>& statement) {
  try {
    try {
      statement();
    } catch (...) {
      ThrowCaught();
    }
  } catch (const Thrown& thrown) {
    return thrown.value();
  }
  return kNil;
}

// Collects, and then reuses whatever that freed.
inline void Churn() {
  SweepStack(64 << 10);
  CollectGarbage();
  for (int i = 0; i < 20'000; ++i) Constantly(NewString("something else"));
}

}  // namespace kiln::interop

#define EXPECT_FAILS(statement, text) \
  EXPECT_THAT(StrText(ThrownBy([&] { statement; })), testing::HasSubstr(text))
