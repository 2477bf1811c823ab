;; What the sequence library is built on: seqs, chunks, reduction, and seqs that compute their items.
(in-ns 'clojure.core)

(defn seq
  "A seq of the items of coll, or nil if it has none."
  {:tag clojure.lang.ISeq}
  [coll]
  (kiln.lang.Collections/seq coll))

(defn first
  "The first item of coll, or nil."
  [coll]
  (kiln.lang.Collections/first coll))

(defn next
  "A seq of the items after the first, or nil if there are none."
  {:tag clojure.lang.ISeq}
  [coll]
  (kiln.lang.Collections/next coll))

(defn rest
  "A seq of the items after the first. It may be empty, and realises none of them."
  {:tag clojure.lang.ISeq}
  [coll]
  (kiln.lang.Collections/rest coll))

(defn cons
  "A seq of x followed by the items of seq."
  [x seq]
  (kiln.lang.Collections/cons x seq))

(defn enumeration-seq
  "A seq of what a java.util.Enumeration has left."
  [e]
  (seq ((fn step [] (lazy-seq (when (.hasMoreElements e) (cons (.nextElement e) (step))))))))

(defn iterator-seq
  "A seq of what a java.util.Iterator gives, taken up to 32 items at a time."
  [iter]
  (kiln.lang.Collections/iteratorSeq iter))

;; Reduction

(defn reduce
  "Folds coll from the left with f, starting from val or else from the first item. With neither
  it gives (f). It stops early when f returns a reduced value."
  ([f ^:kiln/walked-once coll] (kiln.lang.Collections/reduce f coll))
  ([f val ^:kiln/walked-once coll] (kiln.lang.Collections/reduce f val coll)))

(defn reduce-kv
  "Folds a map or vector, calling f with the result so far, a key or index, and its value."
  [f init coll]
  (kiln.lang.Collections/reduceEntries f init coll))

(defn reduced
  "Wraps x so that a reduction ends with it."
  [x]
  (kiln.lang.Collections/reduced x))

(defn reduced?
  "True if x came from reduced."
  [x]
  (kiln.lang.Collections/isReduced x))

(defn unreduced
  "What x wraps if it is reduced, and otherwise x."
  [x]
  (kiln.lang.Walk/unreduced x))

(defn ensure-reduced
  "x if it is reduced, and otherwise (reduced x)."
  [x]
  (if (reduced? x) x (reduced x)))

;; Computed sequences

(defn range
  "The numbers from start, or 0, up to but not including end, step or 1 apart. Endless without end."
  (^{:kiln/stage "naturals"} [] (iterate inc' 0))
  ([end] (kiln.lang.Collections/range 0 (kiln.lang.Walk/loneRangeEnd end) 1))
  ([start end] (kiln.lang.Collections/range start end 1))
  ([start end step] (kiln.lang.Collections/range start end step)))

(defn repeat
  "A seq of x, n times or without end."
  ([x] (kiln.lang.Collections/repeat x))
  ([n x] (kiln.lang.Collections/repeat (long (num n)) x)))

(defn iterate
  "The endless seq x, (f x), (f (f x)) and so on. f should have no effects."
  ^{:kiln/stage "iterate"} [f x]
  (kiln.lang.Collections/iterate f x))

(defn cycle
  "The items of coll over and over."
  [coll]
  (kiln.lang.Collections/cycle coll))

;; Chunks

(defn chunked-seq?
  "True if s can hand over its items a chunk at a time."
  [s]
  (instance? clojure.lang.IChunkedSeq s))

(defn chunk-first
  "The first chunk of a chunked seq. It supports count and nth."
  {:tag clojure.lang.IChunk}
  [s]
  (kiln.lang.Collections/chunkFirst s))

(defn chunk-rest
  "What follows the first chunk of s, as rest would give it."
  {:tag clojure.lang.ISeq}
  [s]
  (kiln.lang.Collections/chunkRest s))

(defn chunk-next
  "What follows the first chunk of s, as next would give it."
  {:tag clojure.lang.ISeq}
  [s]
  (kiln.lang.Collections/chunkNext s))

(defn chunk-buffer
  "An empty buffer with room for capacity items."
  [capacity]
  (kiln.lang.Collections/chunkBuffer (int capacity)))

(defn chunk-append
  "Adds x to the chunk buffer b."
  [b x]
  (kiln.lang.Collections/chunkAppend b x))

(defn chunk
  "The chunk that the buffer b has become. b is of no use afterwards."
  {:tag clojure.lang.IChunk}
  [b]
  (kiln.lang.Collections/chunk b))

(defn chunk-cons
  "A seq of the items of chunk followed by those of the seq rest."
  [chunk rest]
  (kiln.lang.Collections/chunkCons chunk rest))
