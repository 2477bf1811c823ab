(ns ir.array-loops
  "A counted loop runs without bounds checks for as long as it certainly can.")

(defn shift! [^longs cells ^long n ^long offset]
  (dotimes [i n]
    (aset cells i (aget cells (+ i offset)))))
