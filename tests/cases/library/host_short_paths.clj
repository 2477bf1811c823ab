(ns library.host-short-paths
  "Keys, items and dates on both sides of the short paths of java.util and java.time."
  (:import (java.time LocalDate LocalDateTime OffsetDateTime ZoneOffset)
           (java.time.format DateTimeFormatter)
           (java.util ArrayDeque ArrayList Collection HashMap HashSet IdentityHashMap LinkedHashMap LinkedList Map
                      PriorityQueue TreeSet)))

(defmacro outcome [form]
  `(try ~form (catch Exception e# (.getSimpleName (class e#)))))

(def numbers (vec (take 300 (map #(- (mod % 101) 50) (iterate #(mod (+ (* % 1103515245) 12345) 2147483648) 7)))))
(def long-word (apply str (repeat 20 "x")))
(def texts ["" "a" "Aa" "BB" "AaAa" "BBAa" "é" "ā" "āa" (str long-word "Aa") (str long-word "BB") long-word])

(defn copy [^String text] (String. (.toCharArray text)))

(defn tables []
  (doseq [^Map m [(HashMap.) (LinkedHashMap.) (LinkedHashMap. 4 (float 0.75) true)]]
    (doseq [k (concat texts [2112 (int 2112) nil Long/MAX_VALUE])] (.put m k nil))
    (prn (mapv #(.putIfAbsent m (copy %) (count %)) texts))
    (prn (mapv #(.putIfAbsent m % :late) (reverse texts)) (.putIfAbsent m 7 1) (.putIfAbsent m 7 2))
    (prn (.getOrDefault m 2112 :none) (.getOrDefault m 2113 :none) (.get m "Aa") (vec (.keySet m))))
  (let [s (HashSet.)]
    (prn (mapv #(.add s %) [[0 31] [1 0] [1 0] [1 (int 0)] [1 "a"] [1 (copy "a")] [[1] 2] [[1] 2] '(0 31) [] [-1]])
         (vec s)))
  (let [m (IdentityHashMap.) keys (mapv copy (repeat 100 "k"))]
    (doseq [k keys] (.put m k k))
    (prn (.size m) (every? #(identical? % (.get m %)) keys) (.get m "k"))))

(defn heaps []
  (doseq [items [numbers (map #(* % 100000000000000) numbers)]]
    (prn (hash (vec (for [size (range 40)
                          :let [q (PriorityQueue.)]
                          :let [_ (doseq [x (take size items)] (.add q x))]
                          _ (range size)]
                      [(.poll q) (vec q)])))))
  (let [q (PriorityQueue. ^Collection numbers)]
    (prn (outcome (.add q 1.5)) (.removeIf q odd?) (hash (vec q)) (.poll q))))

(defn trees []
  (let [s (TreeSet. ^Collection texts)]
    (prn (vec s) (mapv #(.floor s %) ["" "A" "Ab" "ÿ" "ĂĂ" (str long-word "B")]) (outcome (.add s 1))))
  (let [s (TreeSet. ^Collection (conj numbers Long/MIN_VALUE Long/MAX_VALUE))]
    (prn (mapv #(.higher s %) [Long/MIN_VALUE -51 0 50]) (outcome (.add s "a")))))

(defn removals []
  (doseq [^Collection c [(ArrayList.) (LinkedList.) (doto (ArrayDeque.) (.push 8) (.push 9))]]
    (.addAll c (range 8))
    (prn (outcome (.removeIf c #(if (= % 5) (throw (IllegalStateException.)) (odd? %)))) (vec c)
         (.removeIf c neg?) (.removeIf c even?) (vec c) (.retainAll c []) (vec c))))

(defn dates []
  (doseq [^LocalDate d [(LocalDate/of 2024 1 31) (LocalDate/of 2024 2 29) (LocalDate/of -1 12 31) LocalDate/MAX]]
    (println (for [n [0 1 -1 13 -14 268435455 -268435456 Long/MIN_VALUE]]
               (mapv #(if (string? %) :refused [(str %) (hash %) (.getYear ^LocalDate %) (.getDayOfMonth ^LocalDate %)])
                     [(outcome (.plusDays d n)) (outcome (.minusWeeks d n))
                      (outcome (.plusMonths d n)) (outcome (.minusYears d n))]))))
  (let [at (OffsetDateTime/of (LocalDateTime/of 987 3 31 0 5 6 7) (ZoneOffset/ofHours 2))]
    (println (str (.plusDays (.minusMonths at 1) 1)) (= at (.minusYears (.plusYears at 3) 3)))
    (doseq [pattern ["yyyy-MM-dd hh:mm:ss" "yy é dd ā 'à' HH" (str "uuuu'" long-word long-word long-word long-word "'MM")]]
      (println (.format at (DateTimeFormatter/ofPattern pattern))))
    (println (.format (.toLocalDate at) (DateTimeFormatter/ofPattern "dd[ é HH]/MM")))))

(defn -main []
  (tables)
  (heaps)
  (trees)
  (removals)
  (dates))
