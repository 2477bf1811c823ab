(ns diagnostics.defined-later)

(defn report [items]
  (println (total items)))

(defn- ^:no-doc total [items]
  (reduce + items))
