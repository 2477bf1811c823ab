(ns kiln.repl.symbols
  "Completing a name, and saying what one means."
  (:require [clojure.java.io :as io]
            [clojure.repl :as tools]
            [clojure.string :as string]
            [kiln.repl.keywords :as keywords]
            [kiln.repl.native :as native]
            [kiln.repl.sources :as sources])
  (:import (java.io File)
           (java.nio.file Files)
           (java.nio.file.attribute FileAttribute)))

(defn kind-of
  "The word for what a var or a class is."
  [meaning]
  (cond (class? meaning) :class
        (:macro (meta meaning)) :macro
        (or (:arglists (meta meaning)) (fn? @meaning) (instance? clojure.lang.MultiFn @meaning)) :function
        :else :var))

(defn- namespace-named [home name]
  (or (get (ns-aliases home) name) (find-ns name)))

(defn- internal?
  "Whether a name is that of a namespace of the REPL itself, or of one that holds the JDK's classes."
  [name]
  (and (re-find #"^(javax?|com|org|clojure\.lang|kiln\.repl)(\.|$)" (str name)) (sources/bundled? name)))

(defn visible-namespaces
  "Those that are loaded, and of interest to a user."
  []
  (remove internal? (all-ns)))

;;; Completion

(def ^:private public-classes
  "A delay of their names. A class whose package is an internal namespace only serves another."
  (delay (remove #(or (string/starts-with? % "kiln.") (internal? (re-find #".*(?=\.)|$" %)))
                 (native/class-names))))

(defn- class-names
  "Those of the public classes, and of the types that have been defined since."
  []
  (concat @public-classes
          (for [home (visible-namespaces), meaning (vals (ns-imports home))] (.getName ^Class meaning))))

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

(defn- plain-names [home prefix]
  (concat (named :special-form (list* 'catch 'finally (keys @#'tools/special-forms)))
          (mapped nil (ns-map home))
          (named :namespace (map #(str % "/") (keys (ns-aliases home))))
          (named :namespace (->> (concat (map ns-name (all-ns)) (native/compiled-namespaces))
                                 (remove internal?)))
          ;; Before the first dot, they would drown the rest.
          (when (string/includes? prefix ".") (named :class (class-names)))))

(defn completions
  "What could follow the prefix in a namespace: maps of a :candidate, its :type and perhaps its :ns."
  [home prefix]
  (let [[_ qualifier] (re-find #"^([^/]+)/" prefix)]
    (->> (cond (string/starts-with? prefix ":") (named :keyword (keywords/spellings home (visible-namespaces)))
               qualifier (qualified-names home qualifier)
               (string/starts-with? prefix ".") (named :method (map #(str "." %) (native/member-names nil)))
               :else (plain-names home prefix))
         (filter #(string/starts-with? (:candidate %) prefix))
         distinct
         (sort-by :candidate))))

;;; Looking up

(def ^:private copies
  "A delay of a folder for the sources that the executable holds, which no editor can open there."
  (delay (doto (.toFile (Files/createTempDirectory "kiln-sources" (make-array FileAttribute 0))) .deleteOnExit)))

(defn- copy-of-embedded [name]
  (when-let [text (kiln.lang.Resources/text name)]
    (let [^File copy (io/file @copies (string/replace name \/ \.))]
      (when (.createNewFile copy)
        (doto copy .deleteOnExit (spit text) .setReadOnly))
      copy)))

(defn find-place
  "The File, or the URL of a jar's entry, for the :file of a var. Nil if there is none."
  [path]
  (let [file (io/file path)]
    (if (.isAbsolute file) file (or (sources/find-file path) (copy-of-embedded path)))))

(defn file-url
  "The same as the text of a URL, which an editor can open."
  [path]
  (some-> (find-place path) io/as-url str))

(defn source-of
  "The name or the path of a namespace's file, which for one that was loaded by its path only its vars know."
  [name]
  (or (sources/find-source (sources/path-of name))
      (->> (some-> name find-ns ns-interns vals)
           (map (comp :file meta))
           (filter #(and (string? %) (find-place %)))
           first)))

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
   :file (some-> home ns-name source-of file-url)
   :line 1})

(defn- class-info
  "A record or a type is defined where its constructor function is."
  [^Class type]
  (let [[_ package simple-name] (re-matches #"(.*)\.(.*)" (.getName type))
        home (when package (find-ns (symbol (string/replace package \_ \-))))
        constructor (some-> home ns-interns (get (symbol (str "->" simple-name))))]
    (merge {:class (.getName type) :name (or simple-name (.getName type))}
           (some-> constructor var-info (select-keys [:file :line :column])))))

(defn info
  "What the text means in a namespace, as a map like a var's metadata with a URL as :file. Nil if it
  names no special form, var, class or namespace."
  [home text]
  (when (re-matches #"/|[^/]+(/.+)?" text)
    (let [name (symbol text)
          meaning (ns-resolve home name)]
      (or (#'tools/special-doc name)
          (when (var? meaning) (var-info meaning))
          (when (class? meaning) (class-info meaning))
          (some-> (namespace-named home name) namespace-info)))))
