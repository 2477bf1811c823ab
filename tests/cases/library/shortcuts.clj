(ns library.shortcuts
  "The edges of the runtime's quick ways: locks, throws, seqs of strings and numbers that fit a long.")

(defn attempt [f]
  (try (f) (catch Exception e (.getSimpleName (class e)))))

(defn hold-all [locks f]
  (if-let [[lock & more] (seq locks)]
    (locking lock (hold-all more f))
    (f)))

(defn locks []
  (let [objects (vec (repeatedly 200 #(Object.)))
        held #(count (filter (fn [o] (Thread/holdsLock o)) objects))
        [a b] objects]
    (prn (held) (hold-all objects held) (hold-all [a a b a] held) (held))
    (prn (locking a (locking a nil) (held)) (attempt #(locking a (/ 1 (dec (held))))) (held))
    (prn (attempt #(.notify a)) (locking a (.wait a 1) (held)) (locking a @(future (held))))
    (let [counts (long-array 3)
          bump (fn [i] (locking (objects i) (aset counts i (inc (aget counts i)))))
          work #(dotimes [n 6000]
                  (if (zero? (mod n 5)) (locking a (bump (mod n 3))) (bump (mod n 3))))]
      (run! deref (mapv future-call (repeat 4 work)))
      (prn (vec counts) (held))))
  (let [runs (atom 0)
        delays (mapv (fn [n] (delay (swap! runs inc) n)) (range 2000))]
    (prn (mapv deref (mapv (fn [_] (future (reduce + (map deref delays)))) (range 4))) @runs)))

(def ^:dynamic *level* 0)

(defn descend
  "Keeps values in registers across each call, and throws at the bottom."
  [depth a b c]
  (cond
    (zero? depth) (throw (ex-info "bottom" {:level *level*}))
    (zero? (mod depth 7)) (binding [*level* depth] (descend (dec depth) b c a))
    (zero? (mod depth 5)) (first (mapv #(descend % c a b) [(dec depth)]))
    :else (+ (descend (dec depth) (inc a) (* 2 b) (- c a)) a b c depth)))

(defn throws []
  (prn (loop [depth 0, a 1, b 2, c 3, levels 0]
         (if (< depth 40)
           (let [level (try (descend depth a b c) (catch Exception e (:level (ex-data e))))]
             (recur (inc depth) (+ a depth) (bit-xor b a) (+ c b) (+ levels (long level))))
           [a b c levels *level*])))
  (prn (attempt #(doall (sort-by (fn [n] (/ 1 n)) (range 50))))
       (attempt #(apply (fn [& more] (nth more 40)) (range 30)))
       @(future (attempt #(descend 4 1 2 3)))))

(defn string-seqs []
  (doseq [text ["a" "12345678" "123456789" "sixteen letters!" "seventeen letters" "wide \u20ac and long"]
          skipped [0 1 8]
          :let [tail (nthrest (seq text) skipped)]]
    (prn (hash tail) (= (hash tail) (hash (vec tail))) (= tail (nthrest (seq text) skipped))
         (= tail (seq text)) (= tail (seq (subs (str text "!") 0 (count text)))) (apply str (sort tail))))
  (prn (hash (seq (StringBuilder. "abc"))) (= (seq "abc") (seq (StringBuilder. "abc")))))

(defn numbers []
  (prn (map str [0 -1 9 10 -10 (int 99) (byte -128) Long/MAX_VALUE Long/MIN_VALUE]))
  (prn (map parse-long ["" "0" "007" "+7" "-7" "+" "7a" "999999999999999999" "9223372036854775807"
                        "9223372036854775808"]))
  (doseq [a [0.00M 1.05M 9223372036854775807M -92233720368547758.08M 1E+18M 1E-19M]]
    (prn (+ a a) (- a 1) (* a a) (+ a 1N) (+ a 1/4) (with-precision 2 (+ a a)) (with-precision 2 (* a 3))
         (.setScale ^BigDecimal a 0 java.math.RoundingMode/HALF_EVEN)))
  (prn (for [bits [63 64 119 120 121] sign [1 -1]]
         (.bitLength (.shiftLeft (biginteger sign) (int bits)))))
  (prn (shuffle []) (shuffle [1]) (= (range 100) (sort (shuffle (range 100))))
       (count (set (repeatedly 500 #(shuffle [1 2 3]))))))

(defn -main []
  (locks)
  (throws)
  (string-seqs)
  (numbers)
  (shutdown-agents))
