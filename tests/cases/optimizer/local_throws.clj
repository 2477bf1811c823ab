(ns optimizer.local-throws
  "Throws that the same function catches, and cases over many integers.")

(def backtrack (Exception. "backtrack"))

(defn classify [x y]
  (try
    (try
      (cond (= x 1) (if (= y 1) :both (throw backtrack))
            (= x 2) (throw (IllegalStateException. "two"))
            (= x 3) (throw y)
            (= x 4) (/ x y)
            :else (throw backtrack))
      (catch IllegalStateException e (if (= y 1) (ex-message e) (throw e)))
      (finally (print "[" x "] ")))
    (catch Exception e
      (if (identical? e backtrack) :backtracked (class e)))))

(defn count-odd [n]
  (loop [i 0, total 0]
    (if (< i n)
      (recur (inc i)
             (long (try (if (odd? i) (throw backtrack) total)
                        (catch Exception _ (inc total)))))
      total)))

(defn escapes [x]
  (try (throw (ex-info "passes by" {:x x}))
       (catch ArithmeticException _ :wrong)))

(defmacro by-code [subject]
  `(case ~subject ~@(mapcat (fn [n] [(int (* 3 n)) n]) (range -5 60)) :other))

(defn unboxed-case [^long n] (by-code n))
(defn boxed-case [n] (by-code n))

(defn -main []
  (doseq [[x y] [[1 1] [1 2] [2 1] [2 2] [3 nil] [3 "text"] [3 backtrack] [4 0] [4 2] [5 5]]]
    (prn (classify x y)))
  (prn (count-odd 1001) (try (escapes 1) (catch Exception e (ex-data e))))
  (prn (map unboxed-case [-15 -14 0 177 180]) (map boxed-case [-15 (int 3) (short 6) 4 :k nil]))
  (prn (map #(try (int (char %)) (catch IllegalArgumentException _ :range))
            [0 65535 65536 -1 (int 65) (int -1) (int 65536) (short 66) \c])))
