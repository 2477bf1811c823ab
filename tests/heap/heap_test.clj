(ns heap-test
  (:require [clojure.test :refer [deftest is]]
            [kiln.heap :as heap]
            [resident :refer [megabyte resident-megabytes]]))

(defn- make-garbage [n]
  (transduce (map #(count (str (vec (range % (+ % 20)))))) + (range n)))

(defn- change-in [stat work]
  (let [before (stat (heap/stats))]
    (work)
    (- (stat (heap/stats)) before)))

(def ^:private state (atom nil))

(defn- fill-state! [n]
  (reset! state (into {} (map (fn [id] [id {:id id :history (list (str id))}])) (range n)))
  nil)

(deftest counts-collections-and-bytes
  (is (= 1 (change-in :full-collections #(System/gc))))
  (is (pos? (change-in :pause-nanos #(System/gc))))
  (is (<= 10 (quot (change-in :allocated-bytes #(reset! state (byte-array (* 10 megabyte)))) megabyte) 11))
  (let [{:keys [live-bytes heap-bytes limit-bytes longest-pause-nanos pause-nanos]} (heap/stats)]
    (is (< 0 live-bytes heap-bytes limit-bytes))
    (is (< 0 longest-pause-nanos pause-nanos))
    (is (= limit-bytes (.maxMemory (Runtime/getRuntime))))))

(deftest a-large-state-is-rarely-marked
  (fill-state! 300000)
  (make-garbage 1000000)
  (let [before (heap/stats)
        _ (doseq [id (range 0 300000 100)]
            (swap! state update-in [id :history] conj (str (make-garbage 500))))
        {:keys [collections full-collections]} (merge-with - (heap/stats) before)]
    (is (< (* 4 full-collections) collections))
    (is (= (map (comp list str) (range 0 300000 100))
           (map #(rest (:history (@state %))) (range 0 300000 100))))))

(deftest memory-returns-when-asked
  (fill-state! 1000000)
  (let [peak (resident-megabytes)]
    (reset! state nil)
    (System/gc)
    (is (< (resident-megabytes) (/ peak 2)))))

(deftest a-survivor-keeps-only-its-page
  (reset! state nil)
  (System/gc)
  (let [before (resident-megabytes)
        arrays (atom (mapv #(long-array 100 %) (range 200000)))
        growth (- (resident-megabytes) before)]
    (swap! arrays #(into [] (take-nth 20) %))
    (dotimes [_ 12] (System/gc))
    (is (< (- (resident-megabytes) before) (/ growth 2)))
    (is (= (range 0 200000 20) (map #(aget ^longs % 99) @arrays)))))

(deftest memory-returns-under-a-light-load
  (fill-state! 1000000)
  (let [peak (resident-megabytes)]
    (reset! state nil)
    (is (some (fn [_]
                (Thread/sleep 20)
                (make-garbage 100)
                (< (resident-megabytes) (/ peak 2)))
              (range 6000)))))
