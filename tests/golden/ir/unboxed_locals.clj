(ns ir.unboxed-locals
  "Hints are honoured, and loop bindings and conditions stay unboxed.")

(defn mean-square ^double [^long n]
  (loop [i 0 sum 0.0]
    (if (and (< i n) (not (neg? sum)))
      (recur (inc i) (+ sum (* i i)))
      (/ sum n))))
