(ns resolver.project-test
  "What the oracles cannot say: how aliases and profiles divide the libraries, and what mistakes are told."
  (:require [build-files.resolver.git :as git]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is testing use-fixtures]]
            [resolver.scenarios :as scenarios]
            [resolver.support :as support :refer [dependencies file library parent publish versions write]]))

(use-fixtures :each (fn [test] (support/with-scratch #(do (publish "repo" scenarios/leaves) (test)))))

(defn- version [text] {:mvn/version text})

(defn- deps-edn [settings & {:as options}]
  (write "app" {"deps.edn" (if (string? settings)
                             settings
                             (assoc settings :mvn/repos (support/repositories "file:../repo")))})
  (support/lock "app" (merge {:spec? false} options)))

(defn- leiningen [text]
  (write "lein" {"project.clj" (str "(def v \"1\")\n(defproject app #=(eval v)\n"
                                    ":repositories ^:replace [[\"here\" \"file:../repo\"]]\n" text ")")})
  (support/resolve-project "lein" :spec? false))

(defn- outline [result]
  (or (:error result) (map (juxt :name :version :alias-only?) (:libraries result))))

(deftest aliases
  (publish "repo"
           (library "x:a:1" (dependencies "leaf:a:1"))
           (library "x:a:2" (dependencies "leaf:a:1" "leaf:h:1"))
           (library "x:tool:1" (dependencies "leaf:a:2" "leaf:b:1")))
  (let [settings {:deps {'x/a (version "1")}
                  :paths ["./src/" "resources"]
                  :aliases {:test {:extra-paths ["test"] :extra-deps {'x/tool (version "1")}}
                            :dev {:extra-paths ["dev"] :override-deps {'x/a (version "2")}}
                            :other {:extra-deps {'leaf/g (version "1")}}}}
        result (deps-edn settings)]
    (is (= [["x/a" "1" false] ["leaf/a" "1" false] ["x/tool" "1" true] ["leaf/b" "1" true]] (outline result)))
    (is (= [["leaf/a"] [] ["leaf/a" "leaf/b"] []] (map :dependencies (:libraries result))))
    (is (= [["src" "resources"] ["dev" "test"]] ((juxt :paths :test-paths) result)))
    (is (= ["the aliases would make leaf/a 2, but tests get the program's 1"
            "the aliases would make x/a 2, but tests get the program's 1"]
           (:warnings result)))
    (let [chosen (deps-edn settings :aliases [:other] :program-aliases [:dev])]
      (is (= [["x/a" "2" false] ["leaf/a" "1" false] ["leaf/h" "1" false] ["leaf/g" "1" true]] (outline chosen)))
      (is (= (assoc chosen :lock-current? true) (deps-edn settings)) "the lock remembers them"))
    (is (re-find #"(?s)no gone for x/b.*--aliases="
                 (:error (deps-edn (assoc-in settings [:aliases :test :extra-deps 'x/b] {:local/root "gone"})
                                   :aliases [:test]))))
    (is (= "deps.edn has no alias or profile :typo" (:error (deps-edn settings :aliases [:typo]))))))

(deftest spec-comes-with-clojure
  (let [run #(deps-edn {:deps {'org.clojure/clojure (version "1.11.x")}} :spec? true :update? true)]
    (is (= {} (versions (run))))
    (is (= 2 (count (filter #(re-find #"it is left out" %) (:warnings (run))))))
    (testing "in the version of a distribution"
      (publish "repo" (library "org.clojure:spec.alpha:0.3.218") (library "org.clojure:spec.alpha:0.2.1"))
      (is (= {"org.clojure/spec.alpha" "0.3.218"} (versions (run))))
      (publish "repo" (parent "org.clojure:clojure:1.11.x" (dependencies "org.clojure:spec.alpha:debian"))
               (library "org.clojure:spec.alpha:debian"))
      (is (= {"org.clojure/spec.alpha" "debian"} (versions (run)))))
    (publish "repo" support/clojure-files)
    (is (= {"org.clojure/spec.alpha" "0.5.238" "org.clojure/core.specs.alpha" "0.4.74"} (versions (run))))
    (is (empty? (filter #(re-find #"clojure-.*jar$" (str %)) (file-seq (file "home")))))))

(deftest spec-is-not-left-out-for-a-failed-download
  (write "app" {"deps.edn" {:mvn/repos (support/repositories (support/with-server (constantly nil) :url))}})
  (is (re-find #"cannot download org/clojure/spec.alpha" (:error (support/resolve-project "app")))))

(deftest a-relocation-without-a-jar
  (publish "repo" (parent "x:old:1" [:distributionManagement [:relocation {:groupId "leaf" :artifactId "a"}]]))
  (is (= "leaf/a/1/a-1.jar" (:path (first (:libraries (deps-edn {:deps {'x/old (version "1")}})))))))

(deftest a-library-that-was-only-installed
  (write "home/.m2/repository" (assoc (library "x:mine:1") "x/mine/1/_remote.repositories" "mine-1.jar>=\n"))
  (is (re-find #"x/mine was installed" (first (:warnings (deps-edn {:deps {'x/mine (version "1")}}))))))

(deftest inferred-urls
  (are [url library] (= url (git/inferred-url library))
    "https://github.com/acme/tool.git" 'io.github.acme/tool
    "https://gitlab.com/acme/tool.git" 'com.gitlab.acme/tool
    "https://git.sr.ht/~acme/tool" 'ht.sr.acme/tool
    nil 'io.github.acme.more/tool))

(deftest folders-of-a-git-repository
  (let [sha (support/commit "git" {"a/deps.edn" {:deps {'my/b {:local/root "../b"}}}
                                   "b/deps.edn" {}
                                   "c/deps.edn" {:paths ["../.."]}})
        run #(deps-edn {:deps {'my/a {:git/url "../git" :git/sha sha :deps/root %}}})]
    (is (= [[:git "../git" sha ["a/src"]] [:git "../git" sha ["b/src"]]]
           (map (juxt :kind :url :commit :paths) (:libraries (run "a")))))
    (is (re-find #"leads out of the repository" (:error (run "c"))))))

(deftest mistakes
  (publish "repo"
           (library "x:needy:1" (dependencies "x:absent:1"))
           (library "x:escape:1" (dependencies "x:..:1"))
           (library "x:circle:1" [:parent (support/coordinates "x:circle:1")])
           (library "x:property:1" [:properties {:a "${b}" :b "${a}"}] (dependencies "leaf:a:${a}"))
           {"x/torn/1/torn-1.pom" "<project><dependencies>"})
  (write "app" {"one/deps.edn" {:deps {'leaf/a {:local/root "../two"}}}
                "two/deps.edn" {:deps {'leaf/a (version "1")}}
                "empty/README" ""
                "not.jar" "text"})
  (are [pattern settings] (let [{:keys [error]} (deps-edn settings)]
                            (and (re-find pattern error) (not (str/includes? error (str support/*scratch*)))))
    #"deps.edn:2: EOF" "{:deps\n{"
    #"must hold one map" "{} {}"
    #":mvn/repos must be" "{:mvn/repos {\"central\" \"file:x\"}}"
    #":deps must be a map" {:deps ['x/a]}
    #"paths must be a vector" {:paths "src"}
    #"the coordinate of x/a must be a map" {:deps {'x/a "1"}}
    #"x/a needs exactly one of" {:deps {'x/a {:version "1"}}}
    #"x/a has no version" {:deps {'x/a (version 1)}}
    #"x/a\$jdk" {:deps {'x/a {:mvn/version "1" :classifier "jdk"}}}
    #"no repository lists a version for x/a \[1,\)" {:deps {'x/a (version "[1,)")}}
    #"(?s)no repository has x/absent/1.*needed through x/needy -> x/absent" {:deps {'x/needy (version "1")}}
    #"not a valid path" {:deps {'x/escape (version "1")}}
    #"x/circle 1 is its own ancestor" {:deps {'x/circle (version "1")}}
    #"defines the property . by itself" {:deps {'x/property (version "1")}}
    #"the POM of x/torn 1 is not valid XML" {:deps {'x/torn (version "1")}}
    #"there is no gone for x/a" {:deps {'x/a {:local/root "gone"}}}
    #"no deps.edn or pom.xml in empty" {:deps {'x/a {:local/root "empty"}}}
    #"not.jar is not a jar" {:deps {'x/a {:local/root "not.jar"}}}
    #"x/a needs a :git/url" {:deps {'x/a {:git/sha "abcdef0"}}}
    #"(?s)conflict over leaf/a.*two, through my/one -> leaf/a.*1, through my/two -> leaf/a"
    {:deps {'my/one {:local/root "one"} 'my/two {:local/root "two"}}})
  (is (not (.exists (file "app/deps.lock.json")))))

(deftest leiningen-projects
  (publish "repo" (library "x:a:1" (dependencies "leaf:a:1" "leaf:b:1")))
  (let [result (leiningen ":description ~(str v) :url #\"regex\" :jvm-opts [#(inc %)]
                           :dependencies [[org.clojure/clojure \"1.11.1\"] [x/a \"1\"] [leaf/c \"1\" :scope \"test\"]]
                           :exclusions [leaf/b]
                           :source-paths [\"src/clj\"]
                           :profiles {:provided {:dependencies [[leaf/d \"1\"]]}
                                      :dev [:shared {:source-paths [\"dev\"]}]
                                      :shared {:dependencies [[leaf/e \"1\"]]}
                                      :test {:dependencies [[leaf/e \"2\"] [leaf/a \"3\"]]}
                                      :other {:dependencies [[leaf/f ~v]]}}")]
    (is (= [["x/a" "1" false] ["leaf/a" "1" false] ["leaf/d" "1" false] ["leaf/c" "1" true] ["leaf/e" "2" true]]
           (outline result)))
    (is (= [["src/clj" "resources"] ["test" "dev" "dev-resources"]] ((juxt :paths :test-paths) result))))
  (is (= {"leaf/a" "2"} (versions (leiningen ":mirrors {#\"h.*\" {:url \"file:../repo\"}}
                                              :profiles {:dev {:repositories [[\"here\" \"file:none\"]]}}
                                              :dependencies [[leaf/a \"2\"]]"))))
  (is (= {"leaf/a" "1"} (versions (leiningen ":dependencies [[leaf/a \"1\"]]
                                              :profiles {:dev {:repositories [[\"here\" {:sign-releases false}]
                                                                              [\"releases\" :here]]}}"))))
  (are [pattern text] (re-find pattern (:error (leiningen text)))
    #"computes its :dependencies" ":dependencies [[leaf/a ~v]]"
    #"computes its :dependencies" ":dependencies [[leaf/a #=(str 1)]]"
    #"computes a profile" ":profiles {:dev ~v}"
    #"computes its settings" "~@more"
    #"needs a plugin" ":parent-project {:path \"..\"} :dependencies [[leaf/a]]"
    #"leaf/a has no version" ":dependencies [[leaf/a]]"
    #"is not a dependency" ":dependencies [[1 2]]"
    #"project.clj:\d+: Unmatched" ":dependencies ]"))
