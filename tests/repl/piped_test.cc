// The REPL on pipes: its loop, its reports and reloading.
#include <gtest/gtest.h>

#include <csignal>

#include "tests/repl/repl_process.h"

namespace kiln::test {
namespace {

using Wiring = ReplProcess::Wiring;

TEST(Piped, PrintsWhatTheJvmPrints) {
  ReplProcess repl(Wiring::kPipesWithoutErrors);
  repl.Type(ReadFile("tests/repl/piped.in"));
  repl.EndInput();
  // From `clojure.main < piped.in`.
  EXPECT_EQ(repl.output().ToEnd(), ReadFile("tests/repl/piped.out"));
  EXPECT_EQ(repl.ExitStatus(), 0);
}

TEST(Piped, RefusesBadArgumentsOfTheServer) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"--nrepl", "65536"}, {"--nrepl", "0", "extra"}}) {
    ReplProcess repl(Wiring::kPipes, arguments);
    EXPECT_HAS(repl.output().Through("Usage"), arguments.back());
    EXPECT_EQ(repl.ExitStatus(), 2);
  }
}

class Prompt : public testing::Test {
 protected:
  void SetUp() override { Answer(); }

  std::string Answer() {
    const std::string_view prompt = "user=> ";
    const std::string text = repl_.output().Through(prompt);
    return text.substr(0, text.size() - prompt.size() - 1);
  }

  std::string Ask(const std::string& form) {
    repl_.Type(form + "\n");
    return Answer();
  }

  ReplProcess repl_{Wiring::kPipes};
};

TEST_F(Prompt, RedefinitionReachesCompiledCallers) {
  EXPECT_EQ(Ask("(shop.till/total 100)"), "110");
  Ask("(do (in-ns 'shop.prices) (eval '(defn rate [] 50)) (in-ns 'user))");
  EXPECT_EQ(Ask("(shop.till/total 100)"), "150");
}

TEST_F(Prompt, ReloadsFunctionsMethodsAndResources) {
  Ask("(swap! shop.prices/visits inc)");
  EditSource("src/shop/prices.clj", "  10)", "  20)");
  EditSource("src/shop/prices.clj", "[_] 3", "[_] 4");
  WriteSource("resources/motto.txt", "Dear");
  const std::string state =
      "[(shop.till/total 100) (shop.till/postage) shop.prices/motto @shop.prices/visits]";
  Ask("(require 'shop.prices)");
  EXPECT_EQ(Ask(state), "[110 3 \"Cheap\" 1]");
  EXPECT_EQ(Ask("(require 'shop.prices :reload)"), "nil");
  EXPECT_EQ(Ask(state), "[120 4 \"Dear\" 1]");
}

TEST_F(Prompt, AMacroChangesWhenItsCallerIsReloaded) {
  EditSource("src/shop/prices.clj", "(* 2", "(* 3");
  Ask("(require 'shop.till :reload)");
  EXPECT_EQ(Ask("(shop.till/pair 1)"), "2");
  Ask("(require 'shop.till :reload-all)");
  EXPECT_EQ(Ask("(shop.till/pair 1)"), "3");
}

TEST_F(Prompt, ReloadingMakesNewProtocolsAndRecords) {
  Ask("(def old (shop.prices/->Book 1))");
  EXPECT_EQ(Ask("(shop.till/book-price)"), "5");
  EditSource("src/shop/prices.clj", "[_] cents", "[_] (- cents)");
  Ask("(require 'shop.prices :reload)");
  EXPECT_EQ(Ask("[(shop.till/book-price) (= old (shop.prices/->Book 1))]"), "[-5 false]");
  EXPECT_HAS(Ask("(shop.prices/price old)"), "No implementation of method: :price");
  EXPECT_HAS(Ask("(shop.prices/price \"abc\")"), "No implementation of method: :price");
  Ask("(require 'shop.till :reload)");
  EXPECT_EQ(Ask("(shop.prices/price \"abc\")"), "3");
}

TEST_F(Prompt, TheNamespacesOfTheJdkAreThereWhenAskedFor) {
  Ask("(require 'java.util.event-object)");
  EXPECT_EQ(Ask("(get (ns-refers 'java.util.event-object) 'defclass)"), "#'kiln.class/defclass");
  EXPECT_EQ(Ask("(.getSource (java.util.EventObject. 1))"), "1");
}

TEST_F(Prompt, LoadsSourcesThatWereNotCompiled) {
  WriteSource("src/shop/new_line.cljc",
              "\xEF\xBB\xBF(ns shop.new-line)\r\n(println :loading)\r\n(load \"part\")");
  WriteSource("src/shop/part.clj", "(in-ns 'shop.new-line) (def answer 42)");
  EXPECT_EQ(Ask("(require '[shop.new-line :as n])"), ":loading\nnil");
  EXPECT_EQ(Ask("(do (require 'shop.new-line) n/answer)"), "42");
  EXPECT_EQ(Ask("(source n/answer)"), "(def answer 42)\nnil");
  EXPECT_EQ(Ask("(load-file \"repl/src/shop/part.clj\")"), "#'shop.new-line/answer");
  EXPECT_EQ(Ask("(load-file \"tests/repl/src/shop/part.clj\")"), "#'shop.new-line/answer");
}

TEST_F(Prompt, AFailedLoadNamesItsPlaceAndCanBeRepeated) {
  const std::pair<const char*, const char*> faults[] = {
      {"(inc (shop.till/totl 1))", "compiling at (shop/faulty.clj:2:6).\nno such var"},
      {"  prn-", "compiling at (shop/faulty.clj:2:3).\nunable to resolve the symbol prn-\nDid you"},
      {"(/ 1 0)", "(faulty.clj:2).\nDivide by zero"},
      {"(]", "reading source at (shop/faulty.clj:2:3)"},
      {"(cpp/abs 1)", "C++ cannot be used"}};
  for (const auto& [form, report] : faults) {
    WriteSource("src/shop/faulty.clj", std::string("(ns shop.faulty)\n") + form);
    EXPECT_HAS(Ask("(require 'shop.faulty)"), report);
  }
  WriteSource("src/shop/faulty.clj", "(ns shop.faulty (:require shop.faulty))");
  EXPECT_HAS(Ask("(require 'shop.faulty)"), "Cyclic load dependency: shop.faulty -> shop.faulty");
  WriteSource("src/shop/faulty.clj", "(ns shop.other)");
  EXPECT_HAS(Ask("(require 'shop.faulty)"), "does not define the namespace shop.faulty");
  EXPECT_HAS(Ask("(require 'shop.absent)"), "Could not locate");
  Ask("(create-ns 'shop.absent)");
  EXPECT_HAS(Ask("(require 'shop.absent :reload)"), "Could not locate");
}

TEST_F(Prompt, AFailedReloadLeavesTheNamespaceLoaded) {
  EditSource("src/shop/prices.clj", "(:require", "(:include \"cstdlib\") (:require");
  EXPECT_HAS(Ask("(require 'shop.till :reload-all)"), "C++ cannot be used");
  EXPECT_EQ(Ask("(do (require 'shop.till :reload) (shop.till/total 100))"), "110");
}

TEST_F(Prompt, ShowsSourceAndFrames) {
  EXPECT_EQ(Ask("(source shop.prices/rate)"),
            "(defn rate\n  \"The tax, in percent.\"\n  []\n  10)\nnil");
  EXPECT_HAS(Ask("(source map)"), "(defn map\n");
  EXPECT_EQ(Ask("(shop.till/fail)"),
            "Execution error (ExceptionInfo) at shop.till/fail (till.clj:13).\nNo change");
  EXPECT_EQ(Ask("(pst 1)"),
            "ExceptionInfo No change {:cents 1}\n\tshop.till/fail (till.clj:13)\nnil");
}

TEST_F(Prompt, InterruptsEveryKindOfEndlessWork) {
  for (const char* work :
       {"(loop [] (recur))", "(reduce + (range))", "(reduce + (repeat 1))", "(count (repeat 1))",
        "(reduce + (range 1e18))", "(dorun (range 1e18))", "(last (cycle [1]))", "(shop.till/spin)",
        "(Thread/sleep 1000000)", "@(promise)", "(read-line)",
        "(while true (try (Thread/sleep 1000000) (catch Exception _)))"}) {
    SCOPED_TRACE(work);
    repl_.Type(std::string("(do (println :begun) ") + work + ")\n");
    repl_.output().Through(":begun\n");
    repl_.Signal(SIGINT);
    EXPECT_EQ(Answer(), "\nInterrupted.");
    EXPECT_EQ(Ask("(Thread/sleep 1)"), "nil");
  }
}

TEST_F(Prompt, AnInterruptRunsFinallyClauses) {
  for (const char* work : {"(loop [] (recur))", "@(promise)"}) {
    repl_.Type(std::string("(try (println :begun) ") + work + " (finally (println :tidied)))\n");
    repl_.output().Through(":begun\n");
    repl_.Signal(SIGINT);
    EXPECT_EQ(Answer(), ":tidied\n\nInterrupted.");
  }
}

TEST_F(Prompt, AnInterruptLeavesNoLockHeld) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    repl_.Type("(do (println :begun) (while true (locking :lock 1)))\n");
    repl_.output().Through(":begun\n");
    repl_.Signal(SIGINT);
    EXPECT_EQ(Answer(), "\nInterrupted.");
    ASSERT_EQ(Ask("(deref (future (locking :lock 1)) 30000 :held)"), "1");
  }
}

TEST_F(Prompt, ASecondInterruptCannotBeCaught) {
  repl_.Type("(while true (try (println :begun) (loop [] (recur)) (catch Throwable _)))\n");
  for (int i = 0; i < 2; ++i) {
    repl_.output().Through(":begun\n");
    repl_.Signal(SIGINT);
  }
  EXPECT_EQ(Answer(), "\nInterrupted.");
  EXPECT_HAS(Ask("((fn deep [] (inc (deep))))"), "StackOverflowError");
}

}  // namespace
}  // namespace kiln::test
