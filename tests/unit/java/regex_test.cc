// The regex engine's limits and memory. What patterns mean is tested against the JVM's output, in
// tests/cases/library.
#include <gtest/gtest.h>
#include <malloc.h>

#include "runtime/core/collector.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/regex/matcher.h"
#include "runtime/java/util/regex/pattern.h"

namespace kiln {
namespace {

Matcher& MatcherOf(std::string_view pattern, std::string_view input) {
  return *Matcher::Create(CompilePattern(NewString(pattern)), NewString(input));
}

std::string Repeated(std::string_view part, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += part;
  return text;
}

bool FindAll(Matcher& matcher) {
  while (matcher.Find()) continue;
  return false;
}

// The class of what matching throws, or "nothing".
std::string FailureOf(
    std::string_view pattern, std::string_view input,
    bool (*search)(Matcher&) = [](Matcher& matcher) { return matcher.Matches(); }) {
  try {
    search(MatcherOf(pattern, input));
  } catch (const Thrown& thrown) {
    return TypeOf(thrown.value())->name;
  }
  return "nothing";
}

TEST(Regex, RunningOutOfRoomToBacktrackThrows) {
  const std::string pattern = "(?:" + Repeated("(b?)", 40) + "a)*";
  EXPECT_EQ(FailureOf(pattern, Repeated("a", 1'000'000)), "java.lang.StackOverflowError");
  EXPECT_TRUE(MatcherOf(pattern, "aba").Matches());
}

constexpr char kOutOfSteps[] = "java.lang.RuntimeException";

TEST(Regex, ExponentialBacktrackingThrows) {
  EXPECT_EQ(FailureOf("(a|aa)+[bc]", Repeated("a", 100)), kOutOfSteps);
  EXPECT_TRUE(MatcherOf("(a|aa)+[bc]", "aaab").Matches());
}

TEST(Regex, StartPositionsShareTheBudgetAndPayForWhatTheyScan) {
  EXPECT_EQ(FailureOf("(?=a*+[bc])", Repeated("a", 300'000), FindAll), kOutOfSteps);
}

// The loops of these borrow the register that holds the count.
TEST(Regex, CountedRepeatsPayForWhatTheyScan) {
  const std::string text = Repeated("a", 100'000);
  EXPECT_EQ(FailureOf("(?=[ac]{1,60000}c)", text + "c", FindAll), kOutOfSteps);
  EXPECT_EQ(FailureOf("(?=a{1,60000}+[bc])", text + "😀", FindAll), kOutOfSteps);
}

TEST(Regex, ReferencesPayForWhatTheyCompare) {
  EXPECT_EQ(FailureOf("(a*)\\1[bc]", Repeated("a", 1'000'000)), kOutOfSteps);
}

TEST(Regex, SuccessiveFindsShareTheBudget) {
  const std::string block = Repeated("a", 25) + "x";
  EXPECT_EQ(FailureOf("(a|aa)+[bc]|x", block, FindAll), "nothing");
  EXPECT_EQ(FailureOf("(a|aa)+[bc]|x", Repeated(block, 10'000), FindAll), kOutOfSteps);
}

// It has too many groups for machine code.
TEST(Regex, TheInterpreterHasTheSameBudget) {
  const std::string pattern = "(?=a*+[bc])|x" + Repeated("(?:y)+", 9000);
  EXPECT_EQ(FailureOf(pattern, Repeated("a", 300'000), FindAll), kOutOfSteps);
  Matcher& matcher = MatcherOf(pattern, "xaab");
  ASSERT_TRUE(matcher.Find());
  EXPECT_EQ(matcher.Start(0), 1);
}

TEST(Regex, ALongLoopOfAlternativesMatches) {
  EXPECT_TRUE(MatcherOf("(a|b)*", Repeated("ab", 5'000'000)).Matches());
}

TEST(Regex, ALongListOfWordsCompiles) {
  std::string words = "w";
  for (int i = 0; i < 10'000; ++i) words += "|word" + std::to_string(i);
  EXPECT_TRUE(MatcherOf(words, "word9999").Matches());
}

// PCRE2 nests the optional copies of a group.
TEST(Regex, CompilingDoesNotOverrunTheStack) {
  EXPECT_TRUE(MatcherOf("(?:a*b){1,30000}", "abab").Matches());
}

TEST(Regex, RefusesAPatternThatExpandsTooFar) {
  EXPECT_EQ(FailureOf("(((ab){1000}){1000}){100}", ""), "java.util.regex.PatternSyntaxException");
}

TEST(Regex, AClassRepeatsBeyondSixteenBits) {
  const auto matched = [](const char* pattern, size_t available) -> int64_t {
    Matcher& matcher = MatcherOf(pattern, Repeated("a", available) + "b");
    return matcher.LookingAt() ? matcher.End(0) : -1;
  };
  EXPECT_EQ(matched("a{70000}", 69'999), -1);
  EXPECT_EQ(matched("a{70000,}", 70'002), 70'002);
  EXPECT_EQ(matched("a{1,2147483647}", 5), 5);
  for (const size_t available : {2, 65'536, 65'537, 196'606, 196'607, 200'000}) {
    EXPECT_EQ(matched("a{2,200000}", available), available);
    EXPECT_EQ(matched("a{2,200000}?b", available), available + 1);
    EXPECT_EQ(matched("a{2,200000}+a", available), -1);
  }
  EXPECT_EQ(matched("a{2,200000}", 200'001), 200'000);
  EXPECT_EQ(matched("a{2,200000}?", 200'001), 2);
}

TEST(Regex, DeepNestingThrows) {
  EXPECT_EQ(FailureOf(std::string(1'000'000, '('), ""), "java.lang.StackOverflowError");
  EXPECT_EQ(FailureOf(std::string(1'000'000, '['), ""), "java.lang.StackOverflowError");
}

TEST(Regex, RefusesALookbehindThatItCannotExpand) {
  EXPECT_EQ(FailureOf("(?<=ab*)c", ""), "java.util.regex.PatternSyntaxException");
  EXPECT_EQ(FailureOf("(?<=ab{0,9})c", ""), "nothing");
  // Each level would hold 256 copies of the next.
  EXPECT_EQ(FailureOf(Repeated("(?<=xa?b?c?d?e?f?g?h?", 6) + Repeated(")", 6), ""),
            "java.lang.LinkageError");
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
