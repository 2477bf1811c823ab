(ns kiln.repl.loading
  "`require`, `load` and `load-file` as on the JVM: they interpret sources, over the compiled vars."
  (:require [clojure.java.io :as io]
            [clojure.main :as main]
            [clojure.string :as string]
            [kiln.repl.class-path :as class-path]
            [kiln.repl.native :as native]
            [kiln.repl.sources :as sources])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io FileNotFoundException StringReader)))

;;; Evaluating text

(defn text-reader
  "A reader of source text that begins at this place in its file."
  [text line column]
  (let [indent (string/join (repeat (dec column) " "))]
    (doto (new LineNumberingPushbackReader (new StringReader (str indent text)))
      (.setLineNumber line))))

(defn read-placed
  "The next :form with its :line and :column, or nil at the end."
  [^LineNumberingPushbackReader reader allows-conditionals]
  (try
    (while (= :line-start (main/skip-whitespace reader)))
    (let [place {:line (.getLineNumber reader) :column (.getColumnNumber reader)}
          form (read (cond-> {:eof reader} allows-conditionals (assoc :read-cond :allow)) reader)]
      (when-not (identical? form reader)
        (assoc place :form form)))
    (catch Throwable e
      (throw (#'main/read-error reader e)))))

(defn eval-placed
  "Evaluates what read-placed gave. Only a list has a place of its own, so it goes inside one."
  [{:keys [form] :as placed}]
  (eval (with-meta (list 'do form) (dissoc placed :form))))

(defn- eval-in-file
  "An exception gets the place of the top-level form, unless it has one."
  [{:keys [line column] :as placed}]
  (try
    (eval-placed placed)
    (catch Throwable e
      (if (or (instance? clojure.lang.Compiler$CompilerException e) (:clojure.error/phase (ex-data e)))
        (throw e)
        (kiln.lang.Macros/failToLoad e line column)))))

(defn load-text
  "Evaluates each form in the text of the file with this name, and returns the value of the last."
  [text name]
  (let [reader (text-reader text 1 1)]
    (binding [*file* name
              *ns* *ns*
              *read-eval* true
              *data-readers* *data-readers*
              *unchecked-math* *unchecked-math*
              *warn-on-reflection* *warn-on-reflection*]
      (loop [value nil]
        (if-let [placed (read-placed reader (string/ends-with? name ".cljc"))]
          (recur (eval-in-file placed))
          value)))))

(defn- source-text
  "Decodes a file as a build does."
  [file]
  (with-open [in (io/input-stream file)]
    (kiln.lang.Forms/decodeSource (str file) (.readAllBytes in))))

(defn- load-source [name]
  (binding [native/*lenient* (or (.getRawRoot #'native/*lenient*) (not (sources/own? name)))]
    (load-text (source-text (sources/find-file name)) name)))

(defn- load-path [path]
  (when-let [name (sources/find-source path)]
    (load-source name)
    true))

(defn- load-typed-path [path]
  (let [file (sources/find-typed-path path)]
    (load-text (source-text file) (.getAbsolutePath file))))

;;; Namespaces

(def ^:private loaded
  "The names of the namespaces that `require` takes as they are."
  (atom #{}))

(def ^:private tried-compiled
  "The names whose compiled code has had its turn. From then on, loading one means its source."
  (atom #{}))

(def ^:private ^:dynamic *reloads* "Whether the innermost `require` has :reload." false)
(def ^:private ^:dynamic *reloaded* "Within a :reload-all, an atom of the names that it has met." nil)
(def ^:private ^:dynamic *pending* "The names of the namespaces that are being loaded." [])

(defn mark-loaded
  "What an `ns` form does last."
  [name]
  (swap! loaded conj name)
  nil)

(defn- load-from-source [name source]
  (when (some #{name} *pending*)
    (throw (new Exception (str "Cyclic load dependency: "
                               (string/join " -> " (conj (vec (drop-while #(not= name %) *pending*)) name))))))
  (let [existed (find-ns name)
        was-loaded (and existed (@loaded name))]
    (some-> *reloaded* (swap! conj name))
    (swap! loaded disj name)
    (try
      (binding [*pending* (conj *pending* name), *reloads* false]
        (load-source source))
      (when-not (find-ns name)
        (throw (new Exception (str source " does not define the namespace " name))))
      (mark-loaded name)
      (catch Throwable e
        ;; After a first load, the next `require` must try again and not settle for half of it.
        (swap! loaded (if was-loaded conj disj) name)
        (when-not existed (remove-ns name))
        (throw e)))))

(defn- load-compiled
  "False if there is no such namespace. After a failure, it is left to be loaded from its source."
  [name]
  (let [exists (try (native/load-compiled name) (finally (swap! tried-compiled conj name)))]
    (when exists (mark-loaded name))
    exists))

(defn- load-namespace [name]
  (let [path (sources/path-of name)
        source (delay (sources/find-source path))
        is-loaded (and (@loaded name) (find-ns name))
        ;; A library cannot have changed, and is much faster as it was compiled.
        is-due (and *reloaded* (not (@*reloaded* name)) (some-> @source sources/own?))]
    (cond (sources/bundled? name) (native/load-compiled name)
          (and is-loaded (not *reloads*) (not is-due)) true
          (and (not (@tried-compiled name)) (not (and (or *reloads* is-due) (find-ns name))) (load-compiled name)) true
          @source (do (load-from-source name @source) true)
          *reloads* (throw (new FileNotFoundException
                                (str "Could not locate " path ".clj or " path ".cljc below "
                                     (string/join ", " (sources/class-path))))))))

(defn load-compiled-namespaces
  "Loads them all, so that none can run later and undo a redefinition. It reports a failure, and goes
  on. `run` calls a function."
  [run]
  (doseq [name (sort (remove sources/bundled? (native/compiled-namespaces)))]
    (try
      (run #(load-compiled name))
      (catch Throwable e
        (set! *e e)
        (binding [*out* *err*] (println "Could not load" (str name ":")))
        (main/repl-caught e)))))

;;; Starting

(defn- data-readers-in [file]
  (let [readers (read-string {:read-cond :allow} (source-text file))]
    (when-not (and (map? readers) (every? symbol? (keys readers)) (every? qualified-symbol? (vals readers)))
      (throw (new IllegalArgumentException (str file " must hold a map from tags to the names of functions"))))
    (update-vals readers #(intern (create-ns (symbol (namespace %))) (symbol (name %))))))

(defn load-start-up-files
  "Heeds the data_readers.clj files and the user.clj of the class path."
  []
  (doseq [file (mapcat class-path/find-in-roots ["data_readers.clj" "data_readers.cljc"])
          :let [readers (data-readers-in file)]]
    (alter-var-root #'*data-readers* merge readers)
    (set! *data-readers* (merge *data-readers* readers)))
  (when (and (seq (class-path/find-in-roots "user.clj")) (not-any? #{'user} (native/compiled-namespaces)))
    (load-source "user.clj")))

(defn become-lenient
  "From now on, evaluates as in a `lenient` target."
  []
  (alter-var-root #'native/*lenient* (constantly true)))

;;; Changing the standard library

(defn- heeding-flags [require]
  (fn [& arguments]
    (let [reloads-all (some #{:reload-all} arguments)]
      (binding [*reloads* (boolean (or reloads-all (some #{:reload} arguments)))
                *reloaded* (or *reloaded* (when reloads-all (atom #{})))]
        (apply require arguments)))))

(defn- marking-loaded [expand-ns]
  (fn [form environment name & clauses]
    `(do ~(apply expand-ns form environment name clauses)
         (mark-loaded '~name))))

(defn- preferring-files [find-embedded]
  (fn [name & _]
    (let [url #(some-> % io/as-url)]
      (or (url (sources/find-resource name)) (find-embedded name) (url (sources/find-file name))))))

(defn install
  "Gives the process a class path. Programs have none, so the standard library knows nothing of it."
  []
  (native/set-loaders load-namespace load-path)
  (alter-var-root #'require heeding-flags)
  (alter-var-root #'use heeding-flags)
  (alter-var-root #'ns marking-loaded)
  (alter-var-root #'load-file (constantly load-typed-path))
  (alter-var-root #'main/open-resource (constantly #(some-> (#'io/resource %) io/input-stream)))
  (alter-var-root #'io/resource preferring-files))
