(ns java.util.timer
  (:require [java.util.timer-task :as task]
            [kiln.class :refer [defclass]])
  (:import (java.util Date Objects PriorityQueue TimerTask)
           (java.util.concurrent.atomic AtomicInteger)))

(defclass ^:final java.util.Timer$Booking [^TimerTask task ^long due ^boolean fixed-rate]
  Comparable
  (compareTo [_ other] (Long/compare due (.-due ^Timer$Booking other))))

(defn- after-delay ^long [^long delay]
  (when (neg? delay) (throw (IllegalArgumentException. "Negative delay.")))
  (unchecked-add (System/currentTimeMillis) delay))

(defn- checked-period ^long [^long period]
  (when-not (pos? period) (throw (IllegalArgumentException. "Non-positive period.")))
  ;; Adding it to a time must not overflow.
  (min period (quot Long/MAX_VALUE 2)))

;; The queue's monitor guards both fields.
(defclass java.util.Timer [^PriorityQueue queue ^:unsynchronized-mutable ^boolean stopped]
  (def ^:private ^AtomicInteger SERIAL (AtomicInteger.))

  (new [_] (this/new false))
  (new [_ ^boolean daemon] (this/new (str "Timer-" (.getAndIncrement Timer/SERIAL)) daemon))
  (new [_ ^String thread-name] (this/new thread-name false))
  (new [this ^String thread-name ^boolean daemon]
    (set! queue (PriorityQueue.))
    (doto (Thread. ^Runnable (fn [] (.work this)) ^String (Objects/requireNonNull thread-name))
      (.setDaemon daemon)
      (.start)))

  (^void schedule [this ^TimerTask task ^long delay] (.book this task (after-delay delay) 0 false))
  (^void schedule [this ^TimerTask task ^Date time] (.book this task (.getTime time) 0 false))
  (^void schedule [this ^TimerTask task ^long delay ^long period]
    (.book this task (after-delay delay) (checked-period period) false))
  (^void schedule [this ^TimerTask task ^Date time ^long period]
    (.book this task (.getTime time) (checked-period period) false))
  (^void scheduleAtFixedRate [this ^TimerTask task ^long delay ^long period]
    (.book this task (after-delay delay) (checked-period period) true))
  (^void scheduleAtFixedRate [this ^TimerTask task ^Date time ^long period]
    (.book this task (.getTime time) (checked-period period) true))
  (^void cancel [this] (.stop this))
  (^int purge [_]
    (locking queue
      (let [before (.size queue)]
        (.removeIf queue (fn [^Timer$Booking booking] (not (task/scheduled? (.-task booking)))))
        (- before (.size queue)))))

  (^:private ^void book [_ ^TimerTask task ^long time ^long period ^boolean fixed-rate]
    (when (neg? time) (throw (IllegalArgumentException. "Illegal execution time.")))
    (locking queue
      (when stopped (throw (IllegalStateException. "Timer already cancelled.")))
      (task/claim! task time period)
      (.add queue (Timer$Booking. task time fixed-rate))
      (.notify queue)))
  (^:private ^void stop [_]
    (locking queue
      (set! stopped true)
      (.clear queue)
      (.notify queue)))
  (^:private ^TimerTask takeDueTask [_]
    (locking queue
      (loop []
        (let [^Timer$Booking booking (.peek queue)
              now (System/currentTimeMillis)]
          (cond stopped nil
                (or (nil? booking) (> (.-due booking) now))
                (do (try (.wait queue (if booking (- (.-due booking) now) 0))
                         (catch InterruptedException _))
                    (recur))
                :else
                (let [task (.-task booking), fixed-rate (.-fixed-rate booking)
                      begun? (task/begin! task (if fixed-rate (.-due booking) now))]
                  (.poll queue)
                  (when (task/scheduled? task) (.add queue (Timer$Booking. task (task/due task) fixed-rate)))
                  (if begun? task (recur))))))))
  ;; A task that throws ends the thread, and so the timer.
  (^:private ^void work [this]
    (try (loop []
           (when-let [task (.takeDueTask this)]
             (.run task)
             (recur)))
         (finally (.stop this)))))
