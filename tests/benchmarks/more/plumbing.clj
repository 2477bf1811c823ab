(ns more.plumbing
  "Computes statistics with Plumbing's graphs and map functions."
  (:require [bench.harness :as harness]
            [plumbing.core :as p :refer [fnk]]
            [plumbing.graph :as graph]))

(def statistics
  (graph/interpreted-eager-compile
   {:n (fnk [rows] (count rows))
    :by-kind (fnk [rows] (p/grouped-map :kind :size rows))
    :sums (fnk [by-kind] (p/map-vals p/sum by-kind))
    :means (fnk [sums n] (p/for-map [[kind sum] sums] (name kind) (quot sum n)))
    :kinds (fnk [rows] (count (p/distinct-by :kind rows)))}))

(defn run [n]
  (reduce + (for [i (range n)
                  :let [rows (mapv (fn [j] {:kind ([:a :b :c] (mod (* i j) 3)) :size (+ i j)}) (range 12))
                        {:keys [means kinds]} (statistics {:rows rows})]]
              (+ kinds (p/safe-get means "a")))))

(defn -main [& args]
  (harness/main run 20000 args))
