// The operations of cider-nrepl. `cider` in this folder tries them with Emacs.
#include <gtest/gtest.h>

#include <sstream>

#include "tests/repl/nrepl_client.h"

namespace kiln::test {
namespace {

void AddTests() { WriteSource("test/shop/till_test.clj", ReadFile("tests/repl/till_test.clj")); }

class Editor : public Nrepl {
 protected:
  Message Ask(const std::string& op, Message request = {}, const std::string& further = "") {
    request.insert({{"op", op}, {"session", session_}});
    return client_.Ask(request, further);
  }

  std::string Completions(const std::string& prefix) {
    return Ask("complete", {{"prefix", prefix}, {"ns", "shop.till"}})["completions"];
  }

  // The line at which an editor would arrive.
  std::string Definition(const std::string& name) {
    Message info = Ask("info", {{"sym", name}, {"ns", "shop.till"}});
    std::istringstream lines(ReadFile(info["file"].substr(info["file"].find('/'))));
    std::string line;
    for (int left = std::stoi(info["line"]); left > 0; --left) std::getline(lines, line);
    return line;
  }
};

TEST_F(Editor, SetsUpAndRefusesToDebug) {
  Message described = Ask("describe");
  EXPECT_HAS(described["ops"], "cider/init-debugger");
  EXPECT_HAS(described["aux"], Ask("cider-version")["cider-version"]);
  EXPECT_EQ(Ask("init-debugger")["status"], "done");
  EXPECT_HAS(Eval("#dbg (defn f [] 1)")["err"], "Kiln has no debugger");
  EXPECT_HAS(Eval("1", {{"enlighten", "true"}})["err"], "Kiln has no debugger");
  EXPECT_HAS(Ask("classpath")["classpath"], (Workspace() / "tests/repl/src").string());
}

TEST_F(Editor, RunsTestsThatWereNotCompiledIn) {
  AddTests();
  const Message request{{"ns", "shop.till-test"}, {"load?", "true"}};
  Message run = Ask("cider/test", request);
  EXPECT_EQ(run["summary"], "error 1 fail 1 ns 1 pass 1 test 3 var 3");
  EXPECT_EQ(run["out"], "once\n");
  EXPECT_HAS(run["results"], "context maps diffs {:a 2}\n {:a 1}\n {:a 2}\n expected {:a 1}\n");
  EXPECT_HAS(run["results"], "file till_test.clj index 0 line 13 message why");
  EXPECT_HAS(run["results"], "index 0 line 16");
  const Message place{{"ns", "shop.till-test"}, {"var", "throws"}};
  EXPECT_EQ(Ask("test-stacktrace", place, "5:indexi0e")["message"], "No change");
  EXPECT_EQ(Ask("test-stacktrace", place, "5:indexi1e")["status"], "no-error|done");
  EXPECT_EQ(Ask("retest")["summary"], "error 1 fail 1 ns 1 pass 0 test 2 var 2");

  EXPECT_HAS(Ask("test", request, "5:testsl4:addse")["summary"], "pass 1 test 1");
  EXPECT_HAS(Ask("test", request, "7:includel4:slowe")["summary"], "fail 1 ns 1 pass 0 test 1");
  EXPECT_HAS(Ask("test", request, "9:fail-fast4:true")["summary"], "pass 1 test 2");
  EXPECT_EQ(Ask("test", {{"ns", "absent"}, {"load?", "true"}})["status"],
            "namespace-not-found|done");
}

TEST_F(Editor, FindsTheTestsOfTheProject) {
  AddTests();
  WriteSource("test/scratch.clj", "(System/exit 1)");
  EXPECT_HAS(Ask("test-all")["summary"], "test 0");
  EXPECT_HAS(Ask("test-all", {{"load?", "true"}}, "7:excludel4:slowe")["summary"], "test 2");
  EXPECT_HAS(
      Ask("test-var-query", {}, "9:var-queryd8:ns-queryd8:project?i1ee6:search3:adde")["summary"],
      "pass 1 test 1");
  EXPECT_EQ(Ask("ns-load-all")["loaded-ns"], "shop.prices shop.till shop.till-test");
  Eval("(use-fixtures :once (fn [_] (/ 1 0)))", {{"ns", "shop.till-test"}});
  EXPECT_HAS(Ask("test-all")["results"], "Divide by zero");
  EXPECT_HAS(Ask("test-var-query")["err"], "needs a dictionary");
}

TEST_F(Editor, RefreshesWhatHasChanged) {
  EXPECT_EQ(Ask("refresh")["reloading"], "");
  Eval("(defn stop [] (println :stopped)) (intern 'shop.till 'stray 1)");
  EditSource("src/shop/prices.clj", "  10)", "  (rote))");
  Message refreshed = Ask("refresh", {{"before", "user/stop"}});
  EXPECT_EQ(refreshed["reloading"], "shop.prices shop.till");
  EXPECT_EQ(refreshed["error-ns"], "shop.prices");
  EXPECT_EQ(refreshed["out"], ":stopped\n");
  EditSource("src/shop/prices.clj", "(rote)", "20");
  EXPECT_EQ(Ask("refresh", {{"after", "user/stop"}})["status"],
            "ok|invoking-after|invoked-after|done");
  EXPECT_EQ(Eval("[(shop.till/total 100) (resolve 'shop.till/stray)]")["value"], "[120 nil]");
  EXPECT_EQ(Ask("refresh")["reloading"], "");
  EXPECT_EQ(Ask("refresh-all")["reloading"], "shop.prices shop.till");
  EXPECT_HAS(Ask("cider.clj-reload/reload")["err"], "Kiln has no clj-reload");
  Ask("refresh-clear");
  EXPECT_EQ(Ask("refresh")["reloading"], "shop.prices shop.till");
}

TEST_F(Editor, ExpandsMacros) {
  const auto expand = [&](const char* code, const char* expander, const char* names = "tidy") {
    return Ask("macroexpand", {{"code", code},
                               {"ns", "shop.till"},
                               {"expander", expander},
                               {"display-namespaces", names}});
  };
  const char* nested = "(inc (prices/doubled (prices/doubled (shop.prices/rate))))";
  EXPECT_EQ(expand(nested, "macroexpand-all")["expansion"], "(inc (* 2 (* 2 (prices/rate))))");
  EXPECT_EQ(expand(nested, "macroexpand-step", "none")["expansion"],
            "(inc (* 2 (doubled (rate))))");
  EXPECT_EQ(expand("(prices/doubled 1)", "macroexpand-1", "qualified")["expansion"],
            "(clojure.core/* 2 1)");
  EXPECT_EQ(expand("(let [x])", "macroexpand")["status"], "macroexpand-error done");
  EXPECT_HAS(expand("1", "other")["err"], "must be one of macroexpand, ");
}

TEST_F(Editor, DescribesTheLatestException) {
  EXPECT_EQ(Ask("analyze-last-stacktrace")["status"], "no-error|done");
  Eval("(try (shop.till/fail) (catch Exception e (throw (Exception. \"Outer\" e))))");
  Message causes = Ask("analyze-last-stacktrace");
  EXPECT_EQ(causes["class"], "java.lang.Exception|clojure.lang.ExceptionInfo");
  EXPECT_EQ(causes["data"], "{:cents 1}");
  EXPECT_HAS(causes["stacktrace"], "src/shop/till.clj flags clj project fn fail line 13");
  Eval("(nothing)", {{"file", "/a/b.clj"}}, "4:linei7e");
  causes = Ask("stacktrace");
  EXPECT_EQ(causes["phase"] + " " + causes["path"] + " " + causes["line"],
            "compile-syntax-check /a/b.clj 7");
}

TEST_F(Editor, CompletesKeywordsAndClasses) {
  Eval("(def m {::own 1 ::prices/theirs 2 (keyword \"computed\") 3}) m", {{"ns", "shop.till"}});
  EXPECT_EQ(Completions(":cent"), "candidate :cents type keyword");
  EXPECT_HAS(Completions(":compute"), "candidate :computed type keyword");
  EXPECT_EQ(Completions("::o"), "candidate ::own type keyword");
  EXPECT_EQ(Completions("::prices/"), "candidate ::prices/theirs type keyword");
  EXPECT_EQ(Completions("java.util.EventO"), "candidate java.util.EventObject type class");
  EXPECT_EQ(Completions("shop.prices.B"), "candidate shop.prices.Book type class");
  EXPECT_HAS(Completions("StringBuil"), "candidate StringBuilder type class");
  EXPECT_EQ(Completions("java.util.event"), "");
}

TEST_F(Editor, JumpsToDefinitions) {
  EXPECT_HAS(Definition("prices/rate"), "(defn rate");
  EXPECT_HAS(Definition("shop.prices.Book"), "(defrecord Book");
  EXPECT_HAS(Definition("prices"), "(ns shop.prices");
  EXPECT_HAS(Definition("map"), "(defn map");
  EXPECT_HAS(Definition("when"), "(defmacro when");
  EXPECT_HAS(Definition("clojure.string/join"), " join");
  EXPECT_EQ(Ask("ns-path", {{"ns", "shop.till"}})["path"],
            (Workspace() / "tests/repl/src/shop/till.clj").string());
  EXPECT_EQ(Ask("resource", {{"name", "motto.txt"}})["resource-path"],
            (Workspace() / "tests/repl/resources/motto.txt").string());
}

TEST_F(Editor, ListsAndRemovesNames) {
  const Message home{{"ns", "mine"}};
  Eval(
      "(ns mine (:require [clojure.set :as s])) (defn -main \"Runs. Often.\" [x]) (def ^:private "
      "p)");
  EXPECT_EQ(Ask("ns-list", {}, "15:exclude-regexpsl8:^clojure5:^kilne")["ns-list"],
            "mine shop.prices shop.till user");
  EXPECT_EQ(Ask("ns-vars", home)["ns-vars"], "-main");
  EXPECT_EQ(Ask("ns-vars", home, "9:var-queryd8:private?1:te")["ns-vars"], "-main p");
  EXPECT_EQ(Ask("ns-vars-with-meta", home)["ns-vars-with-meta"],
            "-main arglists ([x]) doc \"Runs. Often.\"");
  EXPECT_EQ(Ask("ns-aliases", home)["ns-aliases"], "s clojure.set");
  EXPECT_EQ(Ask("ns-list-vars-by-name", {{"name", "-main"}})["var-list"], "(#'mine/-main)");
  EXPECT_EQ(Ask("apropos", {{"query", "MINE/"}})["apropos-matches"],
            "doc Runs. name mine/-main type function");
  EXPECT_EQ(Ask("apropos", {{"query", "("}})["status"], "apropos-regexp-error done");
  Ask("undef", {{"ns", "mine"}, {"sym", "-main"}});
  EXPECT_EQ(Eval("(keys (ns-interns 'mine))")["value"], "(p)");
  Ask("undef-all", home);
  EXPECT_EQ(Eval("[(ns-interns 'mine) (ns-aliases 'mine)]")["value"], "[{} {}]");
  EXPECT_EQ(Ask("ns-vars", {{"ns", "absent"}})["status"], "error namespace-not-found done");
}

TEST_F(Editor, FormatsData) {
  EXPECT_EQ(Ask("format-edn", {{"edn", "{:a   1 :b #my/tag [2]}  3"}})["formatted-edn"],
            "{:a 1, :b #my/tag [2]}\n3");
  EXPECT_EQ(Ask("format-edn", {{"edn", "{:a"}})["status"], "format-edn-error done");
}

TEST_F(Editor, GetsTheOutputOfOtherThreads) {
  Client listener(port_);
  listener.Send({{"op", "out-subscribe"}});
  EXPECT_EQ(listener.Receive()["out-subscribe"], "none");
  Eval("(doto (Thread. #(do (println :thread) (.print System/err \"direct\"))) .start .join)");
  EXPECT_EQ(listener.Receive()["out"], ":thread\n");
  EXPECT_EQ(listener.Receive()["err"], "direct");
  server_.output().Through(":thread\ndirect");
  EXPECT_EQ(listener.Ask({{"op", "out-unsubscribe"}})["status"], "done");
}

}  // namespace
}  // namespace kiln::test
