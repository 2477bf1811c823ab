;; Reading forms, lines and files.
(in-ns 'clojure.core)

;; The runtime gives these vars their roots.
(def ^{:dynamic true :doc "The Reader that read and read-line use; at first, standard input."}
  *in*)

(def ^{:dynamic true
       :doc "Whether the reader may run code, for #= and record literals. :unknown forbids reading
  altogether. Use clojure.edn for data that you do not trust."}
  *read-eval*)

(def ^{:dynamic true :doc "A map from tags to the functions that make the value of `#tag form`."}
  *data-readers*)

(def ^{:dynamic true :doc "Nil, or a function of a tag and a form, for tags that have no reader."}
  *default-data-reader-fn*)

(def ^{:dynamic true :doc "While this is true, `#tag form` is read as a tagged literal."}
  *suppress-read*)

(def ^:dynamic *reader-resolver*
  "Bound to a clojure.lang.LispReader$Resolver, it takes the place of *ns* for syntax-quotes and ::keywords."
  nil)

(defn- read-inst [text]
  (kiln.lang.Instants/readBare text))

(defn- read-uuid [text]
  (if (string? text)
    (java.util.UUID/fromString text)
    (throw (new IllegalArgumentException "#uuid needs a string"))))

(def default-data-readers
  "The readers of the built-in tags, #inst and #uuid."
  {'inst #'read-inst, 'uuid #'read-uuid})

(defn read
  "Reads the next form from a PushbackReader, by default *in*. The options are :eof, a value to
  return at the end and not throw, :read-cond, which is :allow or :preserve, and :features, a set."
  ([] (read *in*))
  ([stream] (read nil stream))
  ([options stream] (kiln.lang.Forms/read options stream))
  ([stream eof-error? eof-value] (read (when-not eof-error? {:eof eof-value}) stream))
  ([stream eof-error? eof-value recursive?] (read stream eof-error? eof-value)))

(defn read-string
  "Reads the first form of text, with the options of read. It can run code: see *read-eval*."
  ([text] (kiln.lang.Forms/readString nil text))
  ([options text] (kiln.lang.Forms/readString options text)))

(defn read+string
  "As read, from a LineNumberingPushbackReader, but returns the form and its trimmed text."
  ([] (read+string *in*))
  ([stream] (read+string nil stream))
  ([options ^clojure.lang.LineNumberingPushbackReader stream]
   (.captureString stream)
   (try
     [(read options stream) (.trim (.getString stream))]
     (finally (.getString stream))))
  ([stream eof-error? eof-value] (read+string (when-not eof-error? {:eof eof-value}) stream))
  ([stream eof-error? eof-value recursive?] (read+string stream eof-error? eof-value)))

(defn read-line
  "The next line of *in*, or nil at its end."
  []
  (let [in *in*]
    (if (instance? java.io.BufferedReader in)
      (.readLine ^java.io.BufferedReader in)
      (.readLine ^clojure.lang.LineNumberingPushbackReader in))))

(defn line-seq
  "The lines of a BufferedReader. The first is read at once, and the others when they are needed."
  [^java.io.BufferedReader reader]
  (let [line (.readLine reader)]
    (when line
      (cons line (lazy-seq (line-seq reader))))))

(defmacro with-in-str
  "Runs body with *in* reading from text."
  [text & body]
  `(with-open [in# (new clojure.lang.LineNumberingPushbackReader (new java.io.StringReader ~text))]
     (binding [*in* in#]
       ~@body)))

(defn tagged-literal
  "The uninterpreted form of `#tag form`. It answers to :tag and :form."
  [^clojure.lang.Symbol tag form]
  (clojure.lang.TaggedLiteral/create tag form))

(defn tagged-literal?
  "Whether x is a tagged literal."
  [x]
  (instance? clojure.lang.TaggedLiteral x))

(defn reader-conditional
  "The uninterpreted form of a reader conditional. It answers to :form and :splicing?."
  [form splicing?]
  (clojure.lang.ReaderConditional/create form (boolean splicing?)))

(defn reader-conditional?
  "Whether x is a reader conditional."
  [x]
  (instance? clojure.lang.ReaderConditional x))

(defprotocol Inst
  "Points in time."
  (inst-ms* [inst] "What inst-ms returns."))

(extend java.util.Date Inst {:inst-ms* (fn [^java.util.Date date] (.getTime date))})
(extend java.time.Instant Inst {:inst-ms* (fn [^java.time.Instant instant] (.toEpochMilli instant))})

(defn inst?
  "Whether x is an instant, such as #inst reads."
  [x]
  (satisfies? Inst x))

(defn inst-ms
  "The milliseconds from the start of 1970, UTC, to an instant."
  [inst]
  (inst-ms* inst))

(defn uri?
  "Whether x is a java.net.URI."
  [x]
  (instance? java.net.URI x))

(def ^:private ^:dynamic *text-streams*
  "Once clojure.java.io is loaded, its :reader and :writer functions, which programs can extend."
  nil)

(defn- open-reader ^java.io.Reader [source options]
  (if *text-streams*
    ((:reader *text-streams*) source options)
    (kiln.lang.Streams/reader source (:encoding options))))

(defn- open-writer ^java.io.Writer [target options]
  (if *text-streams*
    ((:writer *text-streams*) target options)
    (kiln.lang.Streams/writer target (:encoding options) (boolean (:append options)))))

(defn slurp
  "All the text of source: a path, a File, a URL, a stream or an array. The option is :encoding."
  {:tag String}
  [source & options]
  (let [options (if (string? (first options)) {:encoding (first options)} (apply hash-map options))]
    (with-open [reader (open-reader source options)]
      (.readAllAsString reader))))

(defn spit
  "Writes (str content) to target, a path, a File or a stream, and closes it. The options are
  :append and :encoding."
  [target content & options]
  (with-open [writer (open-writer target (apply hash-map options))]
    (.write writer ^String (str content))))

(defn file-seq
  "The File and everything under it, lazily, each directory before its contents."
  [file]
  (tree-seq (fn [^java.io.File each] (.isDirectory each))
            (fn [^java.io.File directory] (seq (.listFiles directory)))
            file))
