(ns java.util.regex.pattern
  "The members of Pattern that are not in C++."
  (:require [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :refer [stream-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.util.function Predicate)
           (java.util.regex Pattern)
           (java.util.stream Stream)
           (java.util.stream.cursor Deferred)))

(extend-class Pattern
  (^String/1 splitWithDelimiters [this ^CharSequence input ^int limit]
    (let [text (.toString input), matcher (.matcher this text)]
      (loop [parts [], from 0]
        (cond (not (and (or (<= limit 0) (< (quot (count parts) 2) (dec limit))) (.find matcher)))
              (let [all (conj parts (subs text from))]
                (into-array String (if (and (zero? limit) (seq parts)) (reverse (drop-while empty? (rseq all))) all)))

              (zero? (.end matcher)) (recur parts from)
              :else (recur (conj parts (subs text from (.start matcher)) (.group matcher)) (long (.end matcher)))))))
  (^Predicate asPredicate [this] (reify Predicate (test [_ text] (.find (.matcher this text)))))
  (^Predicate asMatchPredicate [this] (reify Predicate (test [_ text] (.matches (.matcher this text)))))
  (^Stream splitAsStream [this ^CharSequence text]
    (stream-of (Deferred. cursor/ordered #(cursor/of-array cursor/ordered (.split this text))))))
