(ns faults.odd-collections
  "The views of a record, and sequence functions on the less common collections.")

(defrecord Point [y x z])

(defn -main []
  (let [^java.util.Map point (assoc (Point. 1 2 3) :w 4)]
    (prn (.keySet point) (.values point) (.entrySet point)))
  (prn (replace {1 :one} (first {1 2})) (replace {1 5} (vector-of :long 1 2)))
  (doseq [items [#{1} {1 2} (sorted-set) "aba" (long-array 2) nil]]
    (prn (try (vec (distinct items)) (catch UnsupportedOperationException _ :refused)))))
