(ns ir.release-references
  "A sequence that outlives a call is released at its last use.")

(defn first-and-count [xs]
  (let [head (first xs)]
    [head (count xs)]))
