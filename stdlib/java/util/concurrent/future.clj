(ns java.util.concurrent.future
  "The default methods of Future."
  (:require [java.util.concurrent.waiting :refer [uninterruptibly]]
            [kiln.class :refer [defenum extend-class]])
  (:import (java.util.concurrent ExecutionException Future)))

(defenum java.util.concurrent.Future$State [RUNNING SUCCESS FAILED CANCELLED])

(defn- failure-of [^Future task]
  (try (uninterruptibly #(.get task))
       nil
       (catch ExecutionException failure (.getCause failure))))

(defn- state-of [^Future task]
  (cond (not (.isDone task)) Future$State/RUNNING
        (.isCancelled task) Future$State/CANCELLED
        (failure-of task) Future$State/FAILED
        :else Future$State/SUCCESS))

(defn- expect-state [task wanted]
  (let [state (state-of task)]
    (when-not (identical? state wanted)
      (throw (IllegalStateException. ^String (nth ["Task has not completed" "Task completed with a result"
                                                   "Task completed with exception" "Task was cancelled"]
                                                  (.ordinal ^Enum state)))))))

(extend-class Future
  (^Future$State state [this] (state-of this))
  (resultNow [this] (expect-state this Future$State/SUCCESS) (uninterruptibly #(.get this)))
  (^Throwable exceptionNow [this] (expect-state this Future$State/FAILED) (failure-of this)))
