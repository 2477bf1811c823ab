(ns faults.array-loop-shapes
  "A loop keeps the checks of each access, wherever the access stands beside the loop's test.")

(defn reads-first [^longs a ^long end]
  (loop [i 0 sum 0] (let [sum (+ sum (aget a i))] (if (< i end) (recur (inc i) sum) sum))))

(defn reads-fixed-place-first [^ints a ^long end]
  (loop [i 0 sum 0] (let [sum (+ sum (aget a 3))] (if (>= i end) sum (recur (inc i) (+ sum (aget a i)))))))

(defn writes-first [^doubles a ^long end]
  (loop [i 0] (aset a i (+ 1.0 (aget a i))) (if (<= i end) (recur (inc i)) (vec a))))

(defn reads-ahead-first [^bytes a ^long end]
  (loop [i 0 sum 0] (let [ahead (aget a (inc i))] (if (== i end) sum (recur (inc i) (+ sum ahead (aget a i)))))))

(defn narrows-first [^longs a ^long end]
  (loop [i 0 sum 0]
    (let [place (int (+ i (* 4294967296 (max 0 (- end 3)))))]
      (if (< i (min 0 end)) (recur (inc i) (+ sum (aget a place))) (+ sum place)))))

(defn length-of-objects [^objects a] (alength a))

(defn -main []
  (println (for [a [(object-array 2) (into-array ["a"]) (long-array 3)]]
             (try (length-of-objects a) (catch ClassCastException _ :wrong-type))))
  (doseq [[label f make] [[:reads-first reads-first long-array] [:fixed reads-fixed-place-first int-array]
                          [:writes-first writes-first double-array] [:ahead reads-ahead-first byte-array]
                          [:narrows narrows-first long-array]]
          items [[1 2 3 4] [1 2 3] [] nil]]
    (println label items
             (for [end [0 1 2 3 4 5]]
               (try (f (some-> items make) end) (catch RuntimeException e (.getSimpleName (class e))))))))
