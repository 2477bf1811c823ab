(ns resolver.scenarios
  "Projects that each try one feature of Maven or of deps.edn. tools.deps says what they should give."
  (:require [resolver.support :as support
             :refer [coordinates dependencies dependency exclusions jar library listing parent pom stem xml]]))

(defn- version [text] {:mvn/version text})

(defn- managed [& entries]
  [:dependencyManagement (apply dependencies entries)])

(defn- bom [text]
  (dependency text {:type "pom" :scope "import"}))

(defn- child-of [text & more]
  [:parent (coordinates text) more])

(defn- profile [id activation & more]
  [:profile {:id id} [:activation activation] more])

(def leaves
  "Libraries without dependencies, which the scenarios share."
  (apply merge (for [name "abcdefgh", number ["1" "2" "3"]] (library (str "leaf:" name ":" number)))))

(defn- maven
  "A project that depends on NAME/top 1."
  [name & files]
  {:name name :repository (apply merge files) :deps-edn {:deps {(symbol name "top") (version "1")}}})

(defn- model-cases []
  [(maven "parents"
          (parent "parents:grand:1" [:properties {:a "1" :b "1" :c "${b}"}]
                  (managed "leaf:c:${c}" "leaf:d:1") (dependencies "leaf:a:${a}" "leaf:e:1"))
          (parent "parents:middle:2" (child-of "parents:grand:1") [:properties {:b "2"}] (managed "leaf:d:3"))
          (library "parents:top:1" (child-of "parents:middle:2") [:properties {:a "3"}]
                   (dependencies "leaf:c" "leaf:d" "leaf:e:2" "leaf:f:${project.parent.version}" "leaf:g:${pom.version}"
                                 "${project.groupId}:side:${version}"))
          (library "parents:side:1"))
   (maven "inherited"
          (parent "inherited:base:1" (dependencies "leaf:a:${project.version}"))
          (library "inherited:top:1")
          {(str (stem "inherited:top:1") ".pom")
           (xml [:project {:modelVersion "4.0.0" :artifactId "top"} (child-of "inherited:base:1")])})
   (maven "boms"
          (parent "boms:inner:1" (managed "leaf:c:3" "leaf:a:3"))
          (parent "boms:first:1" [:properties {:v "2"}] (managed "leaf:a:${v}" "leaf:b:${v}" (bom "boms:inner:1")))
          (parent "boms:second:1" (managed "leaf:a:1" "leaf:d:1"))
          (library "boms:top:1" [:properties {:v "3" :bom "1"}]
                   (managed (bom "boms:first:${bom}") (bom "boms:second:1") "leaf:b:1")
                   (dependencies "leaf:a" "leaf:b" "leaf:c" "leaf:d")))
   (maven "management"
          (library "management:side:1" (dependencies "leaf:c:1" "leaf:d:1"))
          (library "management:top:1"
                   (managed (dependency "leaf:a:1" {:scope "test"}) (dependency "leaf:b:1" {:optional true}) "leaf:d:3"
                            (dependency "management:side:1" (exclusions "leaf:c")) "leaf:e:3")
                   (dependencies "leaf:a" "leaf:b" "management:side" "leaf:e:1")))
   (maven "scopes"
          (library "scopes:top:1"
                   (dependencies (dependency "leaf:a:1" {:scope "runtime"}) (dependency "leaf:b:1" {:scope "test"})
                                 (dependency "leaf:c:1" {:scope "provided"}) (dependency "leaf:d:1" {:optional true})
                                 (dependency "leaf:e:1" {:optional false}) "leaf:f:2" "leaf:f:1"
                                 (dependency "leaf:g:1" {:scope "system" :systemPath "/none.jar"}))))
   (maven "wildcards"
          (library "wildcards:side:1" (dependencies "leaf:a:1" "leaf:b:1"))
          (library "wildcards:top:1"
                   (dependencies (dependency "wildcards:side:1" (exclusions "*:*" "leaf:*" "leaf:b")))))
   (maven "profiles"
          (library "profiles:side:1"
                   [:profiles (profile "a" {:activeByDefault true} (dependencies "leaf:c:1"))
                    (profile "b" {:jdk "[9,)"} (dependencies "leaf:d:1"))
                    (profile "c" {:jdk "1.8"} (dependencies "leaf:e:1"))
                    (profile "d" [:property {:name "!skip"}] (dependencies "leaf:f:1"))
                    (profile "e" [:os {:family "windows"}] (dependencies "leaf:g:1"))
                    (profile "f" (list {:jdk "!1.8"} [:os {:family "unix"}]) (dependencies "leaf:h:1"))])
          (library "profiles:top:1" [:properties {:v "1"}] (dependencies "leaf:a:${v}" "profiles:side:1")
                   [:profiles (profile "a" {:activeByDefault true} [:properties {:v "2"}] (dependencies "leaf:b:1"))
                    (profile "b" [:property {:name "release"}] (dependencies "leaf:c:3"))]))
   (maven "types"
          (parent "types:group:1" (dependencies "leaf:a:1"))
          (library "types:side:1" (dependencies "leaf:b:1"))
          {(str (stem "types:side:1") "-tests.jar") "tests", (str (stem "types:side:1") "-native.jar") "native"}
          (library "types:top:1" (dependencies (dependency "types:group:1" {:type "pom"})
                                               (dependency "types:side:1" {:type "test-jar"})
                                               (dependency "types:side:1" {:classifier "native"}))))
   (maven "relocated"
          (library "relocated:new:1" (dependencies "leaf:a:2"))
          (library "relocated:top:1" (dependencies "leaf:b:1")
                   [:distributionManagement [:relocation {:artifactId "new"}]]))
   (maven "untidy"
          (library "untidy:top:1")
          {(str (stem "untidy:top:1") ".pom")
           (str "<?xml version='1.0' encoding='ISO-8859-1'?>\n"
                (pom "untidy:top:1" {:name "S&oslash;ren &amp; co"}
                     (dependencies "leaf:<![CDATA[a]]>:\n 2 <!-- c -->")))})
   (maven "ranges"
          (apply merge (for [name "abcd", number ["1.0" "1.5" "1.10" "2.0-rc1" "2.0"]]
                         (merge (library (str "ranges:" name ":" number))
                                (listing (str "ranges:" name) ["1.0" "1.10" "1.5" "2.0" "2.0-rc1"]
                                         {:release "1.5" :latest "2.0-rc1" :lastUpdated "20200101000000"}))))
          (library "ranges:side:1" (dependencies "ranges:a:RELEASE" "ranges:b:LATEST"))
          (library "ranges:top:1" (dependencies "ranges:a:[1.0]" "ranges:c:[1.0,2.0)" "ranges:d:(,1.0],[1.2,1.9]"
                                                "ranges:side:1")))
   (maven "snapshots"
          (let [folder "snapshots/side/1-SNAPSHOT/"
                build (fn [number] (str "1-20200101.00000" number "-" number))]
            (into {(str folder "maven-metadata.xml")
                   (xml [:metadata [:versioning [:snapshot {:timestamp "20200101.000002" :buildNumber 2}]
                                    {:lastUpdated "20200101000002"}
                                    [:snapshotVersions (for [extension ["jar" "pom"]]
                                                         [:snapshotVersion {:extension extension :value (build 2)
                                                                            :updated "20200101000002"}])]]])}
                  (for [number [1 2]
                        [extension text] {".jar" (build number)
                                          ".pom" (pom "snapshots:side:1-SNAPSHOT"
                                                      (dependencies (str "leaf:a:" number)))}]
                    [(str folder "side-" (build number) extension) text])))
          (library "snapshots:plain:1-SNAPSHOT")
          (library "snapshots:top:1" (dependencies "snapshots:side:1-SNAPSHOT" "snapshots:plain:1-SNAPSHOT")))
   (maven "nopom" {(str (stem "nopom:top:1") ".jar") "jar"})
   (maven "nojar" (parent "nojar:top:1"))
   (maven "noparent" (library "noparent:top:1" (child-of "noparent:absent:1")))
   (maven "noversion" (library "noversion:top:1" (dependencies "leaf:a" "leaf:b:1")))
   (maven "newerspec"
          (library "org.clojure:spec.alpha:0.6.1")
          (library "newerspec:top:1" (dependencies "org.clojure:clojure:1.3.0" "org.clojure:spec.alpha:0.6.1")))])

(defn- alias-cases []
  [{:name "defaults"
    :deps-edn {:deps {'leaf/a nil 'leaf/b (version "1")}
               :aliases {:chosen {:default-deps {'leaf/a (version "2") 'leaf/b (version "3")}}}}}
   {:name "replace"
    :deps-edn {:deps {'leaf/a (version "1")}
               :paths ["src" :more]
               :aliases {:more ["gen"]
                         :chosen {:replace-deps {'leaf/b (version "1")} :deps {'leaf/c (version "1")}
                                  :extra-deps {'leaf/d (version "1")} :extra-paths [:more "dev"]}}}}
   {:name "replacepaths" :deps-edn {:aliases {:chosen {:replace-paths ["tool"] :extra-paths ["dev"]}}}}
   {:name "unqualified"
    :repository (merge (library "bare:bare:1" (dependencies "nude:nude:1" "leaf:a:1")) (library "nude:nude:1"))
    :deps-edn {:deps {'bare {:mvn/version "1" :exclusions ['nude]}}}}
   {:name "nospec"
    :deps-edn {:deps {'org.clojure/clojure {:mvn/version "1.12.5" :exclusions ['org.clojure/spec.alpha]}}}}])

(defn- local-cases []
  [{:name "folders"
    :deps-edn {:deps {'my/a {:local/root "a"} 'my/plain {:local/root "plain" :deps/manifest :deps}}}
    :project {"a/deps.edn" {:paths ["src" "assets"] :deps {'my/b {:local/root "../b"} 'leaf/a (version "1")}}
              "b/deps.edn" {:deps {'leaf/a (version "2") 'my/a {:local/root "../a"}}}
              "plain/src/x.clj" ""}}
   {:name "pomfolder"
    :deps-edn {:deps {'my/module {:local/root "module"}}}
    :project {"pom.xml" (pom "my:whole:1" {:packaging "pom"} (managed "leaf:a:3"))
              "module/pom.xml" (pom "my:module:1" (child-of "my:whole:1")
                                    (dependencies "leaf:a" (dependency "leaf:b:1" {:optional true})
                                                  (dependency "leaf:c:1" {:scope "test"}))
                                    [:build {:sourceDirectory "code"} [:resources [:resource {:directory "data"}]]])}}
   {:name "jars"
    :deps-edn {:deps {'my/with {:local/root "with.jar"} 'my/without {:local/root "without.jar"}}}
    :project {"with.jar" (jar {"META-INF/maven/my/with/pom.xml" (pom "my:with:1" (dependencies "leaf:a:2"))})
              "without.jar" (jar {"x.clj" ""})}}
   {:name "twofolders"
    :deps-edn {:deps {'my/a {:local/root "a"} 'my/b {:local/root "b"}}}
    :project {"a/deps.edn" {:deps {'my/c {:local/root "c"}}}, "a/c/deps.edn" {}
              "b/deps.edn" {:deps {'my/c {:local/root "c"}}}, "b/c/deps.edn" {}}}
   {:name "twokinds"
    :deps-edn {:deps {'my/a {:local/root "a"} 'my/b {:local/root "b"}}}
    :project {"a/deps.edn" {:deps {'leaf/a {:local/root "../b"}}}, "b/deps.edn" {:deps {'leaf/a (version "1")}}}}])

(defn- git-cases []
  (let [url (str "file://" (support/file "git"))
        at (fn [sha & {:as more}] (merge {:git/url url :git/sha sha} more))
        old (support/commit "git" {"deps.edn" {:deps {'leaf/a (version "1") 'leaf/b (version "1")}}})
        _ (support/git "git" "tag" "--annotate" "--message" "First" "v1")
        new (support/commit "git" {"deps.edn" {:deps {'leaf/a (version "2")}}
                                   "one/deps.edn" {:paths ["main"] :deps {'my/two {:local/root "../two"}}}
                                   "two/deps.edn" {:deps {'leaf/c (version "1")}}})
        _ (support/git "git" "checkout" "-b" "side" old)
        side (support/commit "git" {"side.txt" ""})
        through (fn [name a b]
                  {:name name
                   :deps-edn {:deps {'my/a {:local/root "a"} 'my/b {:local/root "b"}}}
                   :project {"a/deps.edn" {:deps {'my/git (at a)}} "b/deps.edn" {:deps {'my/git (at b)}}}})
        direct (fn [name coordinate] {:name name :deps-edn {:deps {'my/git coordinate}}})]
    [(direct "gitsha" (at new))
     (direct "gitoldkeys" {:git/url url :sha old :tag "v1"})
     (direct "gittag" (at (subs old 0 7) :git/tag "v1"))
     (direct "gitroot" (at new :deps/root "one"))
     (direct "gitshort" (at (subs old 0 7)))
     (direct "gitwrongtag" (at new :git/tag "v1"))
     (direct "gitnocommit" (at (apply str (repeat 40 "1"))))
     (through "gitnewer" old new)
     (through "gitolder" new old)
     (through "gitdiverged" new side)]))

(defn- leiningen-cases []
  (let [files (merge (apply merge (for [number ["1" "2" "3"]] (library (str "bound:x:" number))))
                     (listing "bound:x" ["1" "2" "3"])
                     (library "bound:low:1" (dependencies "bound:x:[1,2]"))
                     (library "bound:high:1" (dependencies "bound:x:[3,)"))
                     (library "bound:middle:1" (dependencies "bound:x:[2,)"))
                     (library "bound:new:1" (dependencies "leaf:a:1"))
                     (parent "bound:old:1" [:distributionManagement [:relocation {:artifactId "new"}]]))]
    (for [[name entries] '{"leinrange" [[bound/x "3"] [bound/low "1"]]
                           "leinranges" [[bound/middle "1"] [bound/low "1"]]
                           "leinnorange" [[bound/low "1"] [bound/high "1"]]
                           "leinrelocated" [[bound/old "1"]]
                           "leinmanaged" [[leaf/b] [leaf/c nil :exclusions [leaf/d]] [bound/new "1"]]}]
      {:name name
       :repository files
       :leiningen {:dependencies entries :managed-dependencies '[[leaf/a "3"] [leaf/b "2"] [leaf/c "1"]]}})))

(defn cases
  "It makes a git repository in the scratch folder."
  []
  (concat (model-cases) (alias-cases) (local-cases) (git-cases) (leiningen-cases)))
