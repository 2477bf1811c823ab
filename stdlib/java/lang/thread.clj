(ns java.lang.thread
  (:require [kiln.class :refer [extend-class]])
  (:import (java.time Duration)))

(extend-class Thread
  (^:static ^void sleep [^Duration duration]
    (when-not (.isNegative duration)
      ;; A duration can be longer than a long can count in milliseconds.
      (let [seconds (min (.getSeconds duration) (quot Long/MAX_VALUE 2000)), nanos (.getNano duration)]
        (Thread/sleep (+ (* 1000 seconds) (quot nanos 1000000)) (int (rem nanos 1000000)))))))
