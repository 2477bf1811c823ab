;; The pretty writer: a Writer that decides which conditional newlines to take.
;;
;; Text goes straight out until the first conditional newline. From then on it waits in a queue of
;; tokens, and whenever the queue outgrows the line, the oldest newline in it is decided.
(in-ns 'clojure.pprint)

;; A logical block, like the layout itself, is a volatile map. Its keys are :parent, :line-prefix,
;; :start and :indent (columns), :broken? (it has taken a newline) and :broken-inside? (a block
;; inside it has taken one since).
;;
;; A token's kind is :text, :open, :close, :block or :current (an indentation), or :newline. Its
;; value is the text, the offset or the style of newline. Blanks are the white space after the text,
;; which a newline swallows. From and to are places in an endless line.
(deftype Token [kind value blanks block ^long from ^long to])

(defn- repeated ^String [n piece]
  (.repeat (str piece) (int (max n 0))))

(defn- emit! [layout ^String text]
  (when text
    (let [line-end (.lastIndexOf text "\n")
          origin (if (neg? line-end) (:column @layout) (- -1 line-end))]
      (vswap! layout assoc :column (+ origin (.length text)))
      (.write ^Writer (:target @layout) text))))

(defn- emit-blanks! [layout]
  (when-let [blanks (:blanks @layout)]
    (emit! layout blanks)
    (vswap! layout assoc :blanks nil)))

(defn- break-line! [layout block]
  (let [{:keys [line-prefix indent parent]} @block]
    (vswap! layout assoc :blanks nil)
    (emit! layout (str "\n" line-prefix (repeated (- indent (count line-prefix)) " ")))
    (vswap! block assoc :broken? true :broken-inside? false)
    (loop [outer parent]
      (when outer
        (recur (:parent (vswap! outer assoc :broken? true :broken-inside? true)))))))

(defn- emit-token! [layout ^Token token]
  (let [kind (.-kind token), value (.-value token), block (.-block token)]
    (if (and (= kind :newline) (or (= value :mandatory) (and (not= value :fill) (:broken? @block))))
      (break-line! layout block)
      (emit-blanks! layout))
    (case kind
      (:text :close) (emit! layout value)
      :open (do (emit! layout value)
                (vswap! block assoc :start (:column @layout) :indent (:column @layout)))
      :block (vswap! block assoc :indent (+ value (:start @block)))
      :current (vswap! block assoc :indent (+ value (:column @layout)))
      nil)
    (vswap! layout assoc :blanks (.-blanks token))))

(defn- emit-tokens! [layout tokens]
  (run! #(emit-token! layout %) tokens))

(defn- fits? [layout tokens]
  (let [{:keys [margin column]} @layout
        width (if (empty? tokens) 0 (- (.-to ^Token (peek tokens)) (.-from ^Token (nth tokens 0))))]
    (or (nil? margin) (< (+ column width) margin))))

(defn- next-newline
  "The index of the first newline from start on whose block satisfies wanted?, or of the end."
  [tokens start wanted?]
  (loop [index (long start)]
    (let [^Token token (nth tokens index nil)]
      (if (or (nil? token) (and (= :newline (.-kind token)) (wanted? (.-block token))))
        index
        (recur (inc index))))))

(defn- within? [block outer]
  (and block (or (identical? block outer) (recur (:parent @block) outer))))

(defn- takes-newline?
  "Decides a newline. Its section runs to the next newline of an outer block, and its item to the next
  one of its own block too."
  [layout style block section item]
  (let [{:keys [margin miser-width]} @layout
        crowded? (or (:broken? @block) (not (fits? layout section)))
        miserly? (and crowded? margin miser-width (>= (:start @block) (- margin miser-width)))]
    (case style
      :linear crowded?
      :miser miserly?
      :fill (or (:broken-inside? @block) (not (fits? layout item)) miserly?)
      :mandatory true)))

(defn- advance!
  "Writes tokens up to the first newline and decides it, and then those of its section while the rest
  is too long. Returns the tokens that still wait."
  [layout tokens]
  (let [at (next-newline tokens 0 any?)]
    (emit-tokens! layout (subvec tokens 0 at))
    (if-let [^Token token (nth tokens at nil)]
      (let [block (.-block token)
            after (inc at)
            section-end (next-newline tokens after #(within? (:parent @block) %))
            section (subvec tokens after section-end)
            item (subvec tokens after (next-newline tokens after #(within? block %)))
            taken? (takes-newline? layout (.-value token) block section item)
            waiting (subvec tokens (if taken? after at))]
        (when taken?
          (break-line! layout block))
        (if (fits? layout waiting)
          waiting
          (let [left (advance! layout section)]
            (if (< (count left) (count section))
              (subvec tokens (- section-end (count left)))
              (do (emit-tokens! layout section)
                  (subvec tokens section-end))))))
      [])))

(defn- make-room! [layout tokens]
  (if (or (empty? tokens) (fits? layout tokens))
    (vswap! layout assoc :queue tokens)
    ;; The copy lets go of the tokens that have been written.
    (recur layout (into [] (advance! layout tokens)))))

(defn- add-token! [layout kind value blanks]
  (let [{:keys [queue block position]} @layout
        end (+ position (if (string? value) (count value) 0) (count blanks))
        token (Token. kind value blanks block position end)]
    (vswap! layout assoc :position end)
    (if (or queue (= kind :newline))
      (make-room! layout (conj (or queue []) token))
      (emit-token! layout token))))

(defn- drain! [layout]
  (emit-tokens! layout (:queue @layout))
  (vswap! layout update :queue #(when % []))
  (emit-blanks! layout))

(defn- add-text! [layout ^String text]
  (let [first-end (.indexOf text "\n")
        last-start (inc (.lastIndexOf text "\n"))
        line (subs text last-start)
        solid (string/trimr line)]
    (when-not (neg? first-end)
      (add-token! layout :text (subs text 0 first-end) nil)
      (drain! layout)
      (emit! layout (subs text first-end last-start)))
    (add-token! layout :text solid (not-empty (subs line (count solid))))))

(defn- new-block [parent line-prefix]
  (volatile! {:parent parent :line-prefix line-prefix :start 0 :indent 0
              :broken? false :broken-inside? false}))

(defn- pretty-writer [^Writer target margin miser-width]
  (let [layout (volatile! {:target target :margin margin :miser-width miser-width :column 0
                           :position 0 :blanks nil :queue nil :block (new-block nil nil)})
        as-text #(if (string? %) % (String. ^chars %))]
    (proxy [Writer clojure.lang.IDeref] []
      (deref [] {::layout layout})
      (write
        ([x] (if (number? x)
               (add-token! layout :text (str (char x)) nil)
               (add-text! layout (as-text x))))
        ([x start length] (add-text! layout (subs (as-text x) start (+ start length)))))
      (flush [] (drain! layout) (.flush target))
      (close [] (.flush ^Writer this)))))

(defn- layout-of
  "The layout of a pretty writer, or nil for any other Writer."
  [writer]
  (when (instance? clojure.lang.IDeref writer)
    (::layout @writer)))

(defn- current-layout []
  (or (layout-of *out*)
      (throw (ClassCastException. "*out* is not a pretty writer: see get-pretty-writer"))))
