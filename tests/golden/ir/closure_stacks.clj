(ns ir.closure-stacks
  "A stack of transducers becomes one function: a variant of its outermost closure, or a loop.")

(defn into-any [rf coll]
  (transduce (comp (map inc) (filter odd?)) rf coll))

(defn sum-of-odd [^long n]
  (transduce (comp (map inc) (filter odd?)) + (range n)))
