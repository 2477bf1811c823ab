(ns library.java-utilities
  "The sorted and concurrent tables of java.util, list iterators, and its small helper classes."
  (:import (java.util ArrayList Base64 Collections HashMap ListIterator Map NavigableMap Objects Optional Random TreeMap TreeSet)
           (java.util.concurrent ConcurrentHashMap)
           (java.util.function BiFunction Function)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn trees []
  (let [m (TreeMap. {5 :e 1 :a 3 :c 9 :i})
        middle (.subMap m 2 9)]
    (show "TreeMap" m (str m) (count m) (get m 3) (contains? m 4) (keys m) (= m {1 :a 3 :c 5 :e 9 :i}) (.hashCode (TreeMap. {1 2})))
    (show "neighbours" (for [k [0 3 4 10]] [(.lowerKey m k) (.floorKey m k) (.ceilingKey m k) (.higherKey m k)])
          (str (.firstEntry m) (.floorEntry m 8)) (.lastKey ^NavigableMap m) (thrown (.firstKey (TreeMap.))) (thrown (.put m nil 1)))
    (.put m 4 :d)
    (show "views" (str middle (.headMap m 5 true) (.tailMap (.descendingMap m) 4) (.descendingKeySet m) (.values middle) (.entrySet middle))
          (thrown (.put middle 9 :x)) (thrown (.subMap m 5 2)) (thrown (.headMap middle 10)) (.subMap m 3 3) (.subMap m 3 false 3 true) (.size middle))
    (.clear middle)
    (show "changes" (str m) (.merge m 1 :b (fn [a b] [a b])) (.computeIfAbsent m 2 str) (str (.pollFirstEntry m)) (.remove (.keySet m) 9) (str m)
          (thrown (.add (.keySet m) 1)) (thrown (let [i (.iterator (.keySet m))] (.put m 7 7) (.next i)))))
  (let [s (doto (TreeSet. ^java.util.Comparator >) (.addAll [3 1 4 1 5 9 2 6]))]
    (show "TreeSet" s (vec s) (.first s) (.ceiling s 7) (.headSet s 4) (.contains s 9) (contains? s 8) (iterator-seq (.descendingIterator s)))
    (show "removal" (.pollLast s) (.removeIf s even?) (str s) (= s #{9 5 3}) (TreeSet. ["b" "a"]))))

(defn concurrent []
  (let [m (ConcurrentHashMap.)
        seen (ConcurrentHashMap/newKeySet)]
    (run! deref (mapv (fn [_] (future (dotimes [i 2000] (.merge m (mod i 50) 1 +) (.add seen i) (when (zero? (mod i 200)) (count (seq m))))))
                      (range 4)))
    (show "ConcurrentHashMap" (count m) (set (vals m)) (count seen) (thrown (.put m 1 nil)) (thrown (.get m nil))
          (.remove m 1 2) (.replace m 1 160 0) (.putIfAbsent m 1 5) (.computeIfPresent m 1 (fn [_ _] nil)) (.mappingCount m))
    (doseq [k (.keySet m)] (.remove m k))
    (show "removal while iterating" m))
  (let [words (map #(str "w" (* % % 7)) (range 30))
        m (ConcurrentHashMap.)]
    (doseq [w words] (.put m w 1))
    (show "order" (keys m) (keys (ConcurrentHashMap. ^Map (zipmap (take 7 words) (range))))))
  (let [m (HashMap.)]
    (show "reified functions" (.computeIfAbsent m 2 (reify Function (apply [_ k] (inc k))))
          (.merge m 2 4 (reify BiFunction (apply [_ a b] (* a b)))) (with-out-str (.forEach m (fn [k v] (print k v)))))))

(defn lists []
  (let [items (ArrayList. [1 2 3])
        ^ListIterator i (.listIterator items 1)]
    (show "listIterator" (.next i) (.set i :b) (.add i :x) (thrown (.remove i)) (.previous i) (.remove i) (.nextIndex i) (.previousIndex i) (.hasPrevious i) items))
  (show "of a vector" (.previous (.listIterator [1 2] 2)) (thrown (doto (.listIterator [1]) .next (.set 2))) (thrown (.listIterator (ArrayList.) 1)))
  (show "Collections" (doto (ArrayList. ^java.util.Collection (range 8)) (Collections/shuffle (Random. 42)))
        (Collections/max [1 3 2]) (Collections/min [1 3 2] >) (Collections/frequency [1 2 1] 1) (thrown (Collections/min []))))

(defn helpers []
  (show "Objects" (Objects/equals 1 1) (Objects/equals nil 1) (Objects/hash (object-array [1 "a"])) (Objects/toString nil) (Objects/isNull nil)
        (Objects/requireNonNullElse nil 2) (thrown (Objects/requireNonNull nil)))
  (let [one (Optional/of 1), none (Optional/ofNullable nil)]
    (show "Optional" (str one none) (.get (.map one inc)) (.orElse (.filter one even?) :no) (.orElseGet none (fn [] 3)) (thrown (.get none))
          (= one (.flatMap one #(Optional/of %))) (.isPresent none)))
  (doseq [^String text ["" "a" "ab" "abc" "?>~é"]]
    (let [bytes (.getBytes text "UTF-8")
          coded (.encodeToString (Base64/getEncoder) bytes)
          bare (.encode (.withoutPadding (Base64/getUrlEncoder)) bytes)]
      (show "Base64" coded (String. bare) (String. (.decode (Base64/getDecoder) coded) "UTF-8") (vec (.decode (Base64/getUrlDecoder) bare)))))
  (show "bad Base64" (for [^String text ["a" "ab=" "a b=" "ab==cd" "abcd=" "ab-_"]] (thrown (.decode (Base64/getDecoder) text)))))

(defn -main [& _]
  (trees)
  (concurrent)
  (lists)
  (helpers)
  (shutdown-agents))
