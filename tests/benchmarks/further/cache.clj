(ns further.cache
  "Serves a skewed stream of requests through FIFO, LRU and LU caches, with core.cache."
  (:require [bench.harness :as harness]
            [clojure.core.cache :as cache]
            [clojure.core.cache.wrapped :as wrapped]))

(defn- requests [n]
  (->> (iterate #(mod (* % 48271) 2147483647) 11)
       (map #(if (zero? (mod % 4)) (mod % 997) (mod % 41)))
       (take n)))

(defn- load-user [id]
  {:id id :name (str "user-" id) :credit (mod (* id 37) 100)})

(defn- serve [empty-cache ids]
  (:hits (reduce (fn [{:keys [store hits]} id]
                   (if (cache/has? store id)
                     {:store (cache/hit store id) :hits (inc hits)}
                     {:store (cache/miss store id (load-user id)) :hits hits}))
                 {:store empty-cache :hits 0}
                 ids)))

(defn- total-credit [ids]
  (let [store (wrapped/lru-cache-factory {} :threshold 64)]
    (reduce (fn [total id]
              (when (zero? (mod id 29))
                (wrapped/evict store (inc id)))
              (+ total (:credit (wrapped/lookup-or-miss store id load-user))))
            0
            ids)))

(defn run [n]
  (let [ids (requests n)]
    [(serve (cache/fifo-cache-factory {} :threshold 64) ids)
     (serve (cache/lru-cache-factory {} :threshold 64) ids)
     (serve (cache/lu-cache-factory {} :threshold 64) ids)
     (total-credit ids)]))

(defn -main [& args]
  (harness/main run 25000 args))
