(ns errors.unsupported-overload-by-hint)

(defn shuffle! [^java.util.List items generator]
  (java.util.Collections/shuffle items ^java.util.random.RandomGenerator generator))

(defn -main [& _]
  (println (shuffle! (java.util.ArrayList. [1 2]) (java.util.Random.))))
