(ns java.math.math-context
  (:require [kiln.class :refer [extend-class]])
  (:import (java.math MathContext RoundingMode)))

(extend-class MathContext
  (new [^String text]
    (let [[_ digits mode] (re-matches #"precision=([-+]?\d+) roundingMode=(\w+)" text)]
      (when-not digits (throw (IllegalArgumentException. "bad string format")))
      (MathContext. (Integer/parseInt digits) (RoundingMode/valueOf ^String mode)))))
