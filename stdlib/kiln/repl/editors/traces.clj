(ns kiln.repl.editors.traces
  "Describing an exception and its causes to an editor."
  (:require [clojure.main :as main]
            [clojure.pprint :as pprint]
            [clojure.string :as string]
            [kiln.repl.requests :refer [reply]]
            [kiln.repl.sources :as sources]
            [kiln.repl.symbols :as symbols]))

(defn- source-of
  "The name or path of the file in which a frame is. The frame has only the last part of it."
  [^StackTraceElement frame home v]
  (let [interned (some-> home find-ns ns-interns vals)]
    (->> (lazy-cat [(:file (meta v)) (sources/find-source (sources/path-of home))] (map (comp :file meta) interned))
         (filter #(and (string? %) (string/ends-with? (str "/" %) (str "/" (.getFileName frame)))))
         first)))

(defn- clojure-frame [^StackTraceElement frame]
  (let [[home & names] (string/split (main/demunge (.getClassName frame)) #"/")
        names (map #(string/replace % #"--\d+$" "") names)
        v (when (first names) (some-> (find-ns (symbol home)) ns-interns (get (symbol (first names)))))
        source (source-of frame (symbol home) v)]
    {:type :clj
     :ns home
     :fn (when names (not-empty (string/join "/" names)))
     :var (some-> v symbol)
     :file-url (some-> source symbols/file-url)
     :flags (cond-> [:clj]
              (re-find #"^(kiln\.repl|clojure\.main)" home) (conj :tooling)
              (and source (not (sources/bundled? home)) (or (string/starts-with? source "/") (sources/own? source)))
              (conj :project)
              (#{"NO_SOURCE_FILE" "NO_SOURCE_PATH"} (.getFileName frame)) (conj :repl))}))

(defn- describe-frame [^StackTraceElement frame]
  (merge {:name (str (.getClassName frame) "/" (.getMethodName frame))
          :class (.getClassName frame)
          :method (.getMethodName frame)
          :file (or (.getFileName frame) "")
          :line (.getLineNumber frame)}
         (if (string/ends-with? (str (.getFileName frame)) ".java")
           {:type :java :flags [:java]}
           (clojure-frame frame))))

(def ^:private most-items 50)
(def ^:private most-levels 10)

(defn- data-text
  "Data may be endless, or fail to print."
  [data]
  (try
    (binding [*print-length* (or *print-length* most-items), *print-level* (or *print-level* most-levels)]
      (string/trimr (with-out-str (pprint/pprint data))))
    (catch Exception e (str "The data cannot be printed: " e))))

(defn- describe-cause [^Throwable e]
  (let [{:clojure.error/keys [phase source line column] :as data} (ex-data e)
        own-data (when data (into {} (remove #(and (keyword? (key %)) (= "clojure.error" (namespace (key %))))) data))]
    (merge {:class (.getName (class e))
            :message (or (ex-message e) "")
            :stacktrace (map describe-frame (.getStackTrace e))
            :data (some-> (not-empty own-data) data-text)
            :phase phase}
           (when (or phase (instance? clojure.lang.Compiler$CompilerException e))
             (let [path (or source "NO_SOURCE_PATH")]
               {:path path :file (or (symbols/file-url path) path) :line (or line 1) :column (or column 1)})))))

(defn describe-causes
  "A map for the exception, and for each of its causes."
  [e]
  (map describe-cause (take most-items (take-while some? (iterate ex-cause e)))))

(defn send-causes
  "Sends a response for the exception and for each of its causes, or says that there is none."
  [request e]
  (if (instance? Throwable e)
    (run! #(reply request %) (describe-causes e))
    (reply request {:status [:no-error]})))

(defn- analyze-last [request _job]
  (send-causes request *e))

(def session-operations
  {"analyze-last-stacktrace" analyze-last
   "stacktrace" analyze-last})
