(ns limits.races
  "Threads that race on an object meant for one thread may get nonsense or an exception, but the
  process survives.")

(defn race
  "Has four threads, the maker among them, make random calls on each of many fresh objects."
  [label make & calls]
  (let [calls (vec calls)
        hammer (fn [object]
                 (dotimes [i 2000]
                   (try ((rand-nth calls) object i) (catch Throwable _))))]
    (dotimes [_ 25]
      (let [object (make)
            others (mapv (fn [_] (future (hammer object))) (range 3))]
        (hammer object)
        (run! deref others)))
    (println label "survived")))

(defn -main [& _]
  (race "StringBuilder" #(StringBuilder.)
        (fn [^StringBuilder b i] (.append b (char (* 7 i))))
        (fn [^StringBuilder b _] (.append b "some more text"))
        (fn [^StringBuilder b _] (.insert b 0 "x"))
        (fn [^StringBuilder b i] (when (zero? (mod i 50)) (.setLength b 1) (str b))))
  (race "ArrayList" #(java.util.ArrayList.)
        (fn [^java.util.List l i] (.add l i) (.add l i))
        (fn [^java.util.List l _] (.remove l (int 0)))
        (fn [^java.util.List l _] (str (.get l (dec (.size l)))))
        (fn [^java.util.List l i] (when (zero? (mod i 100)) (.toArray l) (.clear l))))
  (race "transient vector" #(transient [])
        (fn [v i] (conj! v i) (conj! v i))
        (fn [v _] (pop! v))
        (fn [v i] (str (nth v i nil)))
        (fn [v i] (assoc! v (quot i 2) i)))
  (doseq [[label entries] [["transient array map" 4] ["transient hash map" 40]]]
    (race label #(transient (into {} (map vector (range entries) (range))))
          (fn [m i] (assoc! m i i))
          (fn [m i] (dissoc! m (quot i 2)))
          (fn [m i] (str (get m i)))))
  (let [text (StringBuffer.)]
    (run! deref (mapv (fn [_] (future (dotimes [_ 20000] (.append text \x)))) (range 4)))
    (println "StringBuffer lost nothing:" (.length text)))
  (race "HashMap" #(java.util.HashMap.)
        (fn [^java.util.Map m i] (.put m i i))
        (fn [^java.util.Map m i] (.remove m (quot i 2)))
        (fn [^java.util.Map m i] (str (.get m i)))
        (fn [^java.util.Map m i] (when (zero? (mod i 500)) (.clear m))))
  (shutdown-agents))
