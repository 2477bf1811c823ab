(ns java.lang.ref.reference-queue
  "Waiting for a reference. The collector wakes nobody, so the wait looks again after ever longer pauses."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.lang.ref Reference ReferenceQueue)))

(def ^:private ^:const longest-pause "In milliseconds." 100)

(extend-class ReferenceQueue
  (^Reference remove [this] (.remove this 0))
  (^Reference remove [this ^long timeout]
    (when (neg? timeout) (throw (IllegalArgumentException. "Negative timeout value")))
    (loop [pause 1, left (if (zero? timeout) Long/MAX_VALUE timeout)]
      (or (.poll this)
          (when (pos? left)
            (Thread/sleep (min pause left))
            (recur (min (* 2 pause) longest-pause) (- left pause)))))))
