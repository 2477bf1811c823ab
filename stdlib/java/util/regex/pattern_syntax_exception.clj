(ns java.util.regex.pattern-syntax-exception
  "The details of a PatternSyntaxException. They are kept in its message, as the regex engine writes that."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util.regex PatternSyntaxException)))

(def ^:private ^:const index-mark " near index ")

(defn- caret-line [index] (str "\n" (.repeat " " (max 0 index)) "^"))

(defn- details
  "The description, the index and the pattern."
  [^Throwable failure]
  (let [[^String heading ^String more] (.split (.getMessage failure) "\n" 2)
        mark (.lastIndexOf heading index-mark)
        index (or (when (>= mark 0) (parse-long (subs heading (+ mark (count index-mark))))) -1)
        ^String caret (caret-line index)]
    [(if (neg? index) heading (subs heading 0 mark))
     index
     (if (and more (>= index 0) (.endsWith more caret)) (subs more 0 (- (count more) (count caret))) more)]))

(extend-class PatternSyntaxException
  (new [^String description ^String pattern ^int index]
    (kiln.lang.Regex/syntaxError (str description (when (>= index 0) (str index-mark index)) "\n" pattern
                                      (when (< -1 index (count pattern)) (caret-line index)))))
  (^String getDescription [this] (nth (details this) 0))
  (^int getIndex [this] (nth (details this) 1))
  (^String getPattern [this] (nth (details this) 2)))
