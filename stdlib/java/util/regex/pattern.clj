(ns java.util.regex.pattern
  "The members of Pattern that give functions or streams."
  (:require [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :refer [stream-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.util.function Predicate)
           (java.util.regex Pattern)
           (java.util.stream Stream)
           (java.util.stream.cursor Deferred)))

(extend-class Pattern
  (^Predicate asPredicate [this] (reify Predicate (test [_ text] (.find (.matcher this text)))))
  (^Predicate asMatchPredicate [this] (reify Predicate (test [_ text] (.matches (.matcher this text)))))
  (^Stream splitAsStream [this ^CharSequence text]
    (stream-of (Deferred. cursor/ordered #(cursor/of-array cursor/ordered (.split this text))))))
