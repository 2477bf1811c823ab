(ns build-files.new-project-test
  "Workspaces that have no Clojure targets yet."
  (:require [build-files.support :refer [generate lines load-all targets]]
            [clojure.test :refer [deftest is]]))

(deftest a-deps-edn-project-gets-one-package
  (let [result (generate {"deps.edn" "{:paths [\"src\" \"resources\"]}"
                          "build.clj" "(ns build (:require [clojure.tools.build.api]))"
                          "project.clj" "(defproject shop \"1\")"
                          "dev/user.clj" "(ns user (:require [missing]))"
                          "src/shop/macros.clj" "(ns shop.macros (:require cljs.analyzer))"
                          "bin/tidy.clj" "(println 1)"
                          "resources/rates.edn" "{}"
                          "resources/template/x.clj" "(ns {{name}}"
                          "src/shop/core.clj" "(ns shop.core (:require shop.tax-rules shop.cart)) (defn -main [])"
                          "src/shop/cart.cljc" "(ns shop.cart (:require clojure.set))"
                          "src/shop/tax_rules.clj" "(ns shop.tax-rules) (-> \"rates.edn\" io/resource)"
                          "test/shop/helper.clj" "(ns shop.helper (:require shop.cart))"
                          "test/shop/core_test.clj" "(ns shop.core-test (:require shop.core shop.helper)) (deftest t)"})]
    (is (= [["BUILD"] []] ((juxt :changed :problems) result)))
    (is (= (lines "load(\"@kiln//rules:defs.bzl\", \"clj_binary\", \"clj_library\", \"clj_repl\", \"clj_test\")" ""
                  "clj_library(" "    name = \"cart\"," "    srcs = [\"src/shop/cart.cljc\"]," ")" ""
                  "clj_library(" "    name = \"core\"," "    srcs = [\"src/shop/core.clj\"],"
                  "    deps = [" "        \":cart\"," "        \":tax_rules\"," "    ]," ")" ""
                  "clj_library(" "    name = \"helper\"," "    testonly = True,"
                  "    srcs = [\"test/shop/helper.clj\"]," "    deps = [\":cart\"]," ")" ""
                  "clj_library(" "    name = \"tax_rules\"," "    srcs = [\"src/shop/tax_rules.clj\"],"
                  "    resources = [\"resources/rates.edn\"]," ")" ""
                  "clj_binary(" "    name = \"shop\"," "    main = \"shop.core\"," "    deps = [\":core\"]," ")" ""
                  "clj_test(" "    name = \"core_test\"," "    srcs = [\"test/shop/core_test.clj\"],"
                  "    deps = [" "        \":core\"," "        \":helper\"," "    ]," ")" ""
                  "# build_files: whole project"
                  "clj_repl(" "    name = \"repl\"," "    tags = [\"manual\"]," "    deps = [\":core\"]," ")")
           (get-in result [:files "BUILD"])))))

(deftest other-layouts-get-a-package-for-each-folder
  (let [result (generate {"BUILD.bazel" ""
                          "app/main.clj" "(ns app.main (:require app.util.text) (:import app.util.my_types.R))
                                          (defn -main [])"
                          "app/util/text.clj" "(ns app.util.text)"
                          "app/util/my_types.clj" "(ns app.util.my-types)"})]
    (is (= {"app" {:rule "clj_binary" :srcs ["main.clj"] :main ["app.main"]
                   :deps ["//app/util:my_types" "//app/util:text"]}}
           (targets result "app/BUILD.bazel")))
    (is (= ["//app:__pkg__"] (get-in (targets result "app/util/BUILD.bazel") ["text" :visibility])))))

(deftest names-do-not-collide
  (is (= #{"a_util" "b_util" "taken" "c_taken" "hello" "hello_lib" "hello_test" "c_all"}
         (set (keys (targets (generate {"BUILD" "filegroup(name = 'taken')\n"
                                        "src/a/util.clj" "(ns a.util)"
                                        "src/b/util.clj" "(ns b.util)"
                                        "src/c/taken.clj" "(ns c.taken)"
                                        "src/c/all.clj" "(ns c.all)"
                                        "src/hello.clj" "(ns hello) (defn -main [])"
                                        "test/hello_test.clj" "(ns hello-test (:use hello)) (deftest t)"})
                             "BUILD"))))))

(deftest parts-and-data-readers-go-with-their-namespace
  (is (= {"big" {:rule "clj_library" :srcs ["src/a/big.clj" "src/a/big/one.clj" "src/a/two.clj"] :deps [":tags"]}
          "tags" {:rule "clj_library" :srcs ["src/a/tags.clj" "src/data_readers.clj"]}}
         (targets (generate {"src/a/big.clj" "(ns a.big (:load \"big/one\"))"
                             "src/a/big/one.clj" "(in-ns 'a.big) (load \"/a/two\")"
                             "src/a/two.clj" "(in-ns 'a.big) #a/point [1 2]"
                             "src/a/tags.clj" "(ns a.tags)"
                             "src/data_readers.clj" "{a/point a.tags/point}"})
                  "BUILD"))))

(deftest namespaces-that-load-one-another-share-a-target
  (is (= {"z" {:rule "clj_library" :srcs ["src/a.clj" "src/b.clj" "src/z.clj"] :deps [":low"]}
          "low" {:rule "clj_library" :srcs ["src/low.clj"]}
          "top" {:rule "clj_library" :srcs ["src/top.clj"] :deps [":z"]}}
         (targets (generate {"src/z.clj" "(ns z) (defn f []) (when true (require 'a))"
                             "src/a.clj" "(ns a (:require b low))"
                             "src/b.clj" "(ns b (:require z))"
                             "src/low.clj" "(ns low)"
                             "src/top.clj" "(ns top (:require b))"})
                  "BUILD"))))

(deftest a-test-gets-what-its-library-calls-back
  (is (= {"high" [":low"] "low" nil "low_test" [":high" ":low"] "high_test" [":high"]}
         (-> (generate {"src/high.clj" "(ns high (:require low))"
                        "src/low.clj" "(ns low) (defn f [] (requiring-resolve 'high/g))"
                        "test/low_test.clj" "(ns low-test (:require low)) (deftest t)"
                        "test/high_test.clj" "(ns high-test (:require high)) (deftest t)"})
             (targets "BUILD")
             (update-vals :deps)))))

(deftest a-computed-resource-name-takes-the-whole-folder
  (let [result (generate {"src/a.clj" "(ns a) (defn page [n] (io/resource (str n \".html\")))"
                          "src/b.clj" "(ns b (:require a)) (a/page \"x.html\")"
                          "src/c.clj" "(ns c) (defn f [resource] resource)"
                          "resources/x.html" ""
                          "test-resources/y.html" ""})]
    (is (= ["    resources = glob([\"resources/**\"]),"] (re-seq #".*resources.*" (get-in result [:files "BUILD"]))))))

(deftest a-resource-of-another-package-is-exported
  (let [{:keys [files] :as result} (generate {"BUILD" "" "src/a/BUILD" "" "resources/r.edn" ""
                                              "src/a/x.clj" "(ns a.x) (io/resource \"r.edn\")"})]
    (is (= "exports_files([\"resources/r.edn\"])\n" (files "BUILD")))
    (is (= ["//:resources/r.edn"] (get-in (targets result "src/a/BUILD") ["x" :resources])))))

(deftest scripts-get-a-target-only-as-part-of-the-code
  (is (= #{"a" "user"} (set (keys (targets (generate {"run.clj" "#!/usr/bin/env bb\n(ns run)"
                                                      "src/a.clj" "#!/usr/bin/env bb\n(ns a [:require user])"
                                                      "src/user.clj" "(ns user)"})
                                           "BUILD"))))))

(deftest imports-and-headers-are-found
  (let [result (generate {"jars/BUILD" (lines load-all "package(default_visibility = ['//other:__pkg__'])"
                                              "clj_import(name = 'json', jars = ['j.jar'], namespaces = ['clojure.data.json'])"
                                              "cc_library(name = 'c', hdrs = ['c.h'], visibility = ['//:__subpackages__'])")
                          "jars/c.h" ""
                          "src/a.clj" "(ns a (:include \"jars/c.h\" \"vector\") (:require clojure.data.json))"})]
    (is (= [] (:problems result)))
    (is (= ["//jars:c" "//jars:json"] (get-in (targets result "BUILD") ["a" :deps])))
    (is (= ["//:__pkg__" "//other:__pkg__"] (get-in (targets result "jars/BUILD") ["json" :visibility])))))

(deftest a-header-is-found-through-includes
  (let [result (generate {"lib/BUILD" "cc_library(name = 'c', hdrs = ['api/c.h'], includes = ['api'], visibility = ['//:__subpackages__'])"
                          "lib/api/c.h" ""
                          "src/a.clj" "(ns a (:include \"c.h\"))"})]
    (is (= [] (:problems result)))
    (is (= ["//lib:c"] (get-in (targets result "BUILD") ["a" :deps])))))

(deftest the-nearest-of-two-namespaces-counts
  (let [result (generate {"one/src/util.clj" "(ns util)"
                          "one/src/util.cljc" "(ns util)"
                          "one/src/a.clj" "(ns a (:require util))"
                          "two/src/util.clj" "(ns util)"
                          "three/src/b.clj" "(ns b (:require util))"})]
    (is (= {"a" {:rule "clj_library" :srcs ["src/a.clj"] :deps [":util"]}
            "util" {:rule "clj_library" :srcs ["src/util.clj"]}}
           (targets result "one/BUILD")))
    (is (= [(str "three/src/b.clj:1: error: the namespace util is in //one:util and in //two:util."
                 " Add the one that you mean to the `deps` of //three:b.")]
           (:problems result)))))

(deftest mistakes-in-sources-are-reported-and-the-rest-is-written
  (let [result (generate {"deps.edn" "{}"
                          "scripts/deploy.clj" "(ns deploy (:require babashka.fs))"
                          "src/a.clj" "(ns a (:require b)) (try (require 'optional))"
                          "src/b.clj" "(ns b\n(:require a\nno.where))"
                          "src/broken.clj" "(ns broken)\n(]"
                          "src/c.clj" "(ns c (:require d)) (defn f [])"
                          "src/d.clj" "(ns d) (defn g [] (requiring-resolve 'c/f))"
                          "src/my-name.clj" "(ns my-name)"})]
    (is (= {"a" [":b"] "b" nil "c" [":d"] "d" nil "repl" [":a" ":c"]} (update-vals (targets result "BUILD") :deps)))
    (is (= ["scripts/deploy.clj:1: warning: no target, since it is in none of the source or test paths of deps.edn"
            "src/b.clj:2: error: requiring a makes a cycle: //:b -> //:a -> //:b"
            "src/b.clj:3: error: no file or target has the namespace no.where"
            "src/broken.clj:2: error: Unmatched delimiter: ]"
            "src/my-name.clj:1: warning: no target, since the namespace my-name belongs in a file whose path ends in my_name.clj"]
           (map #(re-find #"^.*?(?=\. |$)" %) (:problems result))))))

(deftest folders-and-exclusions-limit-what-is-written
  (let [files {"BUILD" "# build_files: exclude old **/scratch_*.clj\n"
               "old/x.clj" "(ns old.x (:require gone))"
               "a/one.clj" "(ns a.one)"
               "a/scratch_1.clj" "(ns a.scratch-1)"
               "b/two.clj" "(ns b.two)"}]
    (is (= [["a/BUILD" "b/BUILD"] []] ((juxt :changed :problems) (generate files))))
    (is (= ["one"] (keys (targets (generate files) "a/BUILD"))))
    (is (= ["b/BUILD"] (:changed (generate files "b"))))))
