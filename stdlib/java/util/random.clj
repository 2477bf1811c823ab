(ns java.util.random
  "The streams of Random and SplittableRandom. A call of a method with one of these names loads this file."
  (:require [java.util.function.templates :refer [with-primitive-members]]
            [java.util.stream.streams :as streams]
            [java.util.stream.views :as views]
            [kiln.class :refer [extend-class]])
  (:import (java.util Random SplittableRandom)
           (java.util.stream DoubleStream IntStream LongStream)
           (java.util.stream.cursor Positions)))

(defn- draws [^long size draw]
  (when (neg? size) (throw (IllegalArgumentException. "size must be non-negative")))
  (Positions. 0 0 size (fn [_] (draw))))

(defn- check-range [origin bound]
  (when-not (< ##-Inf origin bound ##Inf) (throw (IllegalArgumentException. "bound must be greater than origin"))))

(defmacro ^:private with-streams [class-form]
  `(with-primitive-members ~class-form
     ~@'[(^XxxStream xxxs [this] (.xxxs this Long/MAX_VALUE))
         (^XxxStream xxxs [this ^xxx origin ^xxx bound] (.xxxs this Long/MAX_VALUE origin bound))
         (^XxxStream xxxs [this ^long size] (streams/xxx-stream-of (draws size #(views/xxx-item (.nextXxx this)))))
         (^XxxStream xxxs [this ^long size ^xxx origin ^xxx bound]
           (check-range origin bound)
           (streams/xxx-stream-of (draws size #(views/xxx-item (.nextXxx this origin bound)))))]))

(with-streams (extend-class Random))
(with-streams (extend-class SplittableRandom))
