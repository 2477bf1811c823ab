// The regex engine's limits and memory. What patterns mean is tested against the JVM's output, in
// tests/cases/library.
#include "runtime/text/regex.h"

#include <gtest/gtest.h>
#include <malloc.h>

#include "runtime/core/collector.h"
#include "runtime/text/regex/matcher.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

Matcher& MatcherOf(std::string_view pattern, std::string_view input) {
  return *Matcher::Create(CompilePattern(NewString(pattern)), NewString(input));
}

// The class of what matching throws, or "nothing".
std::string FailureOf(std::string_view pattern, std::string_view input) {
  try {
    MatcherOf(pattern, input).Matches();
  } catch (const Thrown& thrown) {
    return TypeOf(thrown.value())->name;
  }
  return "nothing";
}

TEST(Regex, RunningOutOfRoomToBacktrackThrows) {
  std::string subject;
  subject.resize(20'000'000, 'a');
  EXPECT_EQ(FailureOf("(?:(a)|(b)|(c))*", subject), "java.lang.StackOverflowError");
  EXPECT_TRUE(MatcherOf("(?:(a)|(b)|(c))*", "abc").Matches());
}

TEST(Regex, DeepNestingThrows) {
  EXPECT_EQ(FailureOf(std::string(1'000'000, '('), ""), "java.lang.StackOverflowError");
  EXPECT_EQ(FailureOf(std::string(1'000'000, '['), ""), "java.lang.StackOverflowError");
}

TEST(Regex, RefusesALookbehindThatItCannotExpand) {
  EXPECT_EQ(FailureOf("(?<=ab*)c", ""), "java.util.regex.PatternSyntaxException");
  EXPECT_EQ(FailureOf("(?<=ab{0,9})c", ""), "nothing");
}

TEST(Regex, StaysInsideARegionThatSplitsAPair) {
  Matcher& matcher = MatcherOf(".*", "a😀b");
  matcher.SetRegion(0, 2);
  ASSERT_TRUE(matcher.Find());
  EXPECT_EQ(matcher.End(0), 2);
}

TEST(Regex, FreesTheCodeOfUnreachablePatterns) {
  const auto malloc_bytes_after_compiling = [](int first, int count) {
    for (int i = first; i < first + count; ++i) {
      EXPECT_FALSE(MatcherOf("x+" + std::to_string(i), "y").Find());
    }
    CollectGarbage();
    return mallinfo2().uordblks;
  };
  const size_t before = malloc_bytes_after_compiling(0, 200);
  EXPECT_LT(malloc_bytes_after_compiling(200, 5000), before + 200'000);
}

}  // namespace
}  // namespace kiln
