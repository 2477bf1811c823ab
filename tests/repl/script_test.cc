// The arguments of clojure.main, and the class path. Paths are relative to the folder `tests`.
#include <gtest/gtest.h>

#include "tests/repl/repl_process.h"

namespace kiln::test {
namespace {

namespace fs = std::filesystem;

constexpr char kShipped[] = "tools/kiln-clj/kiln-clj";

// What it prints on both streams, followed by its status unless that is 0.
std::string Outcome(const std::vector<std::string>& arguments, const std::string& input = "",
                    const std::string& program = "tests/repl/shop") {
  ReplProcess process(ReplProcess::Wiring::kPipes, arguments, program);
  if (!input.empty()) process.Type(input);
  process.EndInput();
  const std::string output = process.output().ToEnd();
  const int status = process.ExitStatus();
  return status == 0 ? output : output + "status " + std::to_string(status);
}

TEST(Script, HasItsArgumentsAndItsFile) {
  WriteSource("a.clj",
              "#!/usr/bin/env kiln-clj\n(prn *command-line-args* (str *ns*) *repl*)"
              "(print *file*) :no-value");
  const std::string file = Workspace() / "tests/repl/a.clj";
  EXPECT_EQ(Outcome({"repl/a.clj", "-e", "é"}), "(\"-e\" \"é\") \"user\" false\n" + file);
  EXPECT_EQ(Outcome({file}), "nil \"user\" false\n" + file);
}

TEST(Script, ComesFromStandardInputOrReadsIt) {
  EXPECT_EQ(Outcome({"-", "x"}, "(prn *command-line-args*) 5"), "(\"x\")\n");
  EXPECT_EQ(Outcome({"-e", "(line-seq (java.io.BufferedReader. *in*))"}, "a\nb\n"),
            "(\"a\" \"b\")\n");
}

TEST(Script, TakesOptionsInOrder) {
  WriteSource("init.clj", "(ns other) (def y *command-line-args*)");
  WriteSource("src/shop/run.clj", "(ns shop.run) (defn -main [& all] (prn all (str *ns*)))");
  EXPECT_EQ(Outcome({"--init", "repl/init.clj", "-e", "other/y nil false (str *ns*)", "--eval",
                     "(ns q) *file*", "--main", "shop.run", "a"}),
            "(\"a\")\nfalse\n\"user\"\n\"NO_SOURCE_PATH\"\n(\"a\") \"q\"\n");
  EXPECT_EQ(Outcome({"-e", "3", "-r", "a"}, "[*command-line-args* *repl*]\n"),
            "3\nuser=> [(\"a\") true]\nuser=> \n");
  for (const char* option : {"-h", "-?", "--help"}) EXPECT_HAS(Outcome({option}), "--nrepl [PORT]");
}

TEST(Script, LoadsCompiledNamespacesOnlyWhenRequired) {
  EditSource("src/shop/prices.clj", "  10)", "  20)");
  EXPECT_EQ(Outcome({"-e",
                     "(some? (find-ns 'shop.till)) (require 'shop.till) (shop.till/total 100)"
                     "(require 'shop.prices :reload) (shop.till/total 100)"}),
            "false\n110\n120\n");
}

TEST(Script, EndsWithTheRightStatus) {
  EXPECT_EQ(Outcome({"-e", "(print 1) (System/exit 7)"}), "1status 7");
  EXPECT_EQ(Outcome({"-e", "(.start (Thread. #(do (Thread/sleep 50) (println :late))))"}),
            ":late\n");
  EXPECT_EQ(Outcome({"-e", "(def a (agent 0)) (await (send a inc)) @a (shutdown-agents)"}),
            "#'user/a\n1\n");
  EXPECT_EQ(Outcome({"-e", "(defn f [x] x) (defn unused [] (f 1 2)) nil"}),
            "#'user/f\n#'user/unused\n");
}

TEST(Script, ReportsAFailure) {
  WriteSource("bad.clj", "(print :begun)\n(assert false)\n(print :never)");
  const std::string brief = Outcome({"--report", "none", "repl/bad.clj"});
  EXPECT_HAS(brief, ":begunExecution error (AssertionError) at ");
  EXPECT_HAS(brief, "(bad.clj:2).\nAssert failed: false\n\nstatus 1");
  EXPECT_HAS(Outcome({"--report", "stderr", "repl/bad.clj"}), "\n :clojure.main/triage");

  const std::string usual = Outcome({"repl/bad.clj"});
  const std::string heading = "Full report at:\n";
  const size_t start = usual.find(heading) + heading.size();
  const std::string path = usual.substr(start, usual.find('\n', start) - start);
  EXPECT_HAS(ReadFile(path), ":clojure.main/trace");
  fs::remove(path);
}

TEST(Script, NamesEachMistake) {
  WriteSource("unknown.clj", "\n (nothing)");
  WriteSource("open.clj", "(inc 1");
  const std::pair<std::vector<std::string>, const char*> mistakes[] = {
      {{"repl/unknown.clj"}, "Syntax error compiling at (repl/unknown.clj:2:"},
      {{"repl/open.clj"}, "Syntax error reading source at (repl/open.clj:"},
      {{"absent.clj"}, "absent.clj (No such file or directory)"},
      {{"--nrpl"}, "--nrpl (No such file or directory)"},
      {{"@absent.clj"}, "No resource is named absent.clj"},
      {{"-e", "(inc 1"}, "Syntax error reading source"},
      {{"-e", "(require 'absent)"}, "Could not locate"},
      {{"-m", "shop.till"}, "The namespace shop.till has no -main"},
      {{"-cp", "repl/open.clj", "-e", "1"}, "open.clj, which is no jar"}};
  for (auto [arguments, report] : mistakes) {
    arguments.insert(arguments.begin(), {"--report", "none"});
    const std::string outcome = Outcome(arguments);
    EXPECT_HAS(outcome, report);
    EXPECT_HAS(outcome, "status 1");
  }
}

TEST(Script, FindsWhatLiesBesideIt) {
  WriteSource("tool/main.clj",
              "(require 'my.helper) (println my.helper/text (slurp \"repl/tool/word\"))");
  WriteSource("tool/my/helper.clj",
              "(ns my.helper) (def text (slurp (clojure.java.io/resource \"word\")))");
  WriteSource("tool/word", "hi");
  fs::create_symlink("repl/tool/main.clj", Workspace() / "tests/link");
  EXPECT_EQ(Outcome({"repl/tool/main.clj"}), "hi hi\n");
  EXPECT_EQ(Outcome({"link"}), "hi hi\n");
}

TEST(Script, HasAClassPathOfFoldersAndJars) {
  WriteSource("lib/data_readers.clj", "{my/twice packed/twice}");
  WriteSource("lib/user.clj", "(require 'packed)");
  WriteSource("lib/run.clj", "(prn #my/twice 2 (slurp (clojure.java.io/resource \"a b.txt\")))");
  WriteSource("pack.clj", R"clj(
    (with-open [out (java.util.zip.ZipOutputStream. (clojure.java.io/output-stream "repl/a.jar"))]
      (doseq [[name text] {"packed.cljc" "(ns packed) (defn twice [x] #?(:clj (* 2 x)))"
                           "a b.txt" "text"}]
        (.putNextEntry out (java.util.zip.ZipEntry. name))
        (.write out (.getBytes text)))))clj");
  ASSERT_EQ(Outcome({"repl/pack.clj"}), "");
  EXPECT_EQ(Outcome({"-cp", "repl/lib:repl/a.jar", "@run.clj"}), "4 \"text\"\n");
  EXPECT_EQ(Outcome({"--classpath", "repl/*", "-cp", "repl/lib", "@/run.clj"}), "4 \"text\"\n");
}

TEST(Script, ServesASocketReplAndAPrepl) {
  WriteSource("serve.clj", R"clj(
    (require '[clojure.core.server :as server])
    (defn converse [accept text]
      (let [listener (server/start-server {:name "s" :port 0 :accept accept})]
        (with-open [socket (java.net.Socket. "127.0.0.1" (.getLocalPort listener))]
          (.write (.getOutputStream socket) (.getBytes text))
          (print (clojure.string/replace (slurp (.getInputStream socket)) #":ms \d+" ":ms 0"))
          (prn (server/stop-server "s") (server/stop-server "s")))))
    (converse `server/repl "(inc 1)\n:repl/quit\n")
    (converse `server/io-prepl "(println 1) :repl/quit\n"))clj");
  EXPECT_EQ(Outcome({"repl/serve.clj"}),
            "user=> 2\nuser=> true nil\n{:tag :out, :val \"1\\n\"}\n"
            "{:tag :ret, :val \"nil\", :ns \"user\", :ms 0, :form \"(println 1)\"}\ntrue nil\n");
}

TEST(Shipped, RunsAnExecutableScriptWithTheBundledLibraries) {
  WriteSource("tool", R"clj(#!/usr/bin/env kiln-clj
    (ns tool (:require [clojure.core.async :as async] [kiln.json]))
    (with-open [connection (java.sql.DriverManager/getConnection "jdbc:sqlite::memory:")]
      (prn (resultset-seq (.executeQuery (.createStatement connection) "select 6 * 7 as n"))))
    (prn (async/<!! (async/go (async/<! (async/timeout 1)) *command-line-args*))))clj");
  const fs::path script = Workspace() / "tests/repl/tool";
  fs::permissions(script, fs::perms::owner_exec, fs::perm_options::add);
  const std::string path = "PATH=" + fs::absolute(kShipped).parent_path().string();
  EXPECT_EQ(Outcome({path, script, "a"}, "", "/usr/bin/env"), "({:n 42})\n(\"a\")\n");
}

TEST(Shipped, StaysInTheFolderThatItIsStartedIn) {
  WriteSource("src/app.clj", "(ns app) (defn -main [] (print (slurp \"resources/motto.txt\")))");
  EXPECT_EQ(Outcome({"--chdir", Workspace() / "tests/repl", fs::absolute(kShipped), "-m", "app"},
                    "", "/usr/bin/env"),
            "Cheap");
}

}  // namespace
}  // namespace kiln::test
