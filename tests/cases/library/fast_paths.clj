(ns library.fast-paths
  "Inputs on both sides of the runtime's special cases: sorts by rank, long division, short
  decimals, maps that count in place, and short transients."
  (:require [clojure.string :as str]))

(defn randoms [seed n limit]
  (let [source (java.util.Random. seed)]
    (vec (repeatedly n #(long (.nextInt source (int limit)))))))

(defn outcome [f]
  (try (hash (vec (f))) (catch Exception e (.getName (class e)))))

(defn key-sets [n]
  (let [small (randoms 1 n 40), wide (randoms 2 n 1000000000)]
    [[:small small]
     [:signed (map #(* (- %1 20) %2 1000) small wide)]
     [:beyond-50-bits (map #(* (- %1 20) %2 100000000) small wide)]
     [:doubles (map #(nth [0.0 -0.0 ##Inf ##-Inf (/ %2 -7.0) (* %2 1e-300)] (mod %1 6)) small wide)]
     [:mixed-numbers (map #(if (odd? %) (double (dec %)) %) small)]
     [:strings (map #(subs (str "prefix-" %2 "\u0000\u0000é") 0 (min %1 11)) small wide)]
     [:nul-padded (map #(apply str "a" (repeat % \u0000)) small)]
     [:long-prefix (map #(str (apply str (repeat 500 "x")) %) small)]
     [:wide-strings (map #(str (char (+ 240 %))) small)]
     [:keywords (map #(keyword (str "k" %)) small)]
     [:qualified (map #(keyword (when (odd? %) "ns") (str "k" %)) small)]
     [:with-nil (map #(when (pos? %) %) small)]
     [:vectors (map vector small (reverse small))]]))

(defn sorts []
  (doseq [n [1 31 32 47 48 700]
          [label items] (key-sets n)
          :let [indexed (map-indexed vector items)]]
    (prn n label (map outcome [#(map str (sort items))
                               #(map str (sort > items))
                               #(map first (sort-by second indexed))
                               #(map first (sort-by second compare indexed))
                               #(map first (sort-by second < indexed))
                               #(map first (sort-by second > indexed))
                               #(map first (sort-by second (fn [a b] (compare b a)) indexed))]))))

(defn divisions []
  (let [powers (for [bits [0 31 59 60 61 63 64 119 120 121 180 240 600]]
                 (bigint (.shiftLeft BigInteger/ONE bits)))
        edges (for [power powers, offset [-1 0 1]] (+ power offset))
        mixed (map #(reduce (fn [n digit] (+ (* n 1000000000) digit)) 1N (randoms % % 1000000000))
                   (range 1 20))
        numbers (concat edges mixed (map * (reverse edges) edges) (map * mixed (reverse mixed)))]
    (doseq [group (partition-all 10 numbers)]
      (prn (hash (for [n group, a [n (- n)], d numbers :when (pos? d), b [d (- d)]]
                   [(quot a b) (rem a b) (mod a b) (* a b) (.gcd (biginteger a) (biginteger b))]))))))

(defn decimals []
  (prn 0.001 0.0009 0.0015 -0.25 1.0 100.0 9999999.9999 9999999.99999 1.0E7 0.1 (+ 0.1 0.2) 1234.5678)
  (prn (hash (for [n (randoms 3 3000 2000000000), scale [1.0 100.0 1e4 1e5 -1e3]] (str (/ n scale))))))

(defn options [& {:as all}] all)

(defn counting []
  (doseq [n [0 5 9 200]
          :let [items (map #(nth [nil % (str %) [%] (keyword (str %))] (mod % 5)) (randoms 4 n 30))]]
    (prn (frequencies items))
    (prn (hash (vec (group-by identity items))) (distinct items)))
  (prn (options :a 1 :b 2) (options :a 1 :b 2 :a 3) (options "a" 1) (options :a 1 {:b 2}))
  (let [seen (atom [])
        groups (partition 2 3 (map #(do (swap! seen conj %) %) (iterate inc 0)))]
    (prn (second groups) @seen (class (first groups)) (realized? (rest (first groups)))))
  (prn (partition-all 2.5 3 (range 7)) (take 2 (partition 0 [1])) (str/join [:a/b 'c/d :e 'f])))

(defn short-transients []
  (prn (for [start [0 1 7 8 9], pushed [0 1 2 8 40], popped [0 1]
             :let [grown (reduce conj! (transient (vec (range start))) (range pushed))]
             :when (>= (count grown) popped)]
         (-> (nth (iterate pop! grown) popped) (conj! :last) (assoc! 0 :first) persistent! hash)))
  (let [lazy (map inc '(1 2 3))]
    (prn (map #(nth lazy % :none) (range -1 6)) (outcome #(nth lazy 3)) (count (keys {:a 1 :b 2})))))

(defn -main []
  (sorts)
  (divisions)
  (decimals)
  (counting)
  (short-transients))
