(ns ir.unrolling
  "A small function that calls nothing else is inlined into itself.")

(defn depth [node]
  (if node
    (inc (depth (:child node)))
    0))
