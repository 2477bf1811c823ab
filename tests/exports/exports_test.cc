// Calls exported functions as a user's program would: with no set-up, and from any thread.
#include <gmock/gmock.h>

#include <thread>
#include <vector>

#include "tests/exports/shop/broken.kiln.h"
#include "tests/exports/shop/journal.kiln.h"
#include "tests/exports/shop/pricing.kiln.h"
#include "tests/exports/shop/scripting.kiln.h"
#include "tests/exports/till.h"

namespace clj::shop {
namespace {

using kiln::ClojureError;
using kiln::Handle;

auto Fails(const char* text) {
  return testing::ThrowsMessage<ClojureError>(testing::HasSubstr(text));
}

// These run first, each in a process of its own.
TEST(ExportsDeathTest, ExitRunsHooksAndFlushes) {
  EXPECT_EXIT((journal::leave_note("unflushed"), exit(0)), testing::ExitedWithCode(0),
              "^unflushed, hook$");
}

TEST(ExportsDeathTest, UncaughtExceptionIsReported) {
  EXPECT_EXIT(std::thread(pricing::refuse).join(), testing::ExitedWithCode(1),
              "ExceptionInfo: No sale \\{:till 3\\}.*pricing.clj");
}

// The thread that starts the runtime has ended before the main thread first calls.
TEST(Exports, RacingThreadsLoadEachNamespaceOnce) {
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) {
    thread = std::thread([] {
      EXPECT_EQ(pricing::add_tax(100), 120);
      for (int i = 0; i < 100; ++i) pricing::sell();
      EXPECT_EQ(pricing::basket(2000).Items().back().AsString(), "item 1999");
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(pricing::sell(), 801);
  EXPECT_EQ(journal::history().ToString(), "[:journal :pricing]");
}

TEST(Exports, HintsGiveTypes) {
  EXPECT_EQ(pricing::add_tax(int64_t{1} << 55, 100), int64_t{1} << 56);
  EXPECT_EQ(pricing::half(5), 2.5);
  EXPECT_FALSE(pricing::is_free(1, false));
  EXPECT_TRUE(pricing::is_free(1, true));
  EXPECT_EQ(pricing::shout(std::string("é\0😀", 7)), std::string("É\0😀", 7));
  EXPECT_EQ(pricing::delete_(7, {}, {}), 7);
  EXPECT_THAT([] { pricing::delete_(INT64_MAX, {}, {}); }, Fails("out of range for int"));
  EXPECT_THAT([] { pricing::shout(""); }, Fails("The result of shop.pricing/shout does not fit"));
}

TEST(Exports, HandlesKeepTheirValues) {
  const std::vector<Handle> kept = {pricing::basket(3), pricing::discounter(5)};
  scripting::evaluate("(dotimes [_ 3] (System/gc) (mapv str (range 10000)))");
  EXPECT_EQ(kept[0], Handle::Vector({"item 0", "item 1", "item 2"}));
  EXPECT_EQ(kept[1](20).AsLong(), 15);
  EXPECT_EQ(pricing::Total(Handle::Map({{Handle::Keyword("prices"), Handle::Vector({1, 2U})}})), 3);
  EXPECT_EQ(Handle::Vector({true, 'c', 0.5F, UINT64_MAX, nullptr}).ToString(),
            "[true \\c 0.5 18446744073709551615N nil]");
  EXPECT_THAT([&] { kept[0].AsLong(); }, Fails("Expected an integer"));
}

TEST(Exports, ExceptionsReachCpp) {
  try {
    pricing::refuse();
    ADD_FAILURE();
  } catch (const ClojureError& error) {
    EXPECT_STREQ(error.what(), "clojure.lang.ExceptionInfo: No sale");
    EXPECT_EQ(pricing::details(error.throwable()).Get(Handle::Keyword("till")), Handle(3));
  }
  EXPECT_THAT([] { pricing::depth(0); }, Fails("StackOverflowError"));
}

TEST(Exports, FailureToLoadIsRemembered) {
  EXPECT_THAT(broken::address, Fails("NumberFormatException"));
  EXPECT_THAT(broken::address, Fails("NumberFormatException"));
}

TEST(Exports, LibrariesWorkTogether) {
  EXPECT_EQ(RingUpOnThread(50), 60);
  EXPECT_EQ(scripting::root(9), 3);
  EXPECT_EQ(journal::motto(), "Measure twice");
  EXPECT_EQ(scripting::evaluate("(shop.pricing/add-tax 10)"), Handle(12));
}

}  // namespace
}  // namespace clj::shop

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
