(ns clojure.template
  "Writing one expression many times over, with different parts filled in."
  (:require [clojure.walk :as walk]))

(defn apply-template
  "expr with each symbol of the vector argv replaced by the value at the same place in values."
  [argv expr values]
  (assert (vector? argv))
  (assert (every? symbol? argv))
  (walk/postwalk-replace (zipmap argv values) expr))

(defmacro do-template
  "Evaluates one copy of expr for each group of values, which stand in for the symbols of argv."
  [argv expr & values]
  (cons 'do (for [group (partition (count argv) values)]
              (apply-template argv expr group))))
