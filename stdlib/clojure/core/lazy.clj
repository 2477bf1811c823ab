;; Lazy sequences that transform or join others. How much each forces, and which keep their
;; source's chunks, is visible to programs and is the same as on the JVM. The :kiln/ metadata
;; lets the compiler fuse them: see transpiler/ir/fusion.h.
(in-ns 'clojure.core)

;; Syntax-quote calls concat, so concat may use no macro that is written with it.

;; runtime/core/collections/seq_steps.h explains the members of kiln.lang.Seqs.

(defmacro ^:private lazy-seq-over
  "Like lazy-seq, for a body that gives nil if the local coll is empty."
  [coll & body]
  (list 'if (list 'kiln.lang.Seqs/hasEnded coll)
        (list 'kiln.lang.Seqs/endedSeq coll)
        (cons 'clojure.core/lazy-seq body)))

(defmacro ^:private cons-front
  "A seq of the first chunk or item of the local cell, and then of more, which sees the rest of the
  cell as `left`."
  [cell more]
  (list 'if (list 'kiln.lang.Seqs/isChunked cell)
        (list 'kiln.lang.Seqs/consChunk cell
              (list 'let* ['left (list 'kiln.lang.Seqs/restAfterChunk cell)] more))
        (list 'clojure.core/cons (list 'clojure.core/first cell)
              (list 'let* ['left (list 'clojure.core/rest cell)] more))))

(defn- concat-many [current others]
  (lazy-seq
   (loop [current current, others others]
     (let [cell (kiln.lang.Seqs/open current)]
       (if cell
         (cons-front cell (concat-many left others))
         (if others (recur (first others) (next others))))))))

(defn concat
  "A lazy sequence of the items of each collection in turn."
  ([] (kiln.lang.Seqs/endedSeq nil))
  ([x] (lazy-seq x))
  (^{:kiln/stage "concat"} [^:kiln/walked-once x y]
   (lazy-seq
    (let [cell (kiln.lang.Seqs/open x)]
      (if cell (cons-front cell (concat left y)) y))))
  ([x y & zs] (concat-many x (cons y zs))))

(defn- concat-all
  "(apply concat colls)."
  [colls]
  (let [cell (kiln.lang.Seqs/readAhead colls)
        others (next cell)]
    (cond (nil? cell) (concat)
          (nil? others) (concat (first cell))
          (nil? (next others)) (concat (first cell) (first others))
          :else (concat-many (first cell) others))))

(defmacro ^:private transform-chunk
  "Evaluates step for each `item` of cell's first chunk, at its `offset`, and conses the results onto
  more. Step gives the number `kept` so far, or what `keep-item` returns. More sees the chunk's `size`,
  and the rest of the cell as `left`."
  [cell step more]
  `(let [~'results (kiln.lang.Seqs/copyChunk ~cell)
         ~'size (kiln.lang.Seqs/size ~'results)]
     (loop [~'offset 0, ~'kept 0]
       (if (< ~'offset ~'size)
         (let [~'item (kiln.lang.Seqs/item ~'results ~'offset)]
           (recur (unchecked-inc ~'offset) (long ~step)))
         (let [~'left (kiln.lang.Seqs/restAfterChunk ~cell)]
           (kiln.lang.Seqs/consCopy ~'results ~'kept ~more))))))

(defmacro ^:private keep-item [result]
  `(kiln.lang.Seqs/store ~'results ~'kept ~result))

(defn- seq-each
  "A vector of the seq of each collection, or nil as soon as one is empty."
  [colls]
  (reduce (fn [cells coll] (if-let [cell (seq coll)] (conj cells cell) (reduced nil))) [] colls))

(defn- map-many [f colls]
  (lazy-seq
   (when-let [cells (seq-each colls)]
     (cons (apply f (mapv first cells)) (map-many f (mapv rest cells))))))

(defn map
  "A lazy sequence of f applied to the first items of the collections, then to the second, until one
  runs out. Without a collection, a transducer."
  ([f] (mapping f))
  (^{:kiln/stage "map"} [f ^:kiln/walked-once coll]
   (lazy-seq-over coll
    (when-let [cell (kiln.lang.Seqs/open coll)]
      (if (kiln.lang.Seqs/isChunked cell)
        (transform-chunk cell (keep-item (f item)) (map f left))
        (cons (f (first cell)) (map f (rest cell)))))))
  (^{:kiln/stage "map"} [f c1 c2]
   (lazy-seq
    (let [a (seq c1), b (seq c2)]
      (when (and a b)
        (cons (f (first a) (first b)) (map f (rest a) (rest b)))))))
  (^{:kiln/stage "map"} [f c1 c2 c3]
   (lazy-seq
    (let [a (seq c1), b (seq c2), c (seq c3)]
      (when (and a b c)
        (cons (f (first a) (first b) (first c)) (map f (rest a) (rest b) (rest c)))))))
  ([f c1 c2 c3 & colls] (map-many f (list* c1 c2 c3 colls))))

(defn- map-from-index [f ^long index coll]
  (lazy-seq-over coll
   (when-let [cell (kiln.lang.Seqs/open coll)]
     (if (kiln.lang.Seqs/isChunked cell)
       (transform-chunk cell
                        (keep-item (f (+ index offset) item))
                        (map-from-index f (+ index size) left))
       (cons (f index (first cell)) (map-from-index f (inc index) (rest cell)))))))

(defn map-indexed
  "A lazy sequence of f applied to each index, from 0, and its item. Without coll, a transducer."
  ([f] (mapping-indexed f))
  (^{:kiln/stage "mapIndexed"} [f ^:kiln/walked-once coll] (map-from-index f 0 coll)))

(defn mapcat
  "The concatenation of what map gives. Without a collection, a transducer."
  ([f] (comp (map f) cat))
  (^{:kiln/stage "mapcat"} [^:kiln/results-walked-once f ^:kiln/walked-once coll]
   (concat-all (map f coll)))
  ([f coll & colls] (concat-all (apply map f coll colls))))

(defn filter
  "A lazy sequence of the items for which pred is truthy. Without coll, a transducer."
  ([pred] (filtering pred))
  (^{:kiln/stage "filter"} [pred ^:kiln/walked-once coll]
   (lazy-seq-over coll
    (loop [coll coll]
      (when-let [cell (kiln.lang.Seqs/open coll)]
        (if (kiln.lang.Seqs/isChunked cell)
          (transform-chunk cell (if (pred item) (keep-item item) kept) (filter pred left))
          (let [item (first cell), more (rest cell)]
            (if (pred item) (cons item (filter pred more)) (recur more)))))))))

(defn remove
  "A lazy sequence of the items for which pred is nil or false. Without coll, a transducer."
  ([pred] (filter #(not (pred %))))
  (^{:kiln/stage "remove"} [pred ^:kiln/walked-once coll] (filter #(not (pred %)) coll)))

(defn keep
  "A lazy sequence of the results of f that are not nil. Without coll, a transducer."
  ([f] (keeping f))
  (^{:kiln/stage "keep"} [f ^:kiln/walked-once coll]
   (lazy-seq-over coll
    (loop [coll coll]
      (when-let [cell (kiln.lang.Seqs/open coll)]
        (if (kiln.lang.Seqs/isChunked cell)
          (transform-chunk cell (if-some [result (f item)] (keep-item result) kept) (keep f left))
          (if-some [result (f (first cell))]
            (cons result (keep f (rest cell)))
            (recur (rest cell)))))))))

(defn- keep-from-index [f ^long index coll]
  (lazy-seq-over coll
   (loop [index index, coll coll]
     (when-let [cell (kiln.lang.Seqs/open coll)]
       (if (kiln.lang.Seqs/isChunked cell)
         (transform-chunk cell
                          (if-some [result (f (+ index offset) item)] (keep-item result) kept)
                          (keep-from-index f (+ index size) left))
         (if-some [result (f index (first cell))]
           (cons result (keep-from-index f (inc index) (rest cell)))
           (recur (inc index) (rest cell))))))))

(defn keep-indexed
  "Like keep, but f takes each index, from 0, and its item. Without coll, a transducer."
  ([f] (comp (map-indexed f) (keep identity)))
  (^{:kiln/stage "keepIndexed"} [f ^:kiln/walked-once coll] (keep-from-index f 0 coll)))

(defn random-sample
  "The items of coll, each kept with probability prob. Without coll, a transducer."
  ([prob] (filter (fn [_] (< (rand) prob))))
  ([prob coll] (filter (fn [_] (< (rand) prob)) coll)))

(defn replace
  "Coll with each item that is a key of smap replaced by its value: a vector for a vector, else a lazy
  sequence. Without coll, a transducer."
  ([smap] (map #(if-let [entry (find smap %)] (val entry) %)))
  ([smap coll]
   (if (vector? coll)
     (reduce (fn [result index]
               (if-let [entry (find smap (nth result index))] (assoc result index (val entry)) result))
             coll
             (range (count coll)))
     (map #(if-let [entry (find smap %)] (val entry) %) coll))))

(defn- interleave-many [colls]
  (lazy-seq
   (when-let [cells (seq-each colls)]
     (concat (map first (apply list cells)) (interleave-many (mapv rest cells))))))

(defn interleave
  "A lazy sequence of the first item of each collection, then the second, until one runs out."
  ([] ())
  ([c1] (lazy-seq c1))
  (^{:kiln/stage "interleave"} [c1 c2]
   (lazy-seq
    (let [a (seq c1), b (seq c2)]
      (when (and a b)
        (cons (first a) (cons (first b) (interleave (rest a) (rest b))))))))
  ([c1 c2 & colls] (interleave-many (list* c1 c2 colls))))

(defn- each-after [separator coll]
  (lazy-seq-over coll
   (when-let [cell (seq coll)]
     (cons separator (cons (first cell) (each-after separator (rest cell)))))))

(defn interpose
  "A lazy sequence of the items with sep between them. Without coll, a transducer."
  ([sep] (interposing sep))
  ([sep coll] (lazy-seq (rest (each-after sep coll)))))

(defn distinct
  "A lazy sequence of the items that equal no earlier one. Without coll, a transducer."
  ([] skipping-seen)
  (^{:kiln/stage "distinct"} [^:kiln/walked-once coll]
   (kiln.lang.Stages/seq (kiln.lang.Pipelines/distinct coll))))

(defn dedupe
  "A lazy sequence of the items that differ from the one before. Without coll, a transducer."
  ([] skipping-repeats)
  ([coll] (sequence skipping-repeats coll)))

(defn reductions
  "A lazy sequence of each value that reduce would pass along, the first included."
  ([f coll]
   (lazy-seq
    (if-let [cell (seq coll)]
      (reductions f (first cell) (rest cell))
      (list (f)))))
  ([f init coll]
   (if (reduced? init)
     (list @init)
     (cons init
           (lazy-seq
            (when-let [cell (seq coll)]
              (reductions f (f init (first cell)) (rest cell))))))))

(defn tree-seq
  "A lazy sequence of the nodes of a tree, depth first. Children is called where branch? is truthy."
  ^{:kiln/stage "treeSeq"} [branch? children root]
  (kiln.lang.Stages/seq (kiln.lang.Pipelines/treeSeq branch? children root)))

(defn flatten
  "A lazy sequence of the leaves of nested sequential collections; empty for anything else."
  ^{:kiln/stage "flatten"} [x]
  (kiln.lang.Stages/seq (kiln.lang.Pipelines/flatten x)))

(defn xml-seq
  "A lazy sequence of the elements and strings of a parsed XML tree, depth first."
  [root]
  (tree-seq #(not (string? %)) #(seq (:content %)) root))

(defn repeatedly
  "A lazy sequence of the results of calling f: n of them, or without end."
  ([f] (lazy-seq (cons (f) (repeatedly f))))
  ([n f] (lazy-seq (when (pos? n) (cons (f) (repeatedly (dec n) f))))))

(defn replicate
  "A lazy sequence of n times x. Prefer repeat."
  {:deprecated "1.3"}
  [n x]
  (take n (repeat x)))
