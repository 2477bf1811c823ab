(ns java.util.timer-task
  (:require [kiln.class :refer [defclass]]))

;; The state is nil, :scheduled, :executed or :cancelled. `due` is in milliseconds since the epoch, and
;; `period` is zero for a task that runs once.
(defclass ^:abstract java.util.TimerTask
  [lock ^:volatile-mutable state ^:volatile-mutable ^long due ^:volatile-mutable ^long period]
  Runnable
  (new [_] (set! lock (Object.)))
  (^:abstract ^void run [this])
  (^boolean cancel [_]
    (locking lock
      (let [prevented? (identical? state :scheduled)]
        (set! state :cancelled)
        prevented?)))
  (^long scheduledExecutionTime [_] (locking lock (- due period)))

  (^:private ^void claim [_ ^long first-time ^long interval]
    (locking lock
      (when state (throw (IllegalStateException. "Task already scheduled or cancelled")))
      (set! due first-time)
      (set! period interval)
      (set! state :scheduled)))
  (^:private ^boolean begin [_ ^long start]
    (locking lock
      (if (identical? state :scheduled)
        (do (if (zero? period) (set! state :executed) (set! due (unchecked-add start period)))
            true)
        false))))

;; What a Timer does to its tasks, without adding to their public methods.

(defn claim! [^TimerTask task ^long first-time ^long period] (.claim task first-time period))

(defn begin!
  "Notes a run, whose period counts from `start`. Gives false if the task was cancelled."
  [^TimerTask task ^long start]
  (.begin task start))

(defn due ^long [^TimerTask task] (.-due task))
(defn scheduled? [^TimerTask task] (identical? (.-state task) :scheduled))
