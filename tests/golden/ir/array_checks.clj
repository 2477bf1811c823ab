(ns ir.array-checks
  "An array's type and length are read outside the loop, and a repeated index is computed once.")

(defn double-from! [^longs a ^long start]
  (dotimes [i 8]
    (aset a (+ start i) (* 2 (aget a (+ start i))))))
