;; Answers the questions of resolver.compare on a JVM: with tools.deps for a deps.edn, and with Pomegranate, which is
;; Leiningen's resolver, for a project.clj. Its arguments are the files of the questions and of the answers.
(require '[clojure.edn :as edn]
         '[clojure.java.io :as io]
         '[clojure.string :as str])

(def root
  "The installation's deps.edn, without its repositories."
  {:paths ["src"] :deps {'org.clojure/clojure {:mvn/version "1.12.5"}}})

(defn summary [library {:keys [mvn/version git/sha paths]}]
  (str/join " " (concat [library]
                        (some-> version vector)
                        (when (some-> version (str/ends-with? "SNAPSHOT")) [(hash (slurp (first paths)))])
                        (some-> sha vector)
                        (for [path paths :when (not (str/ends-with? path ".jar"))] (.getName (io/file path))))))

(defn tools-deps [folder]
  (let [{:keys [libs classpath classpath-roots]}
        (with-bindings {(requiring-resolve 'clojure.tools.deps.util.dir/*the-dir*) (io/file folder)}
          ((requiring-resolve 'clojure.tools.deps/create-basis) {:dir folder :root root :user nil :aliases [:chosen]}))
        libraries (distinct (keep (comp :lib-name classpath) classpath-roots))]
    (into (vec (distinct (filter (comp :path-key classpath) classpath-roots)))
          (for [library libraries :when (not= 'org.clojure/clojure library)]
            (summary library (libs library))))))

(defn leiningen [folder]
  (let [{:keys [dependencies managed-dependencies repositories]}
        (apply hash-map (drop 3 (edn/read-string (slurp (io/file folder "project.clj")))))
        graph ((requiring-resolve 'cemerick.pomegranate.aether/resolve-dependencies)
               :coordinates dependencies :managed-coordinates managed-dependencies :repositories repositories)]
    (vec (sort (for [[library version :as entry] (keys graph) :when (:file (meta entry))]
                 (str library " " version))))))

(defn allow-loopback-http
  "Pomegranate has no transport for plain HTTP until it is given one."
  []
  ((requiring-resolve 'cemerick.pomegranate.aether/register-wagon-factory!)
   "http" #(clojure.lang.Reflector/invokeConstructor (Class/forName "org.apache.maven.wagon.providers.http.HttpWagon")
                                                     (object-array 0))))

(defn answer
  "tools.deps never ends on some cycles."
  [folder]
  (let [work (future (try
                       (if (.exists (io/file folder "deps.edn")) (tools-deps folder) (leiningen folder))
                       (catch Exception e
                         (println (.getName (io/file folder)) "-" (ex-message e))
                         [:error])))
        result (deref work 30000 [:endless])]
    (future-cancel work)
    result))

(defn order [[a b]]
  (let [scheme (org.eclipse.aether.util.version.GenericVersionScheme.)]
    (nth "<=>" (inc (Long/signum (compare (.parseVersion scheme a) (.parseVersion scheme b)))))))

(let [[questions answers] *command-line-args*
      {:keys [folders version-pairs]} (edn/read-string (slurp questions))]
  (when (some #(.exists (io/file % "project.clj")) folders)
    (allow-loopback-http))
  (spit answers (pr-str {:answers (mapv answer folders) :version-order (str/join (map order version-pairs))}))
  (System/exit 0))
