// Reading source files: positions, encodings and mistakes. tests/cases/library has the syntax.
#include "runtime/dynamic/reader/reader.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string Show(Position position) {
  return std::to_string(position.line) + ":" + std::to_string(position.column);
}

// Each form with its position, or else the mistake.
std::string ReadAll(std::string_view source, bool allow_conditionals = true) {
  try {
    SourceReader reader(source, allow_conditionals, nullptr);
    std::string forms;
    for (Value form = reader.Read(); form != kAbsent; form = reader.Read()) {
      forms += Show(reader.form_position()) + " " + PrText(form) + ";";
    }
    return forms;
  } catch (const SyntaxError& error) {
    return "error " + Show(error.position) + " " + error.message;
  }
}

TEST(ReaderTest, ReadsFormsOneAtATime) {
  EXPECT_EQ(ReadAll("a ; note\n  (b [1 2.5] {:k \"s\"}) #_x 'c"),
            "1:1 a;2:3 (b [1 2.5] {:k \"s\"});2:28 (quote c);");
}

TEST(ReaderTest, FilesAsPeopleSaveThem) {
  const std::string clean = ReadAll(";\n(a \"x\ny\")\nb\n");
  EXPECT_EQ(clean, "2:1 (a \"x\\ny\");4:1 b;");
  EXPECT_EQ(ReadAll(";\r\n(a \"x\r\ny\")\r\nb\r\n"), clean);
  EXPECT_EQ(ReadAll("\xEF\xBB\xBF;\n(a \"x\ny\")\nb"), clean);
  EXPECT_EQ(ReadAll("#!/bin/kiln\n(a \"x\ny\")\nb"), clean);
}

TEST(ReaderTest, CountsColumnsInUtf16Units) { EXPECT_EQ(ReadAll("é 😀 a"), "1:1 é;1:3 😀;1:6 a;"); }

TEST(ReaderTest, RecordsWhereSymbolsAndCollectionsBegin) {
  FormPositions positions;
  const Value form = SourceReader("\n (f [x]\n  ^:m y {1 2})", false, &positions).Read();
  EXPECT_EQ(PrText(Meta(form)), "{:line 2, :column 2}");
  EXPECT_EQ(Show(positions.Find(form)), "2:2");
  EXPECT_EQ(Show(positions.Find(Nth(form, 1))), "2:5");
  EXPECT_EQ(Show(positions.Find(First(Nth(form, 1)))), "2:6");
  EXPECT_EQ(Show(positions.Find(Nth(form, 2))), "3:7");
  EXPECT_EQ(Show(positions.Find(Nth(form, 3))), "3:9");
  EXPECT_EQ(Show(positions.Find(MakeSymbol("f"))), "0:0");
}

TEST(ReaderTest, KeepsPositionsWhenTheirTableGrows) {
  std::string source = "[";
  for (int i = 0; i < 5000; ++i) source += "x\n";
  FormPositions positions;
  const Value symbols = SourceReader(source + "]", false, &positions).Read();
  for (int i = 0; i < 5000; ++i) ASSERT_EQ(positions.Find(Nth(symbols, i)).line, i + 1);
}

TEST(ReaderTest, TheFirstMatchingFeatureWins) {
  EXPECT_EQ(ReadAll("[#?(:cljs #js 1 :kiln 2 :clj 3) #?@(:clj [4 5] :kiln [6])]"), "1:1 [2 4 5];");
  EXPECT_THAT(ReadAll("#?(:clj 1)", false), HasSubstr(".cljc"));
}

TEST(ReaderTest, NamesTheCauseAndThePlaceOfAMistake) {
  const struct {
    std::string_view source;
    const char* position;
    const char* cause;
  } mistakes[] = {
      {"(a\n (b)\n", "1:1", "unclosed `(`"},
      {"(a \"b)\n(c)", "1:4", "unterminated string"},
      {" #\"a", "1:2", "unterminated regex"},
      {"(a\n [b)", "2:4", "unclosed `[` on line 2"},
      {"a)", "1:2", "Unmatched delimiter"},
      {"[\n {:a 1 :b}]", "2:2", "even"},
      {"[\n {:a 1\n :a 2}]", "2:2", "Duplicate key"},
      {"(f #\"(\")", "1:4", "("},
      {"[1 2x]", "1:4", "Invalid number"},
      {"\"ab\\q\"", "1:4", "\\q"},
      {"(a ')", "1:5", "must follow"},
      {"#what 1", "1:1", "what"},
      {"ok\n é\xFF", "2:3", "UTF-8"},
  };
  for (const auto& [source, position, cause] : mistakes) {
    EXPECT_THAT(ReadAll(source),
                AllOf(StartsWith(std::string("error ") + position + " "), HasSubstr(cause)));
  }
}

TEST(ReaderTest, RefusesEndlessNesting) {
  std::string brackets;
  brackets.resize(20'000'000, '[');
  EXPECT_THAT(ReadAll(brackets), HasSubstr("nested more than 10000 deep"));
}

TEST(ReaderTest, NumbersGeneratedNamesFromWhereItIsTold) {
  const int64_t before = ResetGensymIds(7);
  EXPECT_EQ(ReadAll("#(% %&)"), "1:1 (fn* [p1__7# & rest__8#] (p1__7# rest__8#));");
  EXPECT_EQ(ResetGensymIds(before), 9);
}

}  // namespace
}  // namespace kiln
