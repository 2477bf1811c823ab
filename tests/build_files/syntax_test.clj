(ns build-files.syntax-test
  "Reading and editing Starlark, and reading Clojure."
  (:require [build-files.diff :as diff]
            [build-files.edit :as edit]
            [build-files.paths :as paths]
            [build-files.source :as source]
            [build-files.starlark :as starlark]
            [build-files.support :refer [generate lines]]
            [clojure.test :refer [are deftest is]]))

(deftest parses-what-build-files-hold
  (are [text] (= 1 (count (:statements (starlark/parse text))))
    "[f(name = n[:-4], x = y[1:]) for n, y in D.items() if n not in S and not y]"
    "X = {k: 'a%s' % v for k, v in zip(A, B)}"
    "f(cmd = \"\"\"a \" # ) \n b\"\"\", r = r'\\d', n = -1.5e-3, t = (1,), *a, **k)"
    "a, b = 1, \\\n 2 if c else 3;"
    "X += sorted(Y, key = lambda y: y.z)"))

(deftest a-mistake-in-a-build-file-names-its-line
  (are [text message] (= message (try (generate {"a/BUILD" text}) (catch Exception e (ex-message e))))
    "\nf(\n  a = [1,\n)" "a/BUILD:4: unexpected )"
    "\nf(\n  a = 1,\n" "a/BUILD:2: this ( is not closed"
    "f(\n  a = 1\n  b = 2)" "a/BUILD:3: expected a comma or an operator before b"
    "f(a = \"x,\n)" "a/BUILD:1: this string is not closed"
    "f(a = ,)" "a/BUILD:1: a value is missing after ="
    "f(a,,)" "a/BUILD:1: unexpected ,"
    "f()\n<<<<<<< HEAD\n" "a/BUILD:2: unexpected <<"))

(deftest adds-in-the-layout-at-hand
  (are [before after] (= after (edit/add-string before "deps" ":b"))
    "f(name = 'x')" "f(name = 'x', deps = [\":b\"])"
    "f(deps = [':a', '//c'])" "f(deps = [':a', \":b\", '//c'])"
    "f(\n  name = 'x'  # why\n)" "f(\n  name = 'x',  # why\n  deps = [\":b\"],\n)"
    "f(\n    deps = [':c'],\n)" "f(\n    deps = [\n        \":b\",\n        ':c',\n    ],\n)"
    "f(deps = [\n  ':a',\n\n  # c\n  ':c',\n])" "f(deps = [\n  ':a',\n\n  \":b\",\n  # c\n  ':c',\n])"
    "f(deps = [\n    # none\n])" "f(deps = [\n    # none\n    \":b\",\n])"
    "f(deps = [\n  ':a'])" "f(deps = [\n  ':a',\n  \":b\"])"
    "f(deps = X + [':a'])" "f(deps = X + [':a', \":b\"])"
    "f(deps = select(Y))" "f(deps = select(Y) + [\":b\"])"
    "f(deps = X if Y else Z)" "f(deps = (X if Y else Z) + [\":b\"])"))

(deftest removes-entries-but-no-comment
  (are [before after] (= after (edit/remove-string before "deps" ":b"))
    "f(name = 'x', deps = [':b'])" "f(name = 'x')"
    "f(deps = [':a', ':b', ':c'])" "f(deps = [':a', ':c'])"
    "f(\n  deps = [\n    ':a',\n    ':b',\n  ],\n)" "f(\n  deps = [':a'],\n)"
    "f(\n  deps = [':b'],  # why\n)" "f(\n  # why\n)"
    "f(deps = [\n  ':b',  # why\n])" "f(deps = [\n  # why\n])"))

(deftest globs-and-labels-mean-what-they-do-in-bazel
  (is (= ["src/a.clj" "src/b/c.clj"]
         (filter (paths/glob-matcher ["src/**/*.clj"]) ["src/a.clj" "src/b/c.clj" "src/a.cljc" "x/src/a.clj" "src/aclj"])))
  (is (= ["//p:a" "//p:a" "//q/r:r" "//q:s" "@x//q"]
         (map #(paths/absolute-label "p" %) ["a" ":a" "//q/r" "@//q:s" "@x//q"]))))

(defn- required [text]
  (mapv (juxt :ns :optional?) (:requires (source/facts "a.cljc" text))))

(deftest finds-every-kind-of-requirement
  (are [text expected] (= expected (required text))
    "(ns ^{:m 1} a \"(:require no)\" {:x (:require no)} (:require b [c :as c] #_d))" [["b" false] ["c" false]]
    "(ns a (:require (p q [r :as r])) (:use [s :only [f]] :reload))" [["p.q" false] ["p.r" false] ["s" false]]
    "(ns a (:require [b :as-alias b] [c :as-alias k :refer [f]])) ::b/x #::b{:y #=(f)}" [["c" false]]
    "(ns a (:require #?(:cljs x :kiln k :clj j) #?@(:clj [[b]] :cljs [[y]])))" [["k" false] ["b" false]]
    "(ns a) (do (require '[b :as b])) (comment (require 'no)) '(require 'no)" [["b" false]]
    "(ns a) (try (require 'b)) (defn f [] (requiring-resolve 'c/f))" [["b" true] ["c" true]]
    "(ns a (:import (b_c R) d.S))" [["b_c" true] ["d" true]]))

(deftest knows-the-bundled-namespaces
  (is (= ["clojure.string" "kiln.json"]
         (filter source/bundled? ["clojure.string" "kiln.json" "clojure.core.agents" "clojure.data.json"]))))

(deftest shows-a-change-as-a-diff
  (is (= (lines "--- f" "+++ f" "@@ -2,7 +2,7 @@" " 2" " 3" " 4" "-5" "+x" " 6" " 7" " 8")
         (diff/unified {:path "f" :before (apply lines (range 1 10)) :after (lines 1 2 3 4 "x" 6 7 8 9)})))
  (is (= (lines "--- /dev/null" "+++ f" "@@ -0,0 +1,1 @@" "+a") (diff/unified {:path "f" :after "a\n"}))))
