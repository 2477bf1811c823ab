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

(defn- now
  "The whole milliseconds of a clock that is never set."
  ^long []
  (Math/floorDiv (System/nanoTime) 1000000))

(def ^:private ^TreeMap pending
  "The channels, by the time at which they are due. Its monitor guards it."
  (TreeMap.))

(defn- await-due-channel []
  (locking pending
    (loop []
      (let [left (when-not (.isEmpty pending) (- (long (.firstKey pending)) (now)))]
        (cond (nil? left) (do (.wait pending) (recur))
              (pos? left) (do (.wait pending (long left)) (recur))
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
  ;; The millisecond that has begun does not count, so that no timeout is early.
  (let [due (+ (now) (if (pos? msecs) (inc (min msecs (quot Long/MAX_VALUE 2))) 0))]
    @timer-thread
    (locking pending
      (let [later (.ceilingEntry pending due)]
        (if (and later (< (- (long (.getKey later)) due) TIMEOUT_RESOLUTION_MS))
          (.getValue later)
          ;; The program cannot help how many takers share it, so it has no limit on them.
          (let [channel (Channels/createUnlimited)]
            (when (nil? (.lowerKey pending due))
              (.notify pending))
            (.put pending due channel)
            channel))))))
