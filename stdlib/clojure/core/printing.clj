;; Printing to *out* and to strings.
(in-ns 'clojure.core)

;; The runtime gives these vars their roots.
(def ^{:dynamic true :tag java.io.Writer
       :doc "The Writer that printing goes to; at first, standard output."}
  *out*)

(def ^{:dynamic true :tag java.io.Writer
       :doc "A Writer for complaints; at first, standard error."}
  *err*)

(def ^{:dynamic true :doc "Whether prn and println flush *out*. True at first."}
  *flush-on-newline*)

(def ^{:dynamic true :doc "Whether pr quotes strings and characters. True at first."}
  *print-readably*)

(def ^{:dynamic true :doc "Whether pr writes metadata too. False at first."}
  *print-meta*)

(def ^{:dynamic true :doc "Whether pr writes values so that they read back with the same class."}
  *print-dup*)

(def ^{:dynamic true :doc "How many items of a collection print before `...`, or nil for all."}
  *print-length*)

(def ^{:dynamic true :doc "How deep collections print before `#` stands for them, or nil."}
  *print-level*)

(def ^{:dynamic true :doc "Whether a map whose keys share a namespace prints as #:ns{...}."}
  *print-namespace-maps*)

(def ^{:dynamic true :doc "Whether a record keeps its keys when *print-dup* is true."}
  *verbose-defrecords*)

(def print-method
  "The multimethod that writes a value to a Writer, called as (print-method x writer). It
  dispatches on the keyword in x's :type metadata, or else on x's class."
  (kiln.lang.Printer/printMethod #'global-hierarchy))

(def print-dup
  "The multimethod that takes print-method's place while *print-dup* is true. It dispatches on class."
  (kiln.lang.Printer/printDup #'global-hierarchy))

(defn print-simple
  "Writes (str x) to writer, after x's metadata if that is being printed."
  [x ^java.io.Writer writer]
  (kiln.lang.Printer/printMeta x writer)
  (.write writer ^String (str x)))

(defn print-ctor
  "Writes x as a #= call of its constructor. (print-args x writer) writes the arguments."
  [x print-args ^java.io.Writer writer]
  (.write writer ^String (str "#=(" (.getName ^Class (class x)) ". "))
  (print-args x writer)
  (.write writer ")"))

(defn newline
  "Ends the line on *out*."
  []
  (kiln.lang.Printer/newline))

(defn flush
  "Sends on what *out* has buffered."
  []
  (kiln.lang.Printer/flush))

(defn ^:dynamic pr
  "Writes the values to *out*, with spaces between, in a form that the reader can read."
  ([] nil)
  ([x] (kiln.lang.Printer/print x))
  ([x & more] (kiln.lang.Printer/printAll (cons x more))))

(defn prn
  "As pr, and then ends the line."
  [& values]
  (apply pr values)
  (newline)
  (when *flush-on-newline*
    (flush)))

(defn print
  "As pr, but for people: strings and characters appear without quoting."
  [& values]
  (binding [*print-readably* nil]
    (apply pr values)))

(defn println
  "As print, and then ends the line."
  [& values]
  (binding [*print-readably* nil]
    (apply prn values)))

(defn printf
  "Prints what format makes of the pattern and the arguments."
  [pattern & arguments]
  (print (apply format pattern arguments)))

(defmacro with-out-str
  "Runs body and returns, as a string, what it printed to *out*."
  [& body]
  `(let [text# (new java.io.StringWriter)]
     (binding [*out* text#]
       ~@body
       (str text#))))

(defn pr-str
  "What pr would write, as a string."
  {:tag String}
  [& values]
  (with-out-str (apply pr values)))

(defn prn-str
  "What prn would write, as a string."
  {:tag String}
  [& values]
  (with-out-str (apply prn values)))

(defn print-str
  "What print would write, as a string."
  {:tag String}
  [& values]
  (with-out-str (apply print values)))

(defn println-str
  "What println would write, as a string."
  {:tag String}
  [& values]
  (with-out-str (apply println values)))

(defn PrintWriter-on
  "A PrintWriter that gathers text, and passes it to flush-fn at each flush. Closing it flushes, and
  then calls close-fn unless that is nil."
  (^java.io.PrintWriter [flush-fn close-fn] (PrintWriter-on flush-fn close-fn false))
  (^java.io.PrintWriter [flush-fn close-fn autoflush?]
   (let [gathered (new StringBuilder)
         deliver-text (fn []
                        (when-not (.isEmpty gathered)
                          (flush-fn (str gathered))
                          (.setLength gathered 0)))
         sink (proxy [java.io.Writer] []
                (write [units start length]
                  (.append gathered ^chars units (int start) (int length)))
                (flush [] (deliver-text))
                (close []
                  (deliver-text)
                  (when close-fn (close-fn))))]
     (new java.io.PrintWriter (new java.io.BufferedWriter sink) (boolean autoflush?)))))
