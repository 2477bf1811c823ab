(ns limit-test
  "It runs with a limit of 200 MB."
  (:require [clojure.test :refer [deftest is use-fixtures]]
            [kiln.heap :as heap]
            [resident :refer [megabyte resident-megabytes]]))

(def ^:private state (atom nil))

(use-fixtures :each (fn [run] (run) (reset! state nil) (System/gc)))

(defn- arrays [n bytes]
  (mapv (fn [_] (byte-array bytes (byte 1))) (range n)))

(deftest a-quiet-program-may-fill-most-of-the-heap
  (reset! state (arrays 130 megabyte))
  (let [enough (+ (:collections (heap/stats)) 6)]
    (while (< (:collections (heap/stats)) enough)
      (Thread/sleep 20)
      (is (= 1 (count (arrays 1 2000))))))
  (is (= 130 (count @state))))

(deftest gaps-that-are-too-short-do-not-take-the-process-past-the-limit
  (reset! state (arrays 1500 100000))
  (swap! state #(into [] (take-nth 2) %))
  (swap! state into (arrays 100 megabyte))
  (is (< (resident-megabytes) 225)))
