;; Weak maps and soft references let go, so caches made of them fit in a small heap.
(ns faults.weak-and-soft
  (:import (java.lang.ref ReferenceQueue SoftReference)
           (java.util Map$Entry WeakHashMap)))

(defn weak-maps []
  (let [m (WeakHashMap.)
        kept (mapv #(str "key" %) (range 20))]
    (doseq [k kept] (.put m k (count k)))
    (prn (keys m))
    (dotimes [_ 1000] (.put m (Object.) (byte-array 200000)))
    (dotimes [_ 3] (System/gc) (Thread/sleep 20))
    (prn (< (.size m) 100) (every? #(.containsKey m %) kept) (.get m (str "key" 11)))
    (.removeIf (.keySet m) #(not (#{"key1" "key2"} %)))
    (doseq [^Map$Entry e m] (.setValue e :set))
    (prn m (.put m nil 1) (get m nil) (.merge m nil 1 +) (.remove m nil) (.computeIfAbsent m "key1" count) (= m (WeakHashMap. m)) (count kept))))

(defn soft-references []
  (let [queue (ReferenceQueue.)
        held (byte-array 1000)
        to-held (SoftReference. held)
        spare (SoftReference. (vec (range 100)))]
    (System/gc)
    (prn :kept-while-there-is-room (count (.get spare)))
    (let [cache (mapv (fn [_] (SoftReference. (byte-array 200000) queue)) (range 1000))]
      (Thread/sleep 50)
      (prn (< (count (keep #(.get ^SoftReference %) cache)) 400) (identical? held (.get to-held)) (some? (.poll queue))))))

(defn -main []
  (weak-maps)
  (soft-references))
