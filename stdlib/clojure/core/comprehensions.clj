;; for and doseq. Each writes its body once, so nesting them does not multiply code.
(in-ns 'clojure.core)

(defn- comprehension-levels
  "A vector of [binding-form collection modifiers], the outermost first. Modifiers is a list of
  [keyword form], the last first."
  [macro bindings]
  (check-binding-pairs macro bindings)
  (loop [levels [], remaining (seq bindings)]
    (if-let [[target form & more] remaining]
      (cond (not (keyword? target))
            (recur (conj levels [target form ()]) more)

            (and (seq levels) (contains? #{:let :when :while} target))
            (let [[pattern coll modifiers] (peek levels)]
              (recur (conj (pop levels) [pattern coll (conj modifiers [target form])]) more))

            :else
            (reject-form (str macro " allows only :let, :when and :while after a binding, not")
                         target))
      levels)))

(defn- apply-modifiers
  "Wraps body so that it gives skip when a :when fails, and stop when a :while fails."
  [modifiers body skip stop]
  (reduce (fn [inner [modifier form]]
            (cond (= :let modifier) (list `let form inner)
                  (= :when modifier) (list 'if form inner skip)
                  :else (list 'if form inner stop)))
          body
          modifiers))

(defn- doseq-level [body [pattern coll modifiers]]
  `(let [walk# (kiln.lang.Walk/start ~coll)]
     (loop [index# 0]
       (when (kiln.lang.Walk/has walk# index#)
         (let [~pattern (kiln.lang.Walk/item walk# index#)]
           (when ~(apply-modifiers modifiers (list 'do body true) true false)
             (recur (unchecked-inc index#))))))))

(defmacro doseq
  "Evaluates body for its effects, with the bindings and modifiers of for. Gives nil."
  [seq-exprs & body]
  (let [[modifier form & others] (when (vector? seq-exprs) seq-exprs)]
    (if (contains? #{:let :when :while} modifier)
      (apply-modifiers [[modifier form]] `(doseq ~(vec others) ~@body) nil nil)
      (reduce doseq-level (cons 'do body) (reverse (comprehension-levels "doseq" seq-exprs))))))

(defn -for-items
  "The innermost level of a for: like map, but f may return ::skip or ::stop."
  ^{:kiln/stage "forItems"} [f ^:kiln/walked-once coll]
  (lazy-seq-over coll
   (loop [coll coll]
     (when-let [cell (kiln.lang.Seqs/open coll)]
       (if (kiln.lang.Seqs/isChunked cell)
         (let [results (kiln.lang.Seqs/copyChunk cell)]
           (loop [index 0, kept 0]
             (if (< index (kiln.lang.Seqs/size results))
               (let [result (f (kiln.lang.Seqs/item results index))]
                 (cond (identical? ::stop result) (kiln.lang.Seqs/consCopy results kept nil)
                       (identical? ::skip result) (recur (unchecked-inc index) kept)
                       :else (recur (unchecked-inc index) (keep-item result))))
               (kiln.lang.Seqs/consCopy results kept (-for-items f (kiln.lang.Seqs/restAfterChunk cell))))))
         (let [result (f (first cell))]
           (cond (identical? ::stop result) nil
                 (identical? ::skip result) (recur (rest cell))
                 :else (cons result (-for-items f (rest cell))))))))))

(defn- groups-after
  "The items of group, and then those that -for-groups gives for coll."
  [group f coll]
  (lazy-seq
   (loop [group group, coll coll]
     (if-let [items (kiln.lang.Seqs/open group)]
       (cons-front items (groups-after left f coll))
       (when-let [cell (seq coll)]
         (let [group (f (first cell))]
           (when-not (identical? ::stop group)
             (recur (seq group) (rest cell)))))))))

(defn -for-groups
  "An outer level of a for: joins the seqs that f returns, one item at a time, until ::stop."
  ^{:kiln/stage "forGroups"} [^:kiln/results-walked-once f ^:kiln/walked-once coll]
  (groups-after nil f coll))

(defn- for-level [walker skip body [pattern coll modifiers]]
  `(~walker (fn [item#] (let [~pattern item#] ~(apply-modifiers modifiers body skip ::stop)))
            ~coll))

(defmacro for
  "A lazy sequence of the values of body for each combination of the bindings, the last varying
  fastest. A binding may be followed by :let [bindings], :when test and :while test."
  [seq-exprs body-expr]
  (let [[innermost & outer] (reverse (comprehension-levels "for" seq-exprs))]
    (when-not innermost
      (reject-form "for requires at least one binding, not" seq-exprs))
    (let [keeps-all? (every? #(= :let (first %)) (peek innermost))]
      (reduce #(for-level `-for-groups nil %1 %2)
              (for-level (if keeps-all? `map `-for-items) ::skip body-expr innermost)
              outer))))
