;; The entry points of the pretty printer, and what dispatch functions are written with.
(in-ns 'clojure.pprint)

(def ^:dynamic *print-pretty* "Whether write lays its output out." true)
(def ^:dynamic *print-pprint-dispatch* "The function that pretty-prints one object." nil)
(def ^:dynamic *print-right-margin* "The column that lines should stay short of, or nil." 72)
(def ^:dynamic *print-miser-width*
  "A block that starts this near the margin takes its :miser newlines. Nil means never."
  40)
(def ^:dynamic *print-suppress-namespaces* "Whether symbols print without their namespaces." nil)
(def ^:dynamic *print-radix* "Whether integers and ratios print with a mark of their base." nil)
(def ^:dynamic *print-base* "The base in which integers and ratios print." 10)

;; How many logical blocks are open, and how many objects the innermost has written.
(def ^:private ^:dynamic *current-level* 0)
(def ^:private ^:dynamic *current-length* nil)

(defn- put [^String text]
  (.write *out* text))

(defn- digits [n base]
  (.toString (biginteger n) (int base)))

(defn- rational-text
  "An integer or a ratio under *print-base* and *print-radix*. Nil for anything else."
  [x]
  (let [base *print-base*
        mark (when *print-radix* (get {2 "#b" 8 "#o" 16 "#x"} base (str "#" base "r")))]
    (cond
      (ratio? x) (str mark (digits (numerator x) base) "/" (digits (denominator x) base))
      (not (integer? x)) nil
      (= base 10) (str x (when mark "."))
      :else (str mark (digits x base)))))

(defn- call-with-base [f]
  (if (and (= *print-base* 10) (not *print-radix*))
    (f)
    (let [plain pr]
      (binding [pr (fn [& values] (apply plain (map #(or (some-> (rational-text %) symbol) %) values)))]
        (f)))))

(defn get-pretty-writer
  "Writer itself if it is a pretty writer, or else a pretty writer around it, which needs a flush."
  [writer]
  (if (layout-of writer)
    writer
    (pretty-writer writer *print-right-margin* *print-miser-width*)))

(defn- call-with-layout [writer f]
  (binding [*out* (get-pretty-writer writer)]
    (f)
    (drain! (current-layout))
    nil))

(defn- call-with-stream
  "Calls f with a Writer: stream, or *out* if that is true. If it is nil, returns what f wrote."
  [stream f]
  (if stream
    (do (f (if (true? stream) *out* stream)) nil)
    (str (doto (StringWriter.) f))))

(defn write-out
  "Writes object to *out*, which is a pretty writer, from inside a dispatch function. Returns true if
  *print-length* has been reached."
  [object]
  (let [enough? (and *current-length* *print-length* (>= *current-length* *print-length*))]
    (cond
      (not *print-pretty*) (pr object)
      enough? (put "...")
      :else (do (when *current-length* (set! *current-length* (inc *current-length*)))
                (*print-pprint-dispatch* object)))
    enough?))

(def ^:private ^:redef write-option-table
  {:base #'*print-base*, :dispatch #'*print-pprint-dispatch*, :length #'*print-length*, :level #'*print-level*
   :miser-width #'*print-miser-width*, :pretty #'*print-pretty*, :radix #'*print-radix*, :readably #'*print-readably*
   :right-margin #'*print-right-margin*, :suppress-namespaces #'*print-suppress-namespaces*})

(defn write
  "Writes object to :stream, which is a Writer, true for *out* (the default), or nil to return a
  string. The options :base, :dispatch, :length, :level, :miser-width, :pretty, :radix, :readably,
  :right-margin and :suppress-namespaces stand in for the printer's vars."
  [object & kw-args]
  (let [options (apply hash-map kw-args)]
    (with-bindings (into {} (map (fn [[option v]] [v (option options @v)])) write-option-table)
      (call-with-stream (:stream options true)
                        (fn [writer]
                          (if *print-pretty*
                            (call-with-layout writer (fn [] (call-with-base #(write-out object))))
                            (binding [*out* writer] (call-with-base #(pr object)))))))))

(defn pprint
  "Pretty-prints object and a newline to writer, by default *out*."
  ([object] (pprint object *out*))
  ([object writer]
   (call-with-layout writer
                     (fn []
                       (binding [*print-pretty* true]
                         (call-with-base #(write-out object)))
                       (prn)))))

(defmacro pp
  "Pretty-prints the REPL's last result."
  []
  `(pprint *1))

(defn set-pprint-dispatch
  "Makes function the root value of *print-pprint-dispatch*."
  [function]
  (alter-var-root #'*print-pprint-dispatch* (constantly function))
  nil)

(defmacro with-pprint-dispatch
  "Runs body with function as *print-pprint-dispatch*."
  [function & body]
  `(binding [*print-pprint-dispatch* ~function] ~@body))

(defn- call-in-block [prefix line-prefix suffix f]
  (if (and *print-level* (>= *current-level* *print-level*))
    (put "#")
    (let [layout (current-layout)
          outer (:block @layout)]
      (binding [*current-level* (inc *current-level*), *current-length* 0]
        (vswap! layout assoc :block (new-block outer line-prefix))
        (add-token! layout :open prefix nil)
        (f)
        (add-token! layout :close suffix nil)
        (vswap! layout assoc :block outer)
        nil))))

(defmacro pprint-logical-block
  "Runs body as a group whose newlines are decided together. The options, which come first, are the
  strings :prefix, :per-line-prefix and :suffix."
  {:arglists '[[options* body]]}
  [& forms]
  (loop [options {}, [option value & more :as body] forms]
    (if (#{:prefix :per-line-prefix :suffix} option)
      (recur (assoc options option value) more)
      `(#'call-in-block ~@(map options [:prefix :per-line-prefix :suffix]) (fn [] (do ~@body))))))

(defn- check-choice [choice choices]
  (when-not (choices choice)
    (throw (IllegalArgumentException. (str "Bad argument: " choice ". It must be one of " choices)))))

(defn pprint-newline
  "Marks a place where the line may break. Kind is :linear (if the block does not fit), :fill (if the
  next item does not), :miser (as :linear, but only near the margin) or :mandatory."
  [kind]
  (check-choice kind #{:linear :miser :fill :mandatory})
  (add-token! (current-layout) :newline kind nil)
  nil)

(defn pprint-indent
  "Indents the block's later lines by n from its start (:block) or from here (:current)."
  [relative-to n]
  (check-choice relative-to #{:block :current})
  (add-token! (current-layout) relative-to n nil)
  nil)

(defn pprint-tab
  "Throws UnsupportedOperationException, as it does on the JVM."
  [kind colnum colinc]
  (check-choice kind #{:line :section :line-relative :section-relative})
  (throw (UnsupportedOperationException. "pprint-tab is not implemented")))

(defmacro print-length-loop
  "A loop that writes ... in place of the round after *print-length* of them."
  [bindings & body]
  `(let [rounds# (volatile! 0)]
     (loop ~bindings
       (if (and *print-length* (> (vswap! rounds# inc) *print-length*))
         (.write *out* "...")
         (do ~@body)))))

(defn fresh-line
  "Starts a new line, unless *out* is a pretty writer at the start of one."
  []
  (when-not (some-> (layout-of *out*) deref :column zero?)
    (prn)))

(defn- pad-left [text width padding]
  (str (repeated (- width (count text)) padding) text))

(defn print-table
  "Prints maps as the rows of a table. Its columns are ks, by default the keys of the first row."
  ([rows] (print-table (keys (first rows)) rows))
  ([ks rows]
   (when (seq rows)
     (let [lines (cons (map str ks) (map (fn [row] (map #(str (get row %)) ks)) rows))
           widths (reduce #(mapv max %1 (map count %2)) (repeat 0) lines)
           print-line (fn [cells gap bar]
                        (println (str "|" gap
                                      (string/join (str gap bar gap)
                                                   (map #(pad-left %1 %2 gap) cells widths))
                                      gap "|")))]
       (println)
       (print-line (first lines) " " "|")
       (print-line (repeat "") "-" "+")
       (run! #(print-line % " " "|") (rest lines))))))
