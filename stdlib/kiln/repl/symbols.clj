(ns kiln.repl.symbols
  "Completing a name, and saying what one means."
  (:require [clojure.java.io :as io]
            [clojure.repl :as tools]
            [clojure.string :as string]
            [kiln.repl.native :as native]
            [kiln.repl.sources :as sources]))

(defn- kind-of [meaning]
  (cond (class? meaning) :class
        (:macro (meta meaning)) :macro
        (or (:arglists (meta meaning)) (fn? @meaning) (instance? clojure.lang.MultiFn @meaning)) :function
        :else :var))

(defn- namespace-named [home name]
  (or (get (ns-aliases home) name) (find-ns name)))

;;; Completion

(defn- mapped [qualifier mappings]
  (for [[name meaning] mappings]
    (cond-> {:candidate (str qualifier name) :type (kind-of meaning)}
      (var? meaning) (assoc :ns (str (:ns (meta meaning)))))))

(defn- named [type names]
  (for [name names] {:candidate (str name) :type type}))

(defn- qualified-names [home qualifier]
  (let [owner (or (namespace-named home (symbol qualifier)) (ns-resolve home (symbol qualifier)))]
    (cond (class? owner) (named :static-method (map #(str qualifier "/" %) (native/member-names owner)))
          (instance? clojure.lang.Namespace owner) (mapped (str qualifier "/") (ns-publics owner)))))

(defn- plain-names [home]
  (concat (named :special-form (list* 'catch 'finally (keys @#'tools/special-forms)))
          (mapped nil (ns-map home))
          (named :namespace (map #(str % "/") (keys (ns-aliases home))))
          (named :namespace (->> (concat (map ns-name (all-ns)) (native/compiled-namespaces))
                                 (remove #(string/starts-with? (str %) "kiln.repl"))))))

(defn completions
  "What could follow the prefix in a namespace: maps of a :candidate, its :type and perhaps its :ns."
  [home prefix]
  (let [[_ qualifier] (re-find #"^([^/]+)/" prefix)]
    (->> (cond qualifier (qualified-names home qualifier)
               (string/starts-with? prefix ".") (named :method (map #(str "." %) (native/member-names nil)))
               :else (plain-names home))
         (filter #(string/starts-with? (:candidate %) prefix))
         distinct
         (sort-by :candidate))))

;;; Looking up

(defn- file-url [path]
  (let [file (io/file path)]
    (some-> (if (.isAbsolute file) file (sources/find-file path)) .toURI str)))

(defn- var-info [v]
  (let [{:keys [ns file] :as metadata} (meta v)]
    (assoc (select-keys metadata [:name :doc :arglists :line :column :macro :added :deprecated])
           :ns (ns-name ns)
           :type (kind-of v)
           :file (when (string? file) (file-url file)))))

(defn- namespace-info [home]
  {:name (ns-name home)
   :ns (ns-name home)
   :doc (:doc (meta home))
   :file (some-> home sources/path-of sources/find-source file-url)
   :line 1})

(defn info
  "What the text means in a namespace, as a map like a var's metadata with a URL as :file. Nil if it
  names no special form, var or namespace."
  [home text]
  (when (re-matches #"/|[^/]+(/.+)?" text)
    (let [name (symbol text)
          meaning (ns-resolve home name)]
      (or (#'tools/special-doc name)
          (when (var? meaning) (var-info meaning))
          (some-> (namespace-named home name) namespace-info)))))
