(ns build-files.update-test
  "Workspaces whose BUILD files a user has written."
  (:require [build-files.support :refer [generate lines load-all targets]]
            [clojure.string :as str]
            [clojure.test :refer [deftest is]]))

(def ^:private libraries
  {"lib/BUILD" (lines load-all "package(default_visibility = ['//visibility:public'])"
                      "[clj_library(name = n, srcs = [n + '.clj']) for n in ['made']]"
                      "clj_library(name = 'a', srcs = ['a.clj'])"
                      "clj_library(name = 'b', srcs = ['b.clj'])"
                      "clj_library(name = 'c', srcs = ['c.clj'])"
                      "clj_library(name = 'supplier', srcs = ['supplier.clj'])"
                      "clj_library(name = 'both', deps = [':a', ':b'])"
                      "alias(name = 'first', actual = ':a')"
                      "cc_library(name = 'native')")
   "lib/a.clj" "(ns lib.a)" "lib/b.clj" "(ns lib.b)" "lib/c.clj" "(ns lib.c)"
   "lib/supplier.clj" "(ns lib.supplier) (defclass java.util.Stack [])"})

(defn- updated
  "The text of a rule after a run in which its one source has this text."
  [rule source]
  (let [header "load('@kiln//rules:defs.bzl', 'clj_library')\n"
        result (generate (assoc libraries "BUILD" (str header rule) "src/x.clj" source))]
    (is (not-any? #{"lib/BUILD"} (:changed result)))
    (subs (get-in result [:files "BUILD"]) (count header))))

(deftest only-what-is-wrong-changes
  (let [rule (fn [& deps]
               (apply lines (concat ["# Mine." "clj_library(" "  name = 'mine',  # short" "  tags = ['x'],"
                                     "  srcs = glob(['src/**/*.clj'])," "  deps = ["]
                                    deps
                                    ["    '//lib:c',  # keep" "    '//lib:made'," "    '//lib:native'," "    '@other//:x',"
                                     "  ]," ")" "" "genrule(name='g', outs=['o'], cmd='#)')"])))]
    (is (= (rule "    \"//lib:a\",")
           (updated (rule "    ':gone'," "    '//lib:b'," "    '//no/such:package',") "(ns x (:require lib.a))")))))

(deftest deps-that-may-be-in-use-stay
  (doseq [[deps source] [["['//lib:first']" "(ns x (:require lib.a))"]
                         ["['//lib:both']" "(ns x)"]
                         ["['//lib:supplier']" "(ns x)"]
                         ["['//lib:a']" "(ns x) (resolve 'lib.a/f)"]
                         ["['//lib:a']" "(ns x) (defn f [n] (require (symbol n)))"]
                         ["['//lib:a']" "(ns x) (unbalanced"]
                         ["['//lib:b'] + select({'//conditions:default': ['//lib:a']})" "(ns x (:require lib.a))"]]
          :let [rule (str "clj_library(name = 'x', srcs = ['src/x.clj'], deps = " deps ")\n")]]
    (is (= rule (updated rule source)))))

(deftest a-kept-rule-is-left-alone
  (let [rule "# keep\nclj_library(name = 'x', srcs = ['src/x.clj', 'gone.clj'], deps = ['//lib:b'])\n"]
    (is (= rule (updated rule "(ns x (:require lib.a)) (defn -main [])")))))

(deftest variables-are-read-and-not-edited
  (is (= "S = ['src/x.clj']\nD = ['//lib:a']\nclj_library(name = 'x', srcs = S, deps = D + [\"//lib:b\"])\n"
         (updated "S = ['src/x.clj']\nD = ['//lib:a']\nclj_library(name = 'x', srcs = S, deps = D)\n"
                  "(ns x (:require lib.a lib.b))"))))

(deftest an-unknown-namespace-may-come-from-an-unknown-dependency
  (let [problems #(:problems (generate {"BUILD" (lines load-all "clj_library(name = 'x', srcs = ['x.clj'], deps = [" % "])")
                                        "x.clj" "(ns x (:require far.away))"}))]
    (is (str/starts-with? (first (problems "'@far//:away',")) "x.clj:1: warning: no file or target has"))
    (is (= [] (problems "'@far//:away',  # keep")))))

(deftest an-import-may-have-more-namespaces-than-it-lists
  (is (= [(str "x.clj:1: error: no file or target has the namespace typo.x. If it is in a jar, add"
               " clj_import(name = ..., jars = [...], namespaces = [\"typo.x\"]) to a BUILD file.")
          (str "x.clj:2: warning: no file or target has the namespace hiccup.util."
               " If it is in the jars of //:h, add it to its `namespaces`.")]
         (:problems (generate {"BUILD" (lines load-all "clj_import(name = 'h', namespaces = ['hiccup.core'])"
                                              "clj_library(name = 'x', srcs = ['x.clj'], deps = [':h'])")
                               "x.clj" "(ns x (:require typo.x\nhiccup.util))"})))))

(deftest files-of-macros-are-left-to-them
  (is (= [] (:changed (generate {"BUILD" (lines "load(':my.bzl', 'my_library')" load-all
                                                "my_library(name = 'a', srcs = ['a.clj'])"
                                                "[clj_test(name = f[:-4], srcs = [f]) for f in glob(['*_test.clj'])]"
                                                "[clj_library(name = n, srcs = ['%s.clj' % n]) for n in ['b']]")
                                 "b.clj" "(ns b)"
                                 "a.clj" "(ns a)"
                                 "a_test.clj" "(ns a-test (:require a)) (deftest t)"})))))

(deftest targets-follow-files-that-go-or-move
  (let [result (generate {"BUILD" (lines load-all ""
                                         "clj_library(name = 'gone', srcs = ['gone.clj'])" ""
                                         "clj_binary(name = 'run', main = 'gone', deps = [':gone'])" ""
                                         "clj_library(name = 'tagged', srcs = ['tagged.clj'], tags = ['x'])" ""
                                         "clj_library(name = 'used', srcs = ['used.clj'])" ""
                                         "cc_binary(name = 'cc', deps = [':used'])" ""
                                         "genrule(name = 'g', outs = ['made.clj'])" ""
                                         "clj_library(name = 'x', srcs = ['made.clj', 'old.clj', 'x.clj'], deps = [':gone'])")
                          "x.cljc" "(ns x)"})]
    (is (= (lines "load(\"@kiln//rules:defs.bzl\", \"clj_import\", \"clj_library\")" ""
                  "clj_library(name = 'tagged', tags = ['x'])" ""
                  "clj_library(name = 'used')" ""
                  "cc_binary(name = 'cc', deps = [':used'])" ""
                  "genrule(name = 'g', outs = ['made.clj'])" ""
                  "clj_library(name = 'x', srcs = ['made.clj', \"x.cljc\"])")
           (get-in result [:files "BUILD"])))
    (is (= 2 (count (filter #(str/includes? % "has no sources left") (:problems result)))))))

(def ^:private tested-program
  {"src/app.clj" "(ns app (:require util)) (defn -main [])"
   "src/util.clj" "(ns util)"
   "test/util_test.clj" "(ns util-test (:require util)) (deftest t)"})

(deftest a-programs-namespace-gets-a-library-once-another-target-needs-it
  (let [with-srcs #(generate (assoc tested-program "BUILD"
                                    (lines load-all (str "clj_binary(name = 'app', srcs = " % ", main = 'app')"))))
        listed (targets (with-srcs "['src/app.clj', 'src/util.clj']") "BUILD")
        globbed (with-srcs "glob(['src/*.clj'])")]
    (is (= {"app" {:rule "clj_binary" :srcs ["src/app.clj"] :main ["app"] :deps [":util"]}
            "util" {:rule "clj_library" :srcs ["src/util.clj"]}
            "util_test" {:rule "clj_test" :srcs ["test/util_test.clj"] :deps [":util"]}}
           listed))
    (is (= {"app" nil "util" nil "util_test" [":util"]} (update-vals (targets globbed "BUILD") :deps)))
    (is (= [] (:problems globbed)))))

(deftest a-new-namespace-joins-the-group-that-it-would-form-a-cycle-with
  (is (= {"g" {:rule "clj_library" :srcs ["a.clj" "b.clj" "c.clj"]}}
         (targets (generate {"BUILD" (lines load-all "clj_library(name = 'g', srcs = ['a.clj', 'c.clj'])")
                             "a.clj" "(ns a (:require b))" "b.clj" "(ns b (:require c))" "c.clj" "(ns c)"})
                  "BUILD"))))

(deftest a-new-package-takes-no-file-from-an-old-one
  (is (= ["BUILD"] (:changed (generate {"BUILD" "filegroup(name = 'docs', srcs = glob(['**/*.md']))\n"
                                        "a/README.md" "" "a/x.clj" "(ns a.x)"})))))

(deftest resources-that-every-program-has-are-not-added-again
  (is (= [] (:changed (generate {"BUILD" (lines load-all "clj_library(name = 'a', srcs = ['src/a.clj'])"
                                                "clj_binary(name = 'b', main = 'a', resources = glob(['resources/*']), deps = [':a'])")
                                 "src/a.clj" "(ns a) (defn -main [] (io/resource \"r.txt\"))"
                                 "resources/r.txt" ""})))))

(deftest a-private-library-stays-private
  (is (= ["a/BUILD:2: error: //a:a is needed in another package. Add \"//b:__pkg__\" to its `visibility`."]
         (:problems (generate {"a/BUILD" (lines load-all "clj_library(name = 'a', srcs = ['x.clj'], visibility = ['//visibility:private'])")
                               "a/x.clj" "(ns a.x)" "b/y.clj" "(ns b.y (:require a.x))"})))))

(deftest the-load-goes-where-buildifier-puts-it
  (let [kiln "load(\"@kiln//rules:defs.bzl\", \"clj_library\")"
        start #(first (str/split (get-in (generate {"BUILD" % "x.clj" "(ns x)"}) [:files "BUILD"]) #"\nclj_library"))]
    (is (= (lines "# Licence." "" kiln "" "# About f." "f()") (start "# Licence.\n\n# About f.\nf()")))
    (is (= (lines "'Doc.'" "" "load('@a//:a.bzl', 'a')" kiln "load(':b.bzl', 'b')")
           (start "'Doc.'\n\nload('@a//:a.bzl', 'a')\nload(':b.bzl', 'b')\n")))))
