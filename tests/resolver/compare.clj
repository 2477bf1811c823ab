(ns resolver.compare
  "Compares the resolver with tools.deps and Leiningen's resolver, on a JVM. docs/checks.md says how to run it."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.java.process :as process]
            [clojure.string :as str]
            [resolver.cases :as cases]
            [resolver.support :as support])
  (:import (java.io File)))

(def ^:private usage
  "Usage: compare --tools-deps CLASS_PATH [OPTION VALUE]...

  --tools-deps   a class path with Clojure and tools.deps
  --pomegranate  a class path with Clojure and Pomegranate. Without it, no project.clj is compared.
  --java         the JVM's program (default: java)
  --graphs       how many graphs of each kind to generate (default: 300)
  --repository   compare each artifact of this Maven repository, a folder, in place of generated cases
  --write        write the oracles' answers for the tests to this file")

(defn- cases-of-repository [^File root]
  (for [^File file (sort (file-seq root))
        :when (str/ends-with? (.getName file) ".pom")
        :let [[_ version artifact & group] (reverse (str/split (subs (str file) (inc (count (str root)))) #"/"))
              library (symbol (str/join "." (reverse group)) artifact)]
        :when (and (.exists (io/file (str/replace (str file) #"pom$" "jar"))) (not= 'org.clojure/clojure library))]
    {:name (str (namespace library) "_" artifact "_" version) :deps-edn {:deps {library {:mvn/version version}}}}))

(defn- make-home
  "A home whose mirror keeps the repositories that POMs name, and Maven's built-in one, from being asked."
  [home url]
  (support/write home {".m2/settings.xml"
                       (support/xml [:settings [:mirrors [:mirror {:id "here" :mirrorOf "external:*" :url url}]]])}))

(defn- ask-oracle
  "Older oracles apply no mirror to a POM's repositories, so their JVM also gets a list of hosts that has no other."
  [java class-path home folder cases]
  (support/write home {"hosts" "127.0.0.1 localhost\n"
                       "answer.clj" (slurp "tests/resolver/oracle/answer.clj")
                       "questions.edn" {:folders (mapv #(str (support/file folder (:name %))) cases)
                                        :version-pairs cases/version-pairs}})
  (let [log (support/file home "log")
        status @(process/exit-ref
                 (process/start {:dir (support/file home) :clear-env true
                                 :env (assoc (support/environment home) "CLOJURE_CLI_ALLOW_HTTP_REPO" "true")
                                 :out (process/to-file log) :err :stdout}
                                java (str "-Duser.home=" (support/file home)) "-XX:TieredStopAtLevel=1" "-Xmx1g"
                                (str "-Djdk.net.hosts.file=" (support/file home "hosts"))
                                "-cp" class-path "clojure.main" "answer.clj" "questions.edn" "answers.edn"))]
    (when-not (zero? status)
      (throw (ex-info (str "the oracle failed:\n" (slurp log)) {})))
    (assoc (edn/read-string (slurp (support/file home "answers.edn"))) :log (str/split-lines (slurp log)))))

(defn- compare-with
  "Prints each difference. Gives the oracle's answers, and whether the resolver :agrees?."
  [java class-path label cases urls]
  (let [[folder theirs ours] (map #(str label "/" %) ["projects" "oracle" "resolver"])
        _ (cases/write-projects folder cases urls)
        _ (run! #(make-home % (or (second urls) (first urls))) [theirs ours])
        {:keys [answers log version-order]} (ask-oracle java class-path theirs folder cases)
        unequal (for [[case expected] (map vector cases answers)
                      :let [actual (cases/answer folder ours case)]
                      :when (not= (if (= [:endless] expected) [:error] expected) actual)]
                  [case expected actual])
        ;; tools.deps does not follow a relocation to its jar.
        intended? (fn [[_ expected actual]] (and (= [:error] expected) (:relocated? (meta actual))))
        differences (for [[case expected actual] (remove intended? unequal)]
                      (str (:name case)
                           "\n  oracle:   " expected (first (filter #(str/starts-with? % (str (:name case) " - ")) log))
                           "\n  resolver: " actual (:message (meta actual))))]
    (run! println differences)
    (println (str label ":") (- (count cases) (count unequal)) "of" (count cases) "agree. The oracle fails on"
             (count (filter #{[:error] [:endless]} answers)) "cases, of which the resolver follows a relocation in"
             (count (filter intended? unequal)))
    {:answers (zipmap (map :name cases) answers) :version-order version-order :agrees? (empty? differences)}))

(defn- compare-versions [expected]
  (let [differences (for [[[a b] theirs ours] (map vector cases/version-pairs expected (cases/version-answer))
                          :when (not= theirs ours)]
                      (str "Maven has " a " " theirs " " b ", and the resolver " ours))]
    (run! println differences)
    (println "versions:" (- (count expected) (count differences)) "of" (count expected) "comparisons agree")
    (empty? differences)))

(defn- write-expected [file results]
  (spit file (str ";; The oracles' answers, as `compare --write` gives them. Never edit this.\n{"
                  (str/join "\n " (for [[name answer] (into (sorted-map) (mapcat :answers) results)]
                                    (str (pr-str name) " " (pr-str answer))))
                  "\n :version-order " (pr-str (:version-order (first results))) "}\n")))

(defn- run [{:strs [--java --tools-deps --pomegranate --graphs --repository --write] :or {--java "java"}} server]
  (let [graphs (cond --graphs (parse-long --graphs), --write cases/committed-graphs, :else 300)
        cases (if --repository (cases-of-repository (io/file --repository)) (cases/generated graphs))
        _ (cases/publish cases)
        _ (when --repository
            (process/exec "ln" "-s" --repository (str (support/file "given"))))
        results (doall (for [[oracle class-path kind] [["tools.deps" --tools-deps :deps-edn]
                                                       ["pomegranate" --pomegranate :leiningen]]
                             [source base] [["folder" (str "file://" support/*scratch*)] ["loopback" (:url server)]]
                             :when (and class-path (some kind cases))]
                         (compare-with --java class-path (str oracle "-" source) (filter kind cases)
                                       [(str base "/repository") (when --repository (str base "/given"))])))]
    (some-> --write (write-expected results))
    (and (compare-versions (:version-order (first results))) (every? :agrees? results))))

(defn -main [& arguments]
  (let [options (when (even? (count arguments)) (apply hash-map arguments))]
    (when-not (and (get options "--tools-deps") (every? (set (re-seq #"--[\w-]+" usage)) (keys options)))
      (println usage)
      (System/exit 2))
    (let [agrees? (support/with-scratch #(support/with-server (constantly nil) (partial run options)))]
      (flush)
      (System/exit (if agrees? 0 1)))))
