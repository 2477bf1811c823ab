(ns build-files.projects-test
  "What a deps.edn or a project.clj adds, apart from its libraries."
  (:require [build-files.support :refer [generate targets]]
            [clojure.string :as str]
            [clojure.test :refer [deftest is]]))

(deftest the-paths-hold-sources-and-resources
  (is (= {"page" {:rule "clj_library" :srcs ["code/page.clj"] :resources ["assets/a.html"] :resource_roots ["assets"]}
          "page_spec_test" {:rule "clj_test" :srcs ["spec/page_spec.clj"] :deps [":page"]}
          "tool" {:rule "clj_library" :testonly [] :srcs ["spec/tool.clj"] :tags ["manual"]}}
         (-> (generate {"deps.edn" "{:paths [:code \"assets\"]
                                     :aliases {:code [\"code\"] :test {:extra-paths [\"spec\"]}}}"
                        "assets/a.html" ""
                        "code/page.clj" "(ns page) (render \"a.html\")"
                        "spec/tool.clj" "(ns tool)"
                        "spec/page_spec.clj" "(ns page-spec (:require page)) (deftest t)"})
             (targets "BUILD")
             (dissoc "repl")))))

(deftest a-tests-resource-stands-in-for-the-programs
  (is (= {"app" ["resources/config.edn"] "app_test" ["test-resources/config.edn"] "repl" nil}
         (-> (generate {"deps.edn" "{}" "resources/config.edn" "" "test-resources/config.edn" ""
                        "src/app.clj" "(ns app) (io/resource \"config.edn\")"
                        "test/app_test.clj" "(ns app-test (:require app)) (deftest t)"})
             (targets "BUILD")
             (update-vals :resources)))))

(deftest a-folder-outside-the-paths-gets-one-warning
  (is (= [(str "bin/a.clj:1: warning: no target, since it is in none of the source or test paths of deps.edn."
               " The same goes for 1 more in bin.")]
         (:problems (generate {"deps.edn" "{}" "bin/a.clj" "(ns a)" "bin/b/c.clj" "(ns b.c)"})))))

(deftest the-repl-has-every-library
  (let [{:keys [files] :as result} (generate {"deps.edn" "{}"
                                              "src/app.clj" "(ns app (:require util)) (defn -main [])"
                                              "src/util.clj" "(ns util)"
                                              "test/helper.clj" "(ns helper)"})
        repl-deps #(get-in (targets % "BUILD") ["repl" :deps])
        changed (-> files (dissoc "src/app.clj") (assoc "src/new.clj" "(ns new)"))]
    (is (= [":app_lib"] (repl-deps result)))
    (is (= [":new" ":util"] (repl-deps (generate changed))))
    (is (= [":app_lib"] (repl-deps (generate (-> (assoc files "src/new.clj" "(ns new)")
                                                 (update "BUILD" str/replace #"# build_files.*\n" ""))))))))

(deftest a-test-gets-the-files-that-it-names
  (let [files {"deps.edn" "{}"
               "src/config.clj" "(ns config) (defn read-all [] (slurp \"./config.edn\"))"
               "test/a_test.clj" "(ns a-test (:require config))
                                  (deftest t \"src\" \"missing/x\" (slurp \"test/fixtures/x.edn\")
                                    (io/file \"samples\") (format \"test/cases/%d.txt\" 1))"
               "config.edn" "" "samples/deep/1" "" "test/cases/1.txt" ""
               "test/fixtures/x.edn" "" "test/fixtures/y.edn" ""}
        nested (generate (update-keys files #(str "shop/" %)))]
    (is (str/includes? (get-in (generate files) [:files "BUILD"])
                       (str "    data = [\"config.edn\"] + glob([\n        \"samples/**\",\n"
                            "        \"test/cases/**\",\n        \"test/fixtures/**\",\n    ]),\n    deps")))
    (is (= ["."] (get-in (targets nested "shop/BUILD") ["a_test" :data_root])))))

(deftest a-test-gets-a-file-that-a-command-line-names
  (is (str/includes? (get-in (generate {"deps.edn" "{}"
                                        "test/a_test.clj" "(ns a-test) (deftest t (run \"--in test/data/x.json {:a 1}\"))"
                                        "test/data/x.json" ""})
                             [:files "BUILD"])
                     "data = glob([\"test/data/**\"])")))

(deftest a-glob-never-repeats-a-label
  (is (= ["cases/1" "cases/2"]
         (-> (generate {"BUILD" "clj_test(name = 't', srcs = ['t.clj'], data = ['cases/1'])\n"
                        "t.clj" "(ns t) (deftest t (io/file \"cases\"))" "cases/1" "" "cases/2" ""})
             (targets "BUILD")
             (get-in ["t" :data])))))
