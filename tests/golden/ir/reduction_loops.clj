(ns ir.reduction-loops
  "A reduction with a known function becomes a loop, and a walk over a range only counts.")

(defn total-length [words]
  (reduce (fn [total word] (+ total (count word))) 0 words))

(defn sum-below [^long n]
  (reduce + 0 (range n)))

(defn clear! [^longs cells bounds]
  (doseq [i (range (:size bounds))]
    (aset cells i 0)))
