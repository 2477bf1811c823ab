;; A ConcurrentHashMap holds up only the writers of one bucket, and its iterators follow its changes.
(ns faults.concurrent-map
  (:import (java.util Map$Entry)
           (java.util.concurrent ConcurrentHashMap)))

(defmacro outcome [form] `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))
(defmacro elsewhere [& body] `(deref (future ~@body) 20000 :stuck))

(defn filled ^ConcurrentHashMap [ks]
  (let [m (ConcurrentHashMap.)]
    (doseq [k ks] (.put m k k))
    m))

(defn while-computing []
  (let [m (filled [1 2])
        others (fn [k] (elsewhere [(.get m k) (.containsKey m k) (.size m) (str m) (vec (.keySet m)) (.containsValue m 2)
                                   (.put m 5 5) (.merge m 6 1 +) (.computeIfAbsent m 7 inc) (.remove m 7) (.putIfAbsent m 2 0)]))]
    (prn (.computeIfAbsent m 3 others))
    (prn (.compute m 1 (fn [k _] (.remove m 3) (others k))))
    (prn (.merge m 1 0 (fn [_ _] (elsewhere (count (seq m))))) (.computeIfPresent m 1 (fn [_ n] (elsewhere (+ n (get m 2)))))))
  (let [m (ConcurrentHashMap.)
        calls (atom 0)
        jobs (mapv (fn [_] (future (.computeIfAbsent m :k (fn [_] (Thread/sleep 20) (swap! calls inc))))) (range 4))]
    (prn :once (mapv deref jobs) @calls)))

(defn recursion []
  (let [m (ConcurrentHashMap.)]
    (prn (outcome (.computeIfAbsent m 1 (fn [_] (.put m 17 0) 1))) (outcome (.computeIfAbsent m 1 (fn [_] (.computeIfAbsent m 2 inc))))
         (outcome (.computeIfAbsent m 17 (fn [_] (.put m 33 0) 1))) (outcome (.compute m 4 (fn [_ _] (/ 1 0)))) (.put m 4 4) m)
    (prn (outcome (.putIfAbsent m 1 nil)) (outcome (.replace m 9 nil)) (.remove m 1 nil) (outcome (.containsKey m nil))
         (.replace m 9 9) (.replace m 4 5) (.replace m 4 4 6) (.replace m 4 5 6) (.remove m 4 6) (.computeIfAbsent m 8 (fn [_] nil)) m)))

(defn iterators []
  (let [m (filled [1 5 9])
        it (.iterator (.keySet m))]
    (.put m 7 7)
    (.remove m 9)
    (prn :follows (iterator-seq it)))
  (let [m (filled (range 0 100 11))
        it (.iterator (.keySet m))
        head [(.next it) (.next it)]]
    (doseq [k (range 100 140)] (.put m k k))
    (prn :grown head (iterator-seq it)))
  (let [m (filled (range 6))]
    (doseq [^Map$Entry e (.entrySet m)] (.setValue e (* 2 (.getValue e))))
    (prn (.removeIf (.values m) #(> % 6)) (outcome (doto (.iterator (.keySet m)) .next .remove .remove)) m))
  (prn :crowded (keys (filled (range 0 144 16))) (keys (doto (filled [100]) (.putAll (zipmap (range 0 40 5) (range)))))))

(defn contention []
  (let [m (filled (range 50))
        writers (mapv (fn [t] (future (dotimes [i 1500]
                                        (.put m [t i] i)
                                        (.merge m :sum 1 +)
                                        (when (odd? i) (.remove m [t (dec i)])))))
                      (range 3))
        steady (set (repeatedly 30 #(vector (= (range 50) (sort (filter number? (keys m)))) (every? (fn [k] (.get m k)) (range 50)))))]
    (run! deref writers)
    (prn steady (.get m :sum) (.size m) (count (seq m)) (do (.clear m) (.size m)))))

(defn -main []
  (while-computing)
  (recursion)
  (iterators)
  (contention)
  (shutdown-agents))
