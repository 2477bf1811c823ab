(ns java.util.stream.gatherers
  "The standard gatherers."
  (:require [java.util.stream.gatherer]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayDeque ArrayList Collection Collections Objects)
           (java.util.concurrent ExecutionException FutureTask)
           (java.util.function BiFunction Function Supplier)
           (java.util.stream Gatherer Gatherer$Downstream)))

(defn- check-positive [^long n label]
  (when (< n 1) (throw (IllegalArgumentException. (str "'" label "' must be greater than zero")))))

(defn- push [^Gatherer$Downstream downstream item] (.push downstream item))

(defn- push-window [downstream ^Collection window] (push downstream (Collections/unmodifiableList (ArrayList. window))))

(defn- push-result
  "Waits for the oldest task. If that is the end of the stream, it cancels the others."
  [^ArrayDeque tasks downstream]
  (let [wanted? (volatile! false)]
    (try (vreset! wanted? (push downstream (.get ^FutureTask (.poll tasks))))
         (catch ExecutionException failure
           (let [cause (.getCause failure)]
             (throw (if (instance? RuntimeException cause) cause (RuntimeException. cause)))))
         (finally (when-not @wanted?
                    (run! future-cancel tasks)
                    (.clear tasks))))))

(defclass ^:final java.util.stream.Gatherers []
  (^:private new [_])
  (^:static ^Gatherer windowFixed [^int size]
    (check-positive size "windowSize")
    (Gatherer/ofSequential #(ArrayList.)
                           (fn [^ArrayList window item downstream]
                             (.add window item)
                             (or (< (.size window) size)
                                 (let [wanted? (push-window downstream window)] (.clear window) wanted?)))
                           (fn [window downstream] (when (seq window) (push-window downstream window)))))
  (^:static ^Gatherer windowSliding [^int size]
    (check-positive size "windowSize")
    (Gatherer/ofSequential #(ArrayList.)
                           (fn [^ArrayList window item downstream]
                             (when (== (.size window) size) (.remove window (int 0)))
                             (.add window item)
                             (or (< (.size window) size) (push-window downstream window)))
                           (fn [window downstream] (when (< 0 (count window) size) (push-window downstream window)))))
  (^:static ^Gatherer fold [^Supplier initial ^BiFunction f]
    (run! #(Objects/requireNonNull %) [initial f])
    (Gatherer/ofSequential #(volatile! (.get initial))
                           (fn [state item _] (vreset! state (.apply f @state item)) true)
                           (fn [state downstream] (push downstream @state))))
  (^:static ^Gatherer scan [^Supplier initial ^BiFunction f]
    (run! #(Objects/requireNonNull %) [initial f])
    (Gatherer/ofSequential #(volatile! (.get initial))
                           (fn [state item downstream] (push downstream (vreset! state (.apply f @state item))))
                           (Gatherer/defaultFinisher)))
  (^:static ^Gatherer mapConcurrent [^int limit ^Function f]
    (check-positive limit "maxConcurrency")
    (Objects/requireNonNull f)
    (Gatherer/ofSequential #(ArrayDeque.)
                           (fn [^ArrayDeque tasks item downstream]
                             (let [task (FutureTask. #(.apply f item))]
                               (.add tasks task)
                               (doto (Thread. task) (.setDaemon true) (.start))
                               (or (< (.size tasks) limit) (push-result tasks downstream))))
                           (fn [tasks downstream] (while (and (seq tasks) (push-result tasks downstream)))))))
