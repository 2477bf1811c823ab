// Calls from C++, on any thread, and the exceptions that cross them.
#include <algorithm>
#include <csignal>
#include <thread>
#include <vector>

#include "runtime/core/numbers/arithmetic.h"
#include "tests/unit/interop/support.h"

namespace kiln::interop {
namespace {

using Supplier = std::function<std::string()>;

Value Joining(const char* prefix) {
  return Closure(NewString(prefix), [](Value captured, Values arguments) {
    std::string text = ToUtf8(captured);
    for (const Value argument : arguments) text += " " + PrText(argument);
    return NewString(text);
  });
}

Value Boom() { return NewThrowable(kIllegalStateExceptionType, NewString("boom")); }

TEST(Callback, StdFunctionConvertsAndKeepsItsClosure) {
  using Function = std::function<std::string(int, const std::string&, bool, const char*)>;
  const std::vector<Function> held = {FromClojure<Function>(Joining("got"))};
  Churn();
  EXPECT_EQ(held[0](1, "é", true, nullptr), "got 1 \"é\" true nil");
  EXPECT_FALSE(FromClojure<Function>(kNil));
  EXPECT_FAILS(FromClojure<Function>(Fixnum(1)), "cannot be cast to class clojure.lang.IFn");
  EXPECT_FAILS(FromClojure<std::function<short()>>(Constantly(Fixnum(1 << 20)))(), "out of range");
}

[[gnu::noinline]] std::vector<Supplier> HoldClosures(int count, void (*on_collection)(void*)) {
  std::vector<Supplier> held;
  for (int i = 0; i < count; ++i) {
    const Value closure = Joining("held");
    ReleaseWhenCollected(closure.object, on_collection);
    held.push_back(FromClojure<Supplier>(closure));
  }
  return held;
}

TEST(Callback, StdFunctionLetsGoWithItsLastCopy) {
  static int collected = 0;
  std::vector<Supplier> held = HoldClosures(100, [](void*) { ++collected; });
  std::vector<Supplier> copies = held;
  held.clear();
  Churn();
  EXPECT_EQ(collected, 0);
  copies.clear();
  Churn();
  EXPECT_GT(collected, 90);
}

TEST(Callback, ReferencesAreLentForTheCall) {
  static Value kept;
  int number = 1;
  FromClojure<std::function<void(int&)>>(Closure(kNil, [](Value, Values arguments) {
    ++*Unbox<int*>(kept = arguments[0]);
    return kNil;
  }))(number);
  EXPECT_EQ(number, 2);
  EXPECT_FAILS(Unbox<int*>(kept), "a callback that has returned");
}

TEST(Callback, EachClosureGetsItsOwnPointer) {
  std::vector<int (*)()> pointers(5000);
  for (size_t i = 0; i < pointers.size(); ++i) {
    pointers[i] = FromClojure<int (*)()>(Constantly(Fixnum(i)));
  }
  Churn();
  for (size_t i = 0; i < pointers.size(); ++i) ASSERT_EQ(pointers[i](), i);
  const Value same = Constantly(kNil);
  EXPECT_EQ(FromClojure<void (*)()>(same), FromClojure<void (*)()>(same));
}

TEST(Callback, PointerPassesRegistersAndStack) {
  using Many = std::string (*)(int, int, int, int, int, int, int, int, char, double, float);
  EXPECT_EQ(FromClojure<Many>(Joining("got"))(1, 2, 3, 4, 5, 6, 7, 8, 'x', 0.5, 1.5F),
            "got 1 2 3 4 5 6 7 8 \\x 0.5 1.5");
  const char* text = FromClojure<const char* (*)() noexcept>(Joining("kept"))();
  Churn();
  EXPECT_STREQ(text, "kept");
}

TEST(Callback, SortsWithQsortAndWithATemplate) {
  using Compare = int (*)(const void*, const void*);
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof(int), FromClojure<Compare>(Closure(kNil, [](Value, Values boxes) {
          return Fixnum(*Unbox<const int*>(boxes[0]) - *Unbox<const int*>(boxes[1]));
        })));
  EXPECT_THAT(numbers, testing::ElementsAre(1, 2, 3));
  std::sort(numbers, numbers + 3, Callable(Closure(kNil, [](Value, Values pair) {
              return BoxBoolean(pair[0].AsFixnum() > pair[1].AsFixnum());
            })));
  EXPECT_THAT(numbers, testing::ElementsAre(3, 2, 1));
  EXPECT_FAILS(qsort(numbers, 3, sizeof(int), FromClojure<Compare>(Throwing(Boom()))), "boom");
}

TEST(Callback, RunsOnThreadsThatComeAndGo) {
  const auto work = FromClojure<Supplier>(Closure(NewString("done"), [](Value captured, Values) {
    Churn();
    return captured;
  }));
  for (int round = 0; round < 3; ++round) {
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
      thread = std::thread([work] {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        EXPECT_EQ(work(), "done");
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
  Churn();
}

Value Recurse(Value captured, Values /*arguments*/) {
  return NewString(FromClojure<Supplier>(Closure(captured, Recurse))());
}

TEST(Callback, DeepRecursionThrowsOnACppThread) {
  std::thread([work = FromClojure<Supplier>(Closure(kNil, Recurse))] {
    EXPECT_THAT(work, testing::ThrowsMessage<std::exception>("java.lang.StackOverflowError"));
  }).join();
}

TEST(Exceptions, ClojuresOwnComesOutAsItself) {
  const Value boom = Boom();
  EXPECT_EQ(ThrownBy(FromClojure<std::function<void()>>(Throwing(boom))), boom);
  EXPECT_FALSE(IsCaught<std::exception>(boom));
}

TEST(Exceptions, ClojuresOwnSurvivesInAnExceptionPointer) {
  std::exception_ptr saved;
  std::thread([&saved, work = FromClojure<Supplier>(Throwing(Boom()))] {
    try {
      work();
    } catch (const std::exception& error) {
      EXPECT_STREQ(error.what(), "java.lang.IllegalStateException: boom");
      saved = std::current_exception();
    }
  }).join();
  Churn();
  EXPECT_FAILS(std::rethrow_exception(saved), "java.lang.IllegalStateException: boom");
}

TEST(Exceptions, CppExceptionIsARuntimeExceptionAndComesBackAsItself) {
  const Value error = ThrownBy([] { throw std::out_of_range("too far"); });
  Churn();
  EXPECT_EQ(StrText(error), "std::out_of_range: too far");
  EXPECT_TRUE(IsInstance(error, kRuntimeExceptionType));
  EXPECT_STREQ((*Caught<const std::logic_error>(error)).what(), "too far");
  EXPECT_FALSE(IsCaught<std::runtime_error>(error));
  EXPECT_THROW(FromClojure<Supplier>(Throwing(error))(), std::out_of_range);
}

TEST(Exceptions, AnythingMayBeThrown) {
  EXPECT_EQ(*Caught<int>(ThrownBy([] { throw 7; })), 7);
  EXPECT_STREQ(*Caught<const char*>(ThrownBy([] { throw "text"; })), "text");
  const Value nested = ThrownBy([] {
    try {
      FromClojure<Supplier>(Throwing(Boom()))();
    } catch (const std::exception&) {
      std::throw_with_nested(std::runtime_error("outer"));
    }
  });
  EXPECT_EQ(StrText(ThrowableCause(nested)), "java.lang.IllegalStateException: boom");
}

TEST(ExceptionsDeathTest, UncaughtOnACppThreadIsReported) {
  EXPECT_EXIT(std::thread(FromClojure<Supplier>(Throwing(Boom()))).join(),
              testing::ExitedWithCode(1),
              "Exception in thread \"Thread-.*\" java.lang.IllegalStateException: boom");
}

}  // namespace
}  // namespace kiln::interop
