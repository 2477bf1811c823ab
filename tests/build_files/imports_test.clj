(ns build-files.imports-test
  "Projects that have a lock, with libraries in memory."
  (:require [build-files.support :as support :refer [generate lines load-all targets]]
            [clojure.string :as str]
            [clojure.test :refer [deftest is]]))

(def ^:private project {"MODULE.bazel" "bazel_dep(name = \"kiln\")\n" "deps.edn" "{:deps {x/a {}}}"})

(defn- library [name files & {:as more}]
  (merge {:name (str "x/" name) :files files} more))

(defn- port [libraries files]
  (binding [support/*projects* {"" {:libraries libraries}}]
    (generate (merge project files))))

(defn- imports
  "Each import's :jars without their repository, and its other attributes that follow from the code."
  [result]
  (update-vals (targets result "clojure_deps/BUILD")
               #(-> (dissoc % :rule :tags) (update :jars (partial map (fn [jar] (str/replace jar #".*/" "")))))))

(defn- deps [result name]
  (get-in (targets result "BUILD") [name :deps]))

(def ^:private a-and-b
  [(library "a" {"a/core.clj" "(ns a.core (:require a.impl)) (load \"part\")"
                 "a/impl.cljc" "(ns a.impl (:require #?(:clj b.one :cljs b.three) clojure.set))"
                 "a/part.clj" "(in-ns 'a.core) (require 'b.two)"
                 "a/unused.clj" "(ns a.unused (:require c.core))"})
   (library "b" {"b/one.clj" "(ns b.one)" "b/two.clj" "(when-jvm (ns b.two))" "b/three.clj" "(ns b.three)"})
   (library "c" {"c/core.clj" "(ns c.core)"})])

(def ^:private uses-a {"src/app.clj" "(ns app (:require a.core))"})

(deftest only-what-is-reached-is-imported
  (let [{:keys [files problems] :as result} (port a-and-b (assoc uses-a ".gitignore" "target"))]
    (is (= [] problems))
    (is (= {"a" {:jars ["a"] :namespaces ["a.core"] :deps [":b"]} "b" {:jars ["b"] :namespaces ["b.one" "b.two"]}}
           (imports result)))
    (is (= ["//clojure_deps:a"] (deps result "app")))
    (is (= "target\n/bazel-*\n" (files ".gitignore")))
    (is (= (lines "bazel_dep(name = \"kiln\")" ""
                  "clojure_deps = use_extension(\"@kiln//rules:extensions.bzl\", \"clojure_deps\")"
                  "clojure_deps.project(" "    name = \"clojure_deps\"," "    lock = \"//:deps.lock.json\"," ")"
                  "use_repo(clojure_deps, \"clojure_deps\")")
           (files "MODULE.bazel")))))

(deftest imports-follow-the-code-but-keep-the-users-edits
  (let [edited (-> (:files (port a-and-b uses-a))
                   (assoc "src/app.clj" "(ns app (:require c.core))")
                   (update "clojure_deps/BUILD" str/replace "\"b.two\"," "\"b.two\",  # keep")
                   (update "clojure_deps/BUILD" str/replace "name = \"b\"," "name = \"mine\",\n    passes = False,"))
        result (port a-and-b edited)]
    (is (= {"mine" {:jars ["b"] :namespaces ["b.two"] :passes []} "c" {:jars ["c"] :namespaces ["c.core"]}}
           (imports result)))
    (is (= [["//clojure_deps:c"] []] [(deps result "app") (:problems result)]))))

(deftest a-kept-dependency-keeps-its-import-whole
  (let [before (port a-and-b uses-a)
        after (port a-and-b (-> (:files before)
                                (assoc "src/app.clj" "(ns app)")
                                (update "BUILD" str/replace ":a\"]," ":a\"],  # keep")))]
    (is (= (imports before) (imports after)))))

(deftest a-source-that-cannot-be-read-keeps-its-imports
  (is (= [] (:changed (port a-and-b (assoc (:files (port a-and-b uses-a)) "src/app.clj" "(ns app (:require"))))))

(deftest the-users-own-imports-and-namespaces-come-first
  (let [result (port a-and-b {"jars/BUILD" (lines load-all "clj_import(name = 'one', namespaces = ['b.one'])")
                              "src/b/two.clj" "(ns b.two)"
                              "src/app.clj" "(ns app (:require a.core b.one))"})]
    (is (= {"a" {:jars ["a"] :namespaces ["a.core"] :deps ["//:two" "//jars:one"]}} (imports result)))
    (is (= ["//clojure_deps:a" "//jars:one"] (deps result "app")))
    (is (= ["//clojure_deps:__pkg__"] (get-in (targets result "BUILD") ["two" :visibility]))))
  (is (re-find #"error: //:impl replaces the namespace a.impl of x/a"
               (first (:problems (port a-and-b (assoc uses-a "src/a/impl.clj" "(ns a.impl)")))))))

(deftest a-project-that-needs-no-lock-gets-none
  (doseq [files [{"deps.edn" "{:deps {org.clojure/clojure {}}}" "src/app.clj" "(ns app)"}
                 (assoc uses-a "BUILD" (lines load-all "clj_import(name = 'a', namespaces = ['a.core'])"))
                 (assoc uses-a "BUILD" "# build_files: exclude deps.edn\n")]]
    (is (= ["BUILD"] (:changed (port a-and-b files)))))
  (is (contains? (:files (port [] {"deps.edn" "{}" "src/app.clj" "(ns app (:require clojure.spec.alpha))"}))
                 "deps.lock.json")))

(deftest kilns-own-namespaces-come-before-a-jars
  (is (= {} (imports (port [(library "a" {"clojure/set.clj" "(ns clojure.set (:require a.impl))"
                                          "a/impl.clj" "(ns a.impl)"})]
                           {"src/app.clj" "(ns app (:require clojure.set))"})))))

(deftest core-async-is-imported-without-the-analyzer-of-its-own-go
  (is (= {"a" {:jars ["a"] :namespaces ["clojure.core.async"]}}
         (imports (port [(library "a" {"clojure/core/async.clj" "(ns clojure.core.async (:require b.one))
                                                                 (requiring-resolve 'b.two/go)"})
                         (second a-and-b)]
                        {"src/app.clj" "(ns app (:require clojure.core.async))"})))))

(deftest optional-and-late-requires-are-found-if-they-can-load
  (is (= {"a" {:jars ["a"] :namespaces ["a.core" "a.plugin"] :deps [":b" ":loader"]}
          "b" {:jars ["b"] :namespaces ["b.keyword" "b.late" "b.quoted" "b.string" "b.tried"]}
          "loader" {:jars ["loader"] :namespaces ["loader"]}}
         (imports
          (port [(library "a" {"a/core.clj" "(ns a.core (:require loader a.data))
                                             (try (require 'b.tried 'absent) (catch Exception _))
                                             (defn f [] (requiring-resolve 'b.late/f))
                                             ['b.quoted/f :b.keyword/k \"b.string\" 'a.plugin 'b.broken]"
                               "a/data.clj" "(ns a.data) :b.data/k"
                               "a/plugin.clj" "(ns a.plugin)"})
                 (library "b" (into {"b/broken.clj" "(ns b.broken (:require absent))"}
                                    (for [name ["tried" "late" "quoted" "keyword" "string" "data"]]
                                      [(str "b/" name ".clj") (str "(ns b." name ")")])))
                 (library "loader" {"loader.clj" "(ns loader (:require [clojure.core :as c]))
                                                  (defn f [n] (c/require n))"})]
                uses-a)))))

(deftest a-system-in-edn-names-the-projects-namespaces
  (is (= [":db" "//clojure_deps:a"]
         (deps (port [(library "a" {"a/core.clj" "(ns a.core) (defn load-all [names] (run! require names))"})]
                     {"src/app.clj" "(ns app (:require a.core)) (io/resource \"system.edn\")"
                      "src/my/db.clj" "(ns my.db)"
                      "resources/system.edn" "{:my.db/pool #ref :x}"})
               "app"))))

(deftest only-tests-find-an-optional-library-of-an-alias
  (let [result (port [(library "a" {"a/core.clj" "(ns a.core) (defn f [] (requiring-resolve 'b.gen/f))"})
                      (library "b" {"b/gen.clj" "(ns b.gen)"} :alias-only? true)]
                     (assoc uses-a "test/app_test.clj" "(ns app-test (:require app)) (deftest t)"))]
    (is (= {"a" {:jars ["a"] :namespaces ["a.core"]} "b" {:jars ["b"] :namespaces ["b.gen"]}} (imports result)))
    (is (= [":app" "//clojure_deps:b"] (deps result "app_test")))))

(deftest libraries-that-cannot-be-parted-share-an-import
  (doseq [[z a] [[{"z.clj" "(ns z (:require a.low))"}
                  {"a/core.clj" "(ns a.core (:require z))" "a/low.clj" "(ns a.low)"}]
                 [{"same.clj" "(ns same)"} {"a/core.clj" "(ns a.core (:require same))" "same.clj" "(ns same) 2"}]
                 [{"data_readers.clj" "{a/tag a.core/read}"} {"a/core.clj" "(ns a.core)"}]]
          :let [result (port [(library "z" z) (library "a" a)] uses-a)]]
    (is (= {"z" {:jars ["z" "a"] :namespaces ["a.core"]}} (imports result)))
    (is (str/includes? (get-in result [:files "clojure_deps/BUILD"]) "jars = [\n        # do not sort\n"))))

(deftest tags-classes-and-resources-lead-to-their-libraries
  (let [result (port [(library "tags" {"data_readers.cljc" "{t/day t.read/day}" "t/read.clj" "(ns t.read)"}
                               :dependencies ["x/pom"])
                      (library "pom" {} :dependencies ["x/words"])
                      (library "words" {"words.txt" ""})
                      (library "java" {"j/Parser.class" ""} :dependencies ["x/base"])
                      (library "base" {"b/Base.class" ""})
                      (library "unused" {"u/U.class" ""})
                      (library "assets" {"public/site.css" ""})]
                     {"src/app.clj" "(ns app (:import (j Parser))) #t/day 1 (defn -main [])"})]
    (is (= {"tags" {:jars ["tags"] :namespaces ["t.read"] :deps [":words"]} "words" {:jars ["words"]}
            "java" {:jars ["java"] :deps [":base"]} "base" {:jars ["base"]} "assets" {:jars ["assets"]}}
           (imports result)))
    (is (= [["//clojure_deps:java" "//clojure_deps:tags"] [":app_lib" "//clojure_deps:assets"]]
           [(deps result "app_lib") (deps result "app")]))))

(deftest a-class-that-only-a-string-names-is-listed
  (is (= {"a" {:jars ["a"] :namespaces ["a.core"] :deps [":db"]} "db" {:jars ["db"] :classes ["db.Driver"]}}
         (imports (port [(library "a" {"a/core.clj" "(ns a.core) {:db \"db.Driver\" :other \"no.Driver\"} db.Tool"})
                         (library "db" {"db/Driver.class" "" "db/Tool.class" ""})]
                        uses-a)))))

(deftest a-library-that-looks-up-resources-gets-the-class-path
  (let [text #(-> (binding [support/*projects* {"" {:paths ["src" "resources"]
                                                    :libraries [(library "a" {"a/core.clj" %})]}}]
                    (generate (assoc project "src/app.clj" "(ns app (:require a.core)) (defn -main [])"
                                     "src/sql/q.sql" "" "resources/base.html" "")))
                  (get-in [:files "BUILD"]))]
    (is (str/includes? (text "(ns a.core) (defn f [n] (io/resource n))")
                       "resources = glob([\n        \"resources/**\",\n        \"src/**/*.sql\",\n    ]),"))
    (is (not (str/includes? (text "(ns a.core)") "resources")))))

(deftest a-var-that-another-target-redefines-is-opened
  (let [result (port [(library "a" {"a/core.clj" "(ns a.core (:require [b.one :as one]))
                                                  (alter-var-root #'one/f comp)
                                                  (defn own []) (with-redefs [own 1 one/open 2])
                                                  (defn hook []) (defmacro hooked [f] `(with-redefs [hook ~f]))"})
                      (library "b" {"b/one.clj" "(ns b.one) (defn f []) (defn g []) (defn h [])
                                                 (defn ^:redef open [])"})]
                     {"src/app.clj" "(ns app (:require a.core [b.one :refer [g]] util))
                                     (with-redefs [g 1 slurp 2 util/now 3])"
                      "src/util.clj" "(ns util) (defn now [] (slurp 1))"
                      "test/app_test.clj" "(ns app-test (:require b.one)) (deftest t (with-redefs [b.one/h 1]))"})]
    (is (= {"a" ["a.core/hook"] "b" ["b.one/f" "b.one/g"]} (update-vals (imports result) :redefinable)))
    (is (= ["clojure.core/slurp" "util/now"] (get-in (targets result "BUILD") ["util" :redefinable])))))

(deftest redefinable-follows-a-new-version-and-serves-the-users-imports
  (let [version #(vector (library "a" {"a/core.clj" (str "(ns a.core) (defn " % " [])")}))
        app #(str "(ns app (:require a.core mine)) (with-redefs [a.core/" % " 1 mine/f 2])")
        before (port (version "old") {"src/app.clj" (app "old")
                                      "BUILD" (lines load-all "clj_import(name = 'mine', namespaces = ['mine'])")})
        after (port (version "new") (assoc (:files before) "src/app.clj" (app "new")))]
    (is (= [["a.core/old"] ["a.core/new"]] (map #(get-in (imports %) ["a" :redefinable]) [before after])))
    (is (= ["mine/f"] (get-in (targets after "BUILD") ["mine" :redefinable])))))

(deftest a-missing-namespace-names-the-remedy
  (is (= ["src/app.clj:1: error: no file or target has the namespace typo. If it is a library's"
          "src/app.clj:1: error: the namespace aot is in x/a only as class files. Kiln needs its source."]
         (map #(re-find #"^[^,]*" %)
              (:problems (port [(library "a" {"aot__init.class" ""})]
                               {"src/app.clj" "(ns app (:require aot typo))"}))))))

(deftest each-project-has-its-own-libraries
  (let [result (binding [support/*projects* {"" {:libraries (conj a-and-b (library "web" {"web.clj" "(ns web)"}))}
                                             "web" {:libraries a-and-b}}]
                 (generate (merge project {"src/app.clj" "(ns app (:require web b.one))"
                                           "web/deps.edn" "{:deps {x/b {}}}"
                                           "web/src/web.clj" "(ns web (:require b.one))"})))]
    (is (= [] (:problems result)))
    (is (= ["//clojure_deps:b" "//clojure_deps:web"] (deps result "app")))
    (is (= ["//web/clojure_deps:b"] (get-in (targets result "web/BUILD") ["web" :deps])))
    (is (= ["@clojure_deps_web//:x/b"] (get-in (targets result "web/clojure_deps/BUILD") ["b" :jars])))
    (is (= 1 (count (re-seq #"use_extension" (get-in result [:files "MODULE.bazel"])))))))

(deftest the-parts-of-a-project-do-not-stop-it
  (let [files {"deps.edn" "{:deps {x/a {:local/root \"a\"}}}"
               "a/deps.edn" "{:deps {x/b {}}}" "a/src/a/core.clj" "(ns a.core (:require b.one))"
               "demo/deps.edn" "{:deps {x/b {}}}" "demo/src/demo.clj" "(ns demo (:require b.one))"}
        {:keys [changed problems]} (port a-and-b (merge uses-a files))]
    (is (= ["BUILD" "clojure_deps/BUILD" "MODULE.bazel" "deps.lock.json"] changed))
    (is (= ["demo/deps.edn:1: warning: no targets, since no repository has it"]
           (map (comp first str/split-lines) problems)))
    (is (thrown-with-msg? clojure.lang.ExceptionInfo #"^in demo: no repository"
                          (generate (merge project files) "demo")))))

(deftest macros-make-tests
  (is (= {"own" "clj_library" "plain" "clj_library" "by_own_test" "clj_test" "by_library_test" "clj_test"}
         (-> (port [(library "a" {"a/check.clj" "(ns a.check) (defn- mark [n] (vary-meta n assoc :test 1))
                                                 (defmacro property [n] `(def ~(mark n)))"})]
                   {"test/own.clj" "(ns own (:require [clojure.test :as t])) (defmacro cases [n] `(t/deftest ~n))
                                    (defmacro table [n] `(cases ~n)) (defmacro other [])"
                    "test/plain.clj" "(ns plain (:use own)) (other)"
                    "test/by_own.clj" "(ns by-own (:use own)) (let [] (table x))"
                    "test/by_library.clj" "(ns by-library (:require [a.check :as check])) (check/property x)"})
             (targets "BUILD")
             (update-vals :rule)))))
