// The REPL on a pseudo-terminal.
#include <gtest/gtest.h>

#include <optional>

#include "tests/repl/repl_process.h"

namespace kiln::test {
namespace {

constexpr char kCtrlC[] = "\x03";
constexpr char kCtrlD[] = "\x04";
constexpr char kUp[] = "\x1b[A";
constexpr char kLeft[] = "\x1b[D";
// The editor writes these when it takes the terminal, and when it gives it back.
constexpr std::string_view kEditorBegins = "\x1b[?2004h";
constexpr std::string_view kEditorEnds = "\x1b[?2004l\r\n";

class Terminal : public testing::Test {
 protected:
  void SetUp() override { Start(); }

  void Start() {
    repl_.emplace(ReplProcess::Wiring::kTerminal);
    Answer();
  }

  void Submit(const std::string& keys) {
    repl_->Type(keys);
    repl_->output().Through(kEditorEnds);
  }

  // What is printed before the next prompt.
  std::string Answer(std::string_view prompt = "user=> ") {
    const std::string text = repl_->output().Through(kEditorBegins);
    repl_->output().Through(prompt);
    return text.substr(0, text.size() - kEditorBegins.size());
  }

  std::string Enter(const std::string& keys, std::string_view prompt = "user=> ") {
    Submit(keys + "\r");
    return Answer(prompt);
  }

  std::optional<ReplProcess> repl_;
};

TEST_F(Terminal, EditsALine) {
  EXPECT_EQ(Enter(std::string("(+ 1 2)") + kLeft + "0"), "21\r\n");
  EXPECT_EQ(Enter("\"é😀→\x7f\""), "\"é😀\"\r\n");
  const std::string word_left = "\x1b[1;5D";
  EXPECT_EQ(Enter("[10 20]" + word_left + "-\x1bx"), "[10 -20]\r\n");
  EXPECT_EQ(Enter("\x1b[200~[:a\t:b]\x1b[201~"), "[:a :b]\r\n");
}

TEST_F(Terminal, TellsAccentedLettersFromAltKeys) {
  EXPECT_EQ(Enter(":câblé"), ":câblé\r\n");
  const std::string alt_b = "\033b", alt_f = "\033f";
  EXPECT_EQ(Enter("[[10] 20]" + alt_b + alt_b + alt_f + "5"), "[[105] 20]\r\n");
}

TEST_F(Terminal, ContinuesAFormOnTheNextLine) {
  EXPECT_EQ(Enter("1 (+ 2", "  #_=> "), "1\r\n");
  EXPECT_EQ(Enter("3)"), "5\r\n");
  EXPECT_EQ(Enter("(ns other)", "other=> "), "nil\r\n");
}

TEST_F(Terminal, RecallsWholeFormsInALaterSession) {
  Enter("(+ 1 ; a comment", "#_=> ");
  Enter("2)");
  EXPECT_EQ(Enter(kUp), "3\r\n");
  repl_->Type(kCtrlD);
  EXPECT_EQ(repl_->ExitStatus(), 0);
  Start();
  EXPECT_EQ(Enter(kUp), "3\r\n");
  using std::filesystem::perms;
  EXPECT_EQ(status(Workspace() / ".kiln_history").permissions(),
            perms::owner_read | perms::owner_write);
}

TEST_F(Terminal, CompletesAtTheCursor) {
  EXPECT_EQ(Enter("(shop.ti\t/tot\t 100)"), "110\r\n");
  EXPECT_EQ(Enter(std::string("(Math/sqr 4)") + kLeft + kLeft + kLeft + "\t"), "2.0\r\n");
  repl_->Type("(partition-\t");
  repl_->output().Through("partition-all  partition-by\r\n");
  EXPECT_EQ(Enter("a\t 2 [1])"), "((1))\r\n");
}

TEST_F(Terminal, CtrlCDropsTheFormSoFar) {
  Enter("(inc", "#_=> ");
  Submit(std::string("unfinished") + kCtrlC);
  EXPECT_EQ(Answer(), "");
  EXPECT_EQ(Enter("7"), "7\r\n");
}

TEST_F(Terminal, CtrlCStopsWorkAndPrinting) {
  for (const std::string work : {"(do (prn :begun) (shop.till/spin))", "(repeat :begun)"}) {
    Submit(work + " :skipped\r");
    repl_->output().Through(":begun");
    repl_->Type(kCtrlC);
    EXPECT_TRUE(Answer().ends_with("Interrupted.\r\n")) << work;
  }
  EXPECT_EQ(Enter("(+ 1 1)"), "2\r\n");
}

TEST_F(Terminal, GivesALineToTheProgram) {
  Submit("(do (print \"Name: \") (flush) (read-line))\r");
  repl_->output().Through("Name: ");
  repl_->Type("Ada\r");
  EXPECT_EQ(Answer(), "Ada\r\n\"Ada\"\r\n");
}

TEST_F(Terminal, AReaderErrorDropsTheRestOfItsLine) {
  EXPECT_TRUE(Enter("(] 1 2").ends_with("Unmatched delimiter: ]\r\n"));
  EXPECT_EQ(Enter("3"), "3\r\n");
}

}  // namespace
}  // namespace kiln::test
