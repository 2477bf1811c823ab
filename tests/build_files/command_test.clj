(ns build-files.command-test
  "The command, on real files."
  (:require [build-files.main :as main]
            [clojure.java.io :as io]
            [clojure.java.shell :refer [sh]]
            [clojure.string :as str]
            [clojure.test :refer [deftest is]])
  (:import (java.io File StringWriter)))

(defn- new-workspace
  "Writes each character as one byte, so that a test decides the encoding."
  [files]
  (let [root (io/file (System/getenv "TEST_TMPDIR") (str (random-uuid)))]
    (doseq [[path text] (assoc files "MODULE.bazel" "")]
      (io/make-parents root path)
      (spit (io/file root path) text :encoding "ISO-8859-1"))
    root))

(defn- contents [root]
  (into {} (for [^File file (file-seq root) :when (.isFile file)]
             [(subs (str file) (inc (count (str root)))) (slurp file :encoding "ISO-8859-1")])))

(defn- run [folder & arguments]
  (binding [*out* (StringWriter.), *err* (StringWriter.)]
    {:status (main/run folder {"HOME" (str folder)} arguments) :out (str *out*) :err (str *err*)}))

(deftest check-mode-shows-the-change-and-writes-nothing
  (let [root (new-workspace {"src/a.clj" "(ns a)"})
        before (contents root)
        {:keys [status out]} (run root "--check")]
    (is (= [1 before] [status (contents root)]))
    (is (str/includes? out "+    srcs = [\"src/a.clj\"],"))
    (is (= {:status 0 :out "Created BUILD\n" :err ""} (run root)))
    (is (= {:status 0 :out "" :err ""} (run root "--check")))))

(deftest a-broken-build-file-stops-all-writing
  (let [root (new-workspace {"a/x.clj" "(ns a.x)" "z/BUILD" "\nf("})
        before (contents root)]
    (is (= {:status 2 :out "" :err "error: z/BUILD:2: this ( is not closed\nNothing was written.\n"} (run root)))
    (is (= before (contents root)))))

(deftest a-failed-write-changes-no-file
  (let [root (new-workspace {"a/x.clj" "(ns a.x)" "b/y.clj" "(ns b.y)"})
        before (contents root)]
    (with-redefs [spit (let [write spit]
                         (fn [file & more]
                           (if (str/includes? (str file) "/a/") (apply write file more) (throw (java.io.IOException. "full")))))]
      (is (= {:status 2 :out "" :err "error: full\n"} (run root))))
    (is (= before (contents root)))))

(deftest line-ends-and-encodings-are-kept
  (doseq [start ["\u00ef\u00bb\u00bf# \u00c3\u00a9\r\n\r\n" "# \u00e9\r\n\r\n"]
          :let [root (new-workspace {"BUILD" start "a.clj" "\u00ef\u00bb\u00bf(ns a)\r\n"})]]
    (run root)
    (is (= (str start "load(\"@kiln//rules:defs.bzl\", \"clj_library\")\r\n\r\n"
                "clj_library(\r\n    name = \"a\",\r\n    srcs = [\"a.clj\"],\r\n)\r\n")
           ((contents root) "BUILD")))))

(deftest only-the-workspaces-own-files-count
  (let [outside (new-workspace {"linked/x.clj" "(ns x)"})
        root (new-workspace {".bazelignore" "# old\r\nignored/\r\n"
                             "ignored/x.clj" "(ns x)"
                             ".clj-kondo/x.clj" "(ns x)"
                             "nested/WORKSPACE" ""
                             "nested/x.clj" "(ns x)"
                             "own/BUILD" "not read ("
                             "own/BUILD.bazel" ""
                             "own/x.clj" "(ns x)"})]
    (sh "ln" "-s" (str outside "/linked") (str root "/bazel-out"))
    (is (= ["+++ own/BUILD.bazel"] (re-seq #"\+\+\+.*|Created.*" (:out (run root)))))
    (is (str/includes? (:err (run root "nested")) "nested is hidden, is in .bazelignore or belongs to another"))))

(deftest a-project-is-resolved-and-its-libraries-are-read
  (let [root (new-workspace {"deps.edn" "{:mvn/repos {\"central\" {:url \"file:maven\"} \"clojars\" nil}
                                          :deps {x/a {:local/root \"a\"} x/bad {:mvn/version \"1\"}}
                                          :aliases {:more {:extra-deps {x/b {:local/root \"b\"}}}}}"
                             "maven/x/bad/1/bad-1.jar" "no archive"
                             "maven/x/bad/1/bad-1.pom" "<project><groupId>x</groupId><artifactId>bad</artifactId>
                                                        <version>1</version></project>"
                             "a/deps.edn" "{}" "a/src/a.clj" "(ns a)"
                             "b/deps.edn" "{}" "b/src/b.clj" "(ns b)"
                             "src/app.clj" "(ns app (:require a))"
                             "test/app_test.clj" "(ns app-test (:require b)) (deftest t)"})
        {:keys [status err]} (run root "--aliases=more,test")]
    (is (= 0 status) err)
    (is (str/includes? err "deps.edn:1: warning: the jar of x/bad cannot be read"))
    (is (= ["x/a" "x/b"] (re-seq #"x/\w+" (slurp (io/file root "clojure_deps/BUILD")))))
    (is (= [0 ""] ((juxt :status :out) (run root "--check"))) "the lock remembers the aliases")
    (spit (io/file root "a/deps.edn") "{:paths [\"src\"]}")
    (let [before (contents root)]
      (is (str/includes? (:out (run root "--check")) "+++ deps.lock.json"))
      (is (= [1 2 2] (map #(:status (run root %)) ["--check" "--aliases=missing" "--aliases"])))
      (is (= before (contents root))))))

(deftest folders-are-relative-to-the-users
  (let [root (new-workspace {"a/b/x.clj" "(ns x)" "a/c/y.clj" "(ns y)" "d/z.clj" "(ns z)"})]
    (is (= "Created a/b/BUILD\nCreated d/BUILD\n" (:out (run (io/file root "a") "b" "//d/..."))))
    (is (= [2 2 2] (map #(:status (run root %)) ["missing" ".." "--chekc"])))))
