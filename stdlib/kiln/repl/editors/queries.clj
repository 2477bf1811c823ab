(ns kiln.repl.editors.queries
  "Choosing namespaces and vars by the maps that editors send as `ns-query` and `var-query`."
  (:require [clojure.string :as string]
            [kiln.repl.loading :as loading]
            [kiln.repl.requests :refer [flag?]]
            [kiln.repl.sources :as sources]
            [kiln.repl.symbols :as symbols])
  (:import (java.io File)))

(defn- ns-form-of
  "The `ns` form that a file begins with, or nil."
  [file]
  (try
    (let [form (binding [*read-eval* false, *suppress-read* true]
                 (:form (loading/read-placed (loading/text-reader (slurp file) 1 1) true)))]
      (when (and (seq? form) (= 'ns (first form)) (symbol? (second form)))
        form))
    (catch Exception _ nil)))

(defn- ns-forms-below [^File root]
  (for [^File file (sort (file-seq root))
        :let [[_ path] (re-matches #"/?(.*)\.cljc?" (subs (str file) (count (str root))))
              form (when (and path (.isFile file)) (ns-form-of file))]
        :when (and form (= path (sources/path-of (second form))))]
    form))

(defn project-ns-forms
  "The `ns` forms of the namespaces in the user's own folders, loaded or not."
  []
  (mapcat ns-forms-below (sources/project-roots)))

(defn project-names
  "Their names."
  []
  (distinct (map second (project-ns-forms))))

(defn load-project
  "Loads them, and returns their names."
  []
  (doto (project-names) (->> (run! require))))

(defn- matcher [regexes]
  (let [patterns (mapv re-pattern regexes)]
    (fn [home] (some #(re-find % (str home)) patterns))))

(defn- existing [find kind name]
  (or (find (symbol name))
      (throw (ex-info (str "There is no " kind " " name) {::status (keyword (str kind "-not-found"))}))))

(defn- test? [v] (:test (meta v)))

(defn namespaces
  "The loaded namespaces that fit an ns-query, in order. One that it names and that is missing is an
  exception, with a ::status."
  [{:keys [exactly project? load-project-ns? has-tests? include-regexps exclude-regexps]}]
  (when (flag? load-project-ns?) (load-project))
  (cond->> (sort-by str (cond (seq exactly) (map #(existing find-ns "namespace" %) exactly)
                              (flag? project?) (keep find-ns (project-names))
                              :else (symbols/visible-namespaces)))
    (flag? has-tests?) (filter #(some test? (vals (ns-interns %))))
    (seq include-regexps) (filter (matcher include-regexps))
    :always (remove (matcher exclude-regexps))))

(defn- marked?
  "Whether a var, or its namespace, has one of these keys in its metadata."
  [names v]
  (let [marks (merge (meta (:ns (meta v))) (meta v))]
    (some #(get marks (keyword (string/replace % #"^:" ""))) names)))

(defn vars
  "The vars that fit a var-query, by namespace and then by name. A test is found even if it is private."
  [{:keys [ns-query exactly private? include-meta-key exclude-meta-key search search-property] :as query}]
  (let [wants-tests (flag? (:test? query))
        members (if (or wants-tests (flag? private?)) ns-interns ns-publics)
        pattern (when (flag? search) (re-pattern search))
        searched (if (= search-property "doc") #(str (:doc (meta %))) #(str (symbol %)))]
    (cond->> (if (seq exactly)
               (map #(existing (fn [name] (when (some-> name namespace symbol find-ns) (find-var name))) "var" %)
                    exactly)
               (mapcat #(map val (sort-by key (members %))) (namespaces (when (map? ns-query) ns-query))))
      wants-tests (filter test?)
      (seq include-meta-key) (filter #(marked? include-meta-key %))
      :always (remove #(marked? exclude-meta-key %))
      pattern (filter #(re-find pattern (searched %))))))
