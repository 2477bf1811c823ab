// The nREPL server, through sockets. `reference_client` in this folder tries it with the JVM's
// client.
#include <gtest/gtest.h>

#include <csignal>

#include "tests/repl/nrepl_client.h"

namespace kiln::test {
namespace {

TEST_F(Nrepl, AnswersWhatEditorsSendFirst) {
  EXPECT_EQ(client_.Ask({{"op", "eval"}, {"code", "*ns*"}})["ns"], "user");
  Message described = client_.Ask({{"op", "describe"}}, "7:verbosei1e");
  EXPECT_HAS(described["ops"], "load-file");
  EXPECT_HAS(described["versions"], "version-string 1.12");
  EXPECT_EQ(Eval("(ns fresh) (when-let [requires (resolve 'clojure.main/repl-requires)]"
                 "  (clojure.core/apply clojure.core/require @requires)) #'doc")["value"],
            "nil|nil|#'clojure.repl/doc");
  EXPECT_HAS(Eval("(System/getProperty \"java.class.path\")")["value"],
             (Workspace() / "tests/repl/src").string());
  EXPECT_EQ(client_.Ask({{"op", "cider/inspect-pop"}})["status"], "error unknown-op done");
}

TEST_F(Nrepl, SendsOutputValuesAndErrors) {
  Message all = Eval("(print \"é😀\") (binding [*out* *err*] (print 2)) (/ 1 0) (ex-message *e)");
  EXPECT_EQ(all["out"], "é😀");
  EXPECT_HAS(all["err"], "2|Execution error (ArithmeticException) at user/eval");
  EXPECT_HAS(all["err"], " (REPL:1).\nDivide by zero\n");
  EXPECT_EQ(all["value"], "nil|nil|\"Divide by zero\"");
  EXPECT_EQ(all["status"], "eval-error|done");
  EXPECT_EQ(all["root-ex"], "class java.lang.ArithmeticException");
  Eval("(clojure.test/deftest wrong (clojure.test/is (= 1 2)))");
  EXPECT_HAS(Eval("(wrong)")["out"], "FAIL in (wrong)");
  EXPECT_HAS(Eval("(+ 1")["err"], "EOF while reading");
  EXPECT_HAS(Eval("((fn deep [] (inc (deep))))")["ex"], "StackOverflowError");
}

TEST_F(Nrepl, PlacesCodeInItsFileAndNamespace) {
  const Message place{{"ns", "shop.till"}, {"file", "/a/till.clj"}};
  EXPECT_EQ(Eval("((juxt :file :line) (meta (defn f [])))", place, "4:linei7e")["value"],
            "[\"/a/till.clj\" 7]");
  EXPECT_HAS(Eval("(absent)", place, "4:linei7e6:columni3e")["err"], "(/a/till.clj:7:3)");
  EXPECT_EQ(Eval("1")["ns"], "user");
  EXPECT_EQ(Eval("1", {{"ns", "absent"}})["status"], "error namespace-not-found|done");
}

TEST_F(Nrepl, SessionsHaveTheirOwnBindings) {
  Eval("(set! *print-length* 1) :first");
  const std::string copy = client_.Ask({{"op", "clone"}, {"session", session_}})["new-session"];
  EXPECT_EQ(Eval("(set! *print-length* nil) [*2 2]", {{"session", copy}})["value"],
            "nil|[:first 2]");
  EXPECT_EQ(Eval("[*1 2]")["value"], "[:first ...]");
  EXPECT_HAS(client_.Ask({{"op", "ls-sessions"}})["sessions"], copy);
  EXPECT_EQ(client_.Ask({{"op", "close"}, {"session", copy}})["status"], "session-closed done");
  EXPECT_EQ(Eval("1", {{"session", copy}})["status"], "error unknown-session done");
}

TEST_F(Nrepl, HeedsThePrintOptions) {
  const std::string option = "nrepl.middleware.print/";
  EXPECT_EQ(Eval("[1000 2000]", {{option + "print", "cider.nrepl.pprint/clojure-pprint"}},
                 Bencode(option + "options") + "d12:right-margini8ee")["value"],
            "[1000\n 2000]");
  Eval("(defn shout [value writer _] (.write writer (str value \"!\")))");
  EXPECT_EQ(Eval("1", {{option + "print", "user/shout"}})["value"], "1!");
  Message cut = Eval("(range)", {{option + "stream?", "1"}}, Bencode(option + "quota") + "i6e");
  EXPECT_EQ(cut["value"], "(0 1 2");
  EXPECT_EQ(cut["status"], option + "truncated|done");
}

TEST_F(Nrepl, LoadsAFileAsTheEditorHasIt) {
  EXPECT_EQ(client_.Ask({{"op", "load-file"},
                         {"file", "(ns shop.prices) (defn rate [] 30)"},
                         {"file-path", "shop/prices.clj"},
                         {"session", session_}})["value"],
            "#'shop.prices/rate");
  EXPECT_EQ(Eval("[(str *ns*) (shop.till/total 100)]")["value"], "[\"user\" 130]");
}

TEST_F(Nrepl, AsksForInput) {
  client_.Send({{"op", "eval"}, {"code", "(read-line)"}, {"session", session_}});
  EXPECT_EQ(client_.Receive()["status"], "need-input");
  Client(port_).Ask({{"op", "stdin"}, {"stdin", "Ada\n"}, {"session", session_}});
  EXPECT_EQ(client_.Gather()["value"], "\"Ada\"");
}

TEST_F(Nrepl, CompletesAndLooksUp) {
  const auto about = [&](const char* op, const char* key, const char* text) {
    return client_.Ask({{"op", op}, {key, text}, {"ns", "shop.till"}});
  };
  const std::string candidate = "candidate prices/rate ns shop.prices type function";
  EXPECT_EQ(about("completions", "prefix", "prices/ra")["completions"], candidate);
  EXPECT_EQ(about("complete", "symbol", "prices/ra")["completions"], candidate);
  EXPECT_HAS(about("lookup", "sym", "prices/rate")["info"], "doc The tax, in percent.");
  Message info = about("info", "symbol", "total");
  EXPECT_EQ(info["file"], "file:" + (Workspace() / "tests/repl/src/shop/till.clj").string());
  EXPECT_EQ(info["line"], "4");
  EXPECT_EQ(info["arglists-str"], "[cents]");
  EXPECT_EQ(about("eldoc", "sym", "total")["eldoc"], "cents");
  EXPECT_EQ(about("info", "sym", "absent/name")["status"], "no-info done");
}

TEST_F(Nrepl, InterruptsALoop) {
  Message interrupt{{"op", "interrupt"}, {"session", session_}};
  EXPECT_EQ(client_.Ask(interrupt)["status"], "session-idle done");
  client_.Send(
      {{"op", "eval"}, {"code", "(prn) (shop.till/spin) 1"}, {"id", "7"}, {"session", session_}});
  EXPECT_EQ(client_.Receive()["out"], "\n");
  EXPECT_EQ(client_.Receive()["value"], "nil");
  interrupt["interrupt-id"] = "8";
  EXPECT_EQ(client_.Ask(interrupt)["status"], "error interrupt-id-mismatch done");
  interrupt["interrupt-id"] = "7";
  EXPECT_EQ(Client(port_).Ask(interrupt)["status"], "done");
  EXPECT_EQ(client_.Receive(),
            (Message{{"id", "7"}, {"session", session_}, {"status", "interrupted done"}}));
  EXPECT_EQ(Eval("2")["value"], "2");
}

TEST_F(Nrepl, OutlivesBadInputAndLostClients) {
  for (const std::string& bytes : {std::string("hello\n"), std::string("d2:opx"),
                                   std::string("di1ei2ee"), std::string("d2:op99999999999:"),
                                   std::string("d2:op-1:"), "d1:a" + std::string(1000, 'l')}) {
    Client faulty(port_);
    faulty.SendBytes(bytes);
    EXPECT_EQ(faulty.ToEnd(), "") << bytes;
    EXPECT_HAS(server_.output().Through("\n"), "Malformed bencode");
  }
  Client(port_).SendBytes("d2:op4:ev");
  Client(port_).Send({{"op", "eval"}, {"code", "(dotimes [i 99] (prn i))"}, {"session", session_}});
  EXPECT_EQ(client_.Ask({{"op", "eval"}}, "4:codei1e")["status"], "error done");
  EXPECT_EQ(client_.Ask({{"op", "eval"}})["status"], "error no-code done");
  EXPECT_EQ(Eval("(+ 1 2)")["value"], "3");
}

TEST_F(Nrepl, RefusesAPortInUseAndRemovesItsFile) {
  ReplProcess second(ReplProcess::Wiring::kPipes, {"--nrepl", std::to_string(port_)});
  EXPECT_HAS(second.output().ToEnd(), "Cannot listen on 127.0.0.1:" + std::to_string(port_));
  EXPECT_EQ(second.ExitStatus(), 1);
  EXPECT_TRUE(exists(Workspace() / ".nrepl-port"));
  server_.Signal(SIGINT);
  EXPECT_EQ(server_.ExitStatus(), 128 + SIGINT);
  EXPECT_FALSE(exists(Workspace() / ".nrepl-port"));
}

}  // namespace
}  // namespace kiln::test
