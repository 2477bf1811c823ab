(ns clojure.core.async.impl.timers
  "Channels that close after a time."
  (:require [clojure.core.async.impl.channels]
            [clojure.core.async.impl.dispatch :as dispatch]
            [clojure.core.async.impl.protocols :as impl])
  (:import (java.util TreeMap)
           (kiln.lang Channels)))

(def ^:const TIMEOUT_RESOLUTION_MS
  "Timeouts that are due within this many milliseconds may share the channel of the later."
  10)

(def ^:private ^:const nanoseconds-per-ms 1000000)

;; About a hundred years, so that no deadline overflows.
(def ^:private ^:const longest-ms 3000000000000)

(def ^:private ^TreeMap pending
  "The channels, by the System/nanoTime at which they are due. Its monitor guards it."
  (TreeMap.))

(defn- await-due-channel []
  (locking pending
    (loop []
      (let [left (when-not (.isEmpty pending) (- (long (.firstKey pending)) (System/nanoTime)))]
        (cond (nil? left) (do (.wait pending) (recur))
              (pos? left) (do (.wait pending (inc (quot (dec (long left)) nanoseconds-per-ms))) (recur))
              :else (.getValue (.pollFirstEntry pending)))))))

(defn- close-channels-when-due []
  (try (impl/close! (await-due-channel))
       (catch Throwable thrown (dispatch/ex-handler thrown)))
  (recur))

(def ^:private timer-thread
  (delay (doto (Thread. ^Runnable close-channels-when-due "clojure.core.async.timers/timeout-daemon")
           (.setDaemon true)
           (.start))))

(defn timeout
  "A channel that closes after msecs milliseconds."
  [^long msecs]
  (let [due (+ (System/nanoTime) (* nanoseconds-per-ms (max 0 (min msecs longest-ms))))]
    @timer-thread
    (locking pending
      (let [later (.ceilingEntry pending due)]
        (if (and later (< (- (long (.getKey later)) due) (* nanoseconds-per-ms TIMEOUT_RESOLUTION_MS)))
          (.getValue later)
          ;; The program cannot help how many takers share it, so it has no limit on them.
          (let [channel (Channels/createUnlimited)]
            (when (nil? (.lowerKey pending due))
              (.notify pending))
            (.put pending due channel)
            channel))))))
