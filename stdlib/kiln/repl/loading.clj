(ns kiln.repl.loading
  "`require`, `load` and `load-file` as on the JVM: they interpret sources, over the compiled vars."
  (:require [clojure.java.io :as io]
            [clojure.main :as main]
            [clojure.string :as string]
            [kiln.repl.native :as native]
            [kiln.repl.sources :as sources])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io File FileNotFoundException StringReader)))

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
  "Interpreted code leaves no frames in a stack trace, so an exception gets the place of its form."
  [{:keys [line column] :as placed}]
  (try
    (eval-placed placed)
    (catch Exception e
      (throw (if (or (instance? clojure.lang.Compiler$CompilerException e) (:clojure.error/phase (ex-data e)))
               e
               (ex-info (str *file* ":" line ":" column ": " e)
                        #:clojure.error{:phase :execution :source *file* :line line :column column}
                        e))))))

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
  (binding [native/*lenient* (or sources/lenient? (not (sources/own? name)))]
    (load-text (source-text (sources/find-file name)) name)))

(defn- load-path [path]
  (when-let [name (sources/find-source path)]
    (load-source name)
    true))

(defn- load-typed-path [path]
  (let [file (sources/find-typed-path path)]
    (load-text (source-text file) (str file))))

;;; Namespaces

(def ^:private loaded
  "The names of the namespaces that `require` takes as they are."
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

(defn- load-namespace [name]
  (let [path (sources/path-of name)
        source (delay (sources/find-source path))
        is-loaded (and (@loaded name) (find-ns name))
        ;; A library cannot have changed, and is much faster as it was compiled.
        is-due (and *reloaded* (not (@*reloaded* name)) (some-> @source sources/own?))]
    (cond (sources/bundled? name) (native/load-compiled name)
          (and is-loaded (not *reloads*) (not is-due)) true
          @source (do (load-from-source name @source) true)
          *reloads* (throw (new FileNotFoundException
                                (str "Could not locate " path ".clj or " path ".cljc below "
                                     (string/join ", " @sources/roots)))))))

(defn load-compiled-namespaces
  "Loads them all, so that none can run later and undo a redefinition. A failure is reported, and
  leaves the namespace to be loaded from its source. `run` calls a function."
  [run]
  (doseq [name (remove sources/bundled? (native/compiled-namespaces))]
    (mark-loaded name))
  (doseq [name (sort @loaded)]
    (try
      (run #(native/load-compiled name))
      (catch Throwable e
        (swap! loaded disj name)
        (set! *e e)
        (binding [*out* *err*] (println "Could not load" (str name ":")))
        (main/repl-caught e)))))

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
    (let [url #(some-> ^File % .toURI .toURL)]
      (or (url (sources/find-resource name)) (find-embedded name) (url (sources/find-file name))))))

(defn install
  "Gives the process a class path. Programs have none, so the standard library knows nothing of it."
  []
  (native/set-loaders load-namespace load-path)
  (alter-var-root #'native/*lenient* (constantly sources/lenient?))
  (alter-var-root #'require heeding-flags)
  (alter-var-root #'use heeding-flags)
  (alter-var-root #'ns marking-loaded)
  (alter-var-root #'load-file (constantly load-typed-path))
  (alter-var-root #'io/resource preferring-files))
